#pragma once
#include <limits>

#include "amble/geometry/vector.hpp"

namespace amble {
/// An axis-aligned region from `min` to `max`, both included. It starts empty.
template <class T>
struct BasicBounds {
    using Point = glm::vec<3, T>;
    Point min{std::numeric_limits<T>::max()};
    Point max{std::numeric_limits<T>::lowest()};

    [[nodiscard]] bool empty() const { return min.x > max.x; }
    [[nodiscard]] Point center() const { return (min + max) / T(2); }
    [[nodiscard]] Point size() const { return max - min; }
    [[nodiscard]] BasicBounds grown(T margin) const { return {min - margin, max + margin}; }

    void add(const Point& point) { add({point, point}); }
    void add(const BasicBounds& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }

    [[nodiscard]] bool contains(const Point& point) const { return ordered(min, point) && ordered(point, max); }
    [[nodiscard]] bool contains(const BasicBounds& other) const {
        return ordered(min, other.min) && ordered(other.max, max);
    }
    [[nodiscard]] bool overlaps(const BasicBounds& other) const {
        return ordered(min, other.max) && ordered(other.min, max);
    }

    bool operator==(const BasicBounds&) const = default;

private:
    static bool ordered(const Point& a, const Point& b) { return a.x <= b.x && a.y <= b.y && a.z <= b.z; }
};

using Bounds = BasicBounds<float>;
using DBounds = BasicBounds<double>;
} // namespace amble
