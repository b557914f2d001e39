#pragma once
#include "amble/geometry/vector.hpp"

// The C library's trigonometry differs in its last bits between machines, which would break replay. These use only
// the operations that IEEE 754 fixes. Angles are in degrees.
namespace amble {
struct SineCosine {
    double sine;
    double cosine;
};

/// Accurate to 1e-15, and exact at multiples of 90 degrees. `degrees` must be finite.
[[nodiscard]] SineCosine sine_cosine(double degrees);

/// The angle of the point (x, y) from the x axis, from -180 to 180; 0 for the origin.
[[nodiscard]] double arc_tangent(double y, double x);

/// The unit vector of a view direction. Yaw 0 is -Z, yaw 90 is -X, and positive pitch is up.
[[nodiscard]] DVec3 look_direction(double yaw, double pitch = 0);

/// The yaw that faces along `direction`.
[[nodiscard]] double yaw_of(const DVec3& direction);

/// The same heading as `degrees`, from -180 to 180.
[[nodiscard]] double wrap_degrees(double degrees);
} // namespace amble
