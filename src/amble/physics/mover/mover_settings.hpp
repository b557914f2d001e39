#pragma once

namespace amble {
constexpr int ticks_per_second = 60;
constexpr double tick_seconds = 1.0 / ticks_per_second;

enum class BodyShape { capsule, sphere };

/// How a character is built and moves. Metres, seconds and degrees.
struct MoverSettings {
    BodyShape body = BodyShape::capsule;
    double radius = 0.3;       ///< 0.01 to 100.
    double height = 1.8;       ///< Of the capsule, 0.02 to 1,000; at least its diameter. Crouched, two thirds.
    double step_height = 0.35; ///< The highest ledge walked onto, whatever the radius; 0 to 100.
    double max_slope = 50;     ///< The steepest ground that one can stand on; 0 to 89.
    double speed = 4;          ///< Horizontal; 0.001 to 1,000. Sprinting is 1.75 times that, and crouching half.
    double jump_height = 1;    ///< How far a jump lifts the feet; 0 to 1,000.
    double gravity = 9.81;     ///< 0 to 1,000.
    /// Whether steering in the air slows a body that is already faster than it was asked to go.
    bool air_brake = true;

    [[nodiscard]] double standing_height() const;
    [[nodiscard]] double crouching_height() const;

    bool operator==(const MoverSettings&) const = default;
};

/// Throws std::invalid_argument, naming the setting and its range, if one is out of range or not a number.
void validate(const MoverSettings& settings);
} // namespace amble
