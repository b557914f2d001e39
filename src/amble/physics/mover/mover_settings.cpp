#include "amble/physics/mover/mover_settings.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <stdexcept>

namespace amble {
namespace {
void require_range(const char* name, double value, double least, double most) {
    if (value >= least && value <= most) return;
    std::array<char, 128> message{};
    std::snprintf(message.data(), message.size(), "%s must be from %g to %g, not %g", name, least, most, value);
    throw std::invalid_argument(message.data());
}
} // namespace

double MoverSettings::standing_height() const {
    return body == BodyShape::sphere ? 2 * radius : std::max(height, 2 * radius);
}

double MoverSettings::crouching_height() const {
    return body == BodyShape::sphere ? 2 * radius : std::max(height * 2 / 3, 2 * radius);
}

void validate(const MoverSettings& settings) {
    require_range("radius", settings.radius, 0.01, 100);
    require_range("height", settings.height, 0.02, 1000);
    require_range("step-height", settings.step_height, 0, 100);
    require_range("max-slope", settings.max_slope, 0, 89);
    require_range("speed", settings.speed, 0.001, 1000);
    require_range("jump-height", settings.jump_height, 0, 1000);
    require_range("gravity", settings.gravity, 0, 1000);
}
} // namespace amble
