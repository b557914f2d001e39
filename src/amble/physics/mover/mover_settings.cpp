#include "amble/physics/mover/mover_settings.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <stdexcept>

namespace amble {
namespace {
// As shares of the walking speed.
constexpr double sprint_share = 1.75;
constexpr double crouch_share = 0.5;
constexpr double ground_change_share = 2 * sprint_share / 9;
constexpr double air_change_share = 3 * tick_seconds;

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
    if (body == BodyShape::sphere) return 2 * radius;
    return std::max(std::min(crouch_height.value_or(height * 2 / 3), height), 2 * radius);
}

double MoverSettings::sprinting_speed() const {
    return sprint_speed.value_or(speed * sprint_share);
}

double MoverSettings::crouching_speed() const {
    return crouch_speed.value_or(speed * crouch_share);
}

double MoverSettings::acceleration_per_tick() const {
    return acceleration ? *acceleration * tick_seconds : speed * ground_change_share;
}

double MoverSettings::braking_per_tick() const {
    return braking ? *braking * tick_seconds : speed * ground_change_share;
}

double MoverSettings::air_control_per_tick() const {
    return air_control ? *air_control * tick_seconds : speed * air_change_share;
}

void validate(const MoverSettings& settings) {
    require_range("radius", settings.radius, 0.01, 100);
    require_range("height", settings.height, 0.02, 1000);
    require_range("step-height", settings.step_height, 0, 100);
    require_range("max-slope", settings.max_slope, 0, 89);
    require_range("speed", settings.speed, 0.001, 1000);
    require_range("jump-height", settings.jump_height, 0, 1000);
    require_range("gravity", settings.gravity, 0, 1000);
    require_range("acceleration", settings.acceleration.value_or(1), 0.001, 1e6);
    require_range("braking", settings.braking.value_or(1), 0, 1e6);
    require_range("air-control", settings.air_control.value_or(1), 0, 1e6);
    require_range("sprint-speed", settings.sprint_speed.value_or(1), 0.001, 2000);
    require_range("crouch-speed", settings.crouch_speed.value_or(1), 0.001, 2000);
    require_range("crouch-height", settings.crouch_height.value_or(1), 0.02, 1000);
    require_range("early-jump", settings.early_jump, 0, 10);
    require_range("late-jump", settings.late_jump, 0, 10);
}
} // namespace amble
