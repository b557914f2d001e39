#pragma once
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "amble/geometry/transform.hpp"

namespace amble {
/// Reads or writes the named numbers and strings that make up a component's state; see Component::exchange().
/// When it is reading, a field that it does not have keeps its value. Names are single words.
class Archive {
public:
    /// The one operation that an Archive must have: `values` are either read or overwritten.
    virtual void numbers(std::string_view name, std::span<double> values) = 0;

    /// For a float, a double, a bool, an enumeration, or an integer of up to 32 bits.
    template <class T>
    void field(std::string_view name, T& value) {
        if constexpr (std::is_enum_v<T>) {
            auto number = static_cast<std::int32_t>(value);
            field(name, number);
            value = static_cast<T>(number);
        } else {
            static_assert(std::is_floating_point_v<T> || (std::is_integral_v<T> && sizeof(T) <= 4));
            auto number = static_cast<double>(value);
            numbers(name, {&number, 1});
            // A file may hold anything, and a cast from out of range is undefined.
            using Numeric = std::numeric_limits<T>;
            if (Numeric::has_infinity && std::isinf(number))
                value = static_cast<T>(number);
            else if (!std::isnan(number))
                value = static_cast<T>(glm::clamp<double>(number, Numeric::lowest(), Numeric::max()));
        }
    }

    /// As two numbers, since a double cannot hold it.
    void field(std::string_view name, std::uint64_t& value) {
        std::array halves{static_cast<double>(value >> 32), static_cast<double>(value & 0xFFFFFFFFU)};
        numbers(name, halves);
        const auto half = [](double part) {
            return part > 0 ? static_cast<std::uint64_t>(glm::min<double>(part, 0xFFFFFFFFU)) : 0;
        };
        value = half(halves[0]) << 32 | half(halves[1]);
    }

    /// Any bytes. Recordings and saved games keep UTF-8 readable.
    void field(std::string_view name, std::string& value) { exchange_string(name, value); }

    template <class T>
    void field(std::string_view name, glm::vec<3, T>& value) {
        std::array<double, 3> parts{value.x, value.y, value.z};
        numbers(name, parts);
        value = DVec3{parts[0], parts[1], parts[2]};
    }

    template <class T>
    void field(std::string_view name, glm::qua<T>& value) {
        std::array<double, 4> parts{value.x, value.y, value.z, value.w};
        numbers(name, parts);
        value = glm::qua<T>(DQuat{parts[3], parts[0], parts[1], parts[2]});
    }

    /// A field that a replay must also reproduce, such as a score. Other fields may drift, unless the tolerance is 0.
    template <class T>
    void checked(std::string_view name, T& value) {
        field(name, value);
        check_last_field();
    }

    /// Whether fields are being overwritten, so that what depends on them has to be brought up to date.
    [[nodiscard]] virtual bool restoring() const = 0;
    /// Whether fields are found by name, and not by their order. Only then may a component leave out a field that it
    /// would read.
    [[nodiscard]] virtual bool finds_by_name() const { return false; }

protected:
    ~Archive() = default;

    virtual void check_last_field() {}

    /// By default a string is exchanged as numbers: its size, and then its bytes.
    virtual void exchange_string(std::string_view name, std::string& value) {
        auto size = static_cast<std::uint32_t>(value.size());
        field(std::string(name) + "-size", size);
        value.resize(size);
        std::vector<double> bytes(size);
        for (std::size_t i = 0; i < size; ++i) bytes[i] = static_cast<unsigned char>(value[i]);
        numbers(name, bytes);
        for (std::size_t i = 0; i < size; ++i)
            value[i] = static_cast<char>(static_cast<unsigned char>(bytes[i] > 0 && bytes[i] < 256 ? bytes[i] : 0));
    }
};
} // namespace amble
