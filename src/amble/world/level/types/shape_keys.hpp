#pragma once
#include "amble/geometry/shapes/shape.hpp"
#include "amble/world/level/fields.hpp"

namespace amble {
/// The keys by which a level file gives a shape.
struct ShapeKeys {
    enum class ShapeKind { box, sphere, capsule, wedge, aabb, hull, plane };

    ShapeKind kind = ShapeKind::box;
    DVec3 size{1};
    float radius = 0.5f;
    float height = 2;
    std::vector<DVec3> points;
    DVec3 normal{0, 1, 0};

    void describe(Fields& fields);
    /// Throws std::invalid_argument if they make no valid shape.
    [[nodiscard]] Shape shape() const;
};
} // namespace amble
