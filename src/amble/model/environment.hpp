#pragma once
#include "amble/geometry/vector.hpp"

namespace amble {
/// How the picture's exposure is chosen. Environment::exposure multiplies the result.
enum class Metering {
    adaptive,  ///< It follows what is seen, within limits.
    fixed,     ///< It is 1.
    version_1, ///< It keeps the picture about as bright as it would be with no bounced light.
};

/// The sky and its light. Colours are linear. A scene's own sun, if it has one, takes the place of this one.
struct Environment {
    DVec3 to_sun{0.52, 0.82, 0.22};
    Vec3 sun_color{1.15f, 1.05f, 0.88f}; ///< What it adds to a white surface that faces it.
    Vec3 zenith_color{0.11f, 0.27f, 0.68f};
    Vec3 horizon_color{0.58f, 0.69f, 0.82f};
    Vec3 ground_color{0.16f, 0.18f, 0.21f};
    float ambient = 1;          ///< Scales the light that reaches everywhere.
    float exposure = 1;         ///< Scales all light before tone mapping.
    float haze_distance = 2500; ///< Metres at which half of a colour is the horizon's.
    Metering metering = Metering::adaptive;
};
} // namespace amble
