#include "amble/physics/bodies/definitions.hpp"

#include <cmath>
#include <stdexcept>
#include <string>

namespace amble {
namespace {
// Masses and densities beyond these, in SI units, would overflow the solver's floats.
constexpr double least_amount = 1e-9;
constexpr double most_amount = 1e12;
// Metres: half the margin within which contacts are found, so that a body meets it in time.
constexpr float most_standoff = 0.01f;
// Metres a second.
constexpr float fastest_surface = 500;
// Metres from the body's origin.
constexpr double farthest_center = 1e6;

void require_positive(double value, const char* name) {
    if (!(value >= least_amount && value <= most_amount))
        throw std::invalid_argument(std::string(name) + " must be finite and above zero (from 1e-9 to 1e12)");
}

void require_not_negative(double value, const char* name) {
    if (!(value >= 0 && value <= most_amount))
        throw std::invalid_argument(std::string(name) + " must be finite and not negative");
}
} // namespace

void validate(const BodyDefinition& definition) {
    if (definition.mass) require_positive(*definition.mass, "the mass");
    if (!(std::abs(definition.gravity_scale) <= most_amount))
        throw std::invalid_argument("the gravity scale must be finite");
    require_not_negative(definition.linear_damping, "the linear damping");
    require_not_negative(definition.angular_damping, "the angular damping");
    require_not_negative(definition.rolling_resistance, "the rolling resistance");
    if (!(length(definition.center_of_mass.value_or(DVec3(0))) <= farthest_center))
        throw std::invalid_argument("the centre of mass must be within 1e6 m of the body");
    if (definition.inertia && !all(greaterThanEqual(*definition.inertia, DVec3(least_amount))))
        throw std::invalid_argument("each moment of inertia must be above zero (at least 1e-9)");
    if (const double size = length(definition.inertia_rotation); !(size > 0 && std::isfinite(size)))
        throw std::invalid_argument("the rotation of the inertia must be finite and not zero");
}

void validate(const ColliderDefinition& definition) {
    require_not_negative(definition.friction, "the friction");
    require_positive(definition.density, "the density");
    if (!(definition.standoff >= 0 && definition.standoff <= most_standoff))
        throw std::invalid_argument("the standoff must be from 0 to 0.01");
    if (!(definition.restitution >= 0 && definition.restitution <= 1))
        throw std::invalid_argument("the restitution must be from 0 to 1");
    if (!(length(definition.surface_velocity) <= fastest_surface))
        throw std::invalid_argument("the surface velocity must be finite, and at most 500 m/s");
}
} // namespace amble
