#pragma once
#include <cstdint>

#include "amble/geometry/vector.hpp"

namespace amble {
/// A seeded stream (SplitMix64) that, unlike the standard distributions, is the same with every compiler.
/// Draw into named values or a braced list: the order of a call's arguments is not fixed.
class Random {
public:
    explicit Random(std::uint64_t seed = 0) : state_(seed) {}

    /// The next 64 bits.
    std::uint64_t bits() {
        std::uint64_t mixed = state_ += 0x9E3779B97F4A7C15U;
        mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9U;
        mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EBU;
        return mixed ^ (mixed >> 31);
    }

    /// From `low` up to `high`.
    double between(double low, double high) {
        return low + (high - low) * (static_cast<double>(bits() >> 11) * 0x1p-53);
    }
    /// From 0 to `count` - 1. `count` must be above 0.
    int below(int count) { return static_cast<int>(bits() % static_cast<std::uint64_t>(count)); }
    bool chance(double probability) { return between(0, 1) < probability; }

    /// A point of the cube from -`half` to `half` on each axis.
    DVec3 in_cube(double half) { return DVec3{between(-half, half), between(-half, half), between(-half, half)}; }

    /// A unit vector, with all directions equally likely.
    DVec3 direction() {
        for (;;) {
            const DVec3 point = in_cube(1);
            if (length_squared(point) <= 1 && length_squared(point) > 0) return normalize(point);
        }
    }

    /// A Random seeded with this continues this one's sequence.
    [[nodiscard]] std::uint64_t state() const { return state_; }

private:
    std::uint64_t state_;
};
} // namespace amble
