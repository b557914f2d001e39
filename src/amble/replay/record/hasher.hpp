#pragma once
#include <bit>
#include <cstdint>
#include <string_view>

#include "amble/geometry/random.hpp"

namespace amble::detail {
/// Mixes values in order, to the same 64 bits on any machine. It is not cryptographic.
class Hasher {
public:
    void add_bits(std::uint64_t bits) { value_ = Random(value_ ^ bits).bits(); }
    /// Adding zero makes -0 and 0 one number.
    void add(double number) { add_bits(std::bit_cast<std::uint64_t>(number + 0.0)); }
    void add(const DVec3& point) {
        for (int axis = 0; axis < 3; ++axis) add(point[axis]);
    }
    void add(std::string_view text) {
        for (const char c : text) add_bits(static_cast<unsigned char>(c));
        add_bits(text.size());
    }

    [[nodiscard]] std::uint64_t value() const { return value_; }

private:
    std::uint64_t value_ = 0;
};
} // namespace amble::detail
