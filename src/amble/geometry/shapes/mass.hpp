#pragma once
#include "amble/geometry/shapes/shape.hpp"

namespace amble {
struct MassProperties {
    double mass = 0; ///< Kilograms.
    DVec3 center{0};
    DMat3 inertia{0}; ///< About the centre, in kilogram square metres.
};

/// Of a shape filled evenly to `density`, in kilograms a cubic metre. Planes and meshes have no mass.
[[nodiscard]] MassProperties mass_of(const PlacedShape& placed, double density);

/// Of the two as one body.
[[nodiscard]] MassProperties operator+(const MassProperties& a, const MassProperties& b);

/// The radius of the largest sphere about a shape's centre of mass that fits inside it; 0 for planes and meshes.
[[nodiscard]] float inner_radius(const Shape& shape);
} // namespace amble
