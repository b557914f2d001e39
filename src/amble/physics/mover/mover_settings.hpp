#pragma once
#include <optional>

namespace amble {
constexpr int ticks_per_second = 60;
constexpr double tick_seconds = 1.0 / ticks_per_second;

enum class BodyShape { capsule, sphere };

/// How a character is built and moves. Metres, seconds and degrees.
struct MoverSettings {
    BodyShape body = BodyShape::capsule;
    double radius = 0.3;       ///< 0.01 to 100.
    double height = 1.8;       ///< Of the capsule, 0.02 to 1,000; at least its diameter.
    double step_height = 0.35; ///< The highest ledge walked onto, whatever the radius; 0 to 100.
    double max_slope = 50;     ///< The steepest ground that one can stand on; 0 to 89.
    double speed = 4;          ///< Horizontal; 0.001 to 1,000.
    double jump_height = 1;    ///< How far a jump lifts the feet; 0 to 1,000.
    double gravity = 9.81;     ///< 0 to 1,000.
    /// Whether steering in the air slows a body that is already faster than it was asked to go.
    bool air_brake = true;
    // The feel. Those left unset follow from `speed` and `height`, as the functions below say.
    std::optional<double> acceleration;   ///< On the ground, in m/s²; 0.001 to 1e6.
    std::optional<double> braking;        ///< Likewise, when slowing or turning back; 0 to 1e6.
    std::optional<double> air_control;    ///< The acceleration in the air; 0 to 1e6.
    std::optional<double> sprint_speed;   ///< 0.001 to 2,000.
    std::optional<double> crouch_speed;   ///< Likewise.
    std::optional<double> crouch_height;  ///< Of the capsule; kept between its diameter and `height`.
    double early_jump = 5 * tick_seconds; ///< How early, before landing, a jump may be pressed; 0 to 10.
    double late_jump = 5 * tick_seconds;  ///< How late, after walking off a ledge; 0 to 10.

    [[nodiscard]] double standing_height() const;
    [[nodiscard]] double crouching_height() const; ///< Unless it is set, two thirds of `height`.
    [[nodiscard]] double sprinting_speed() const;  ///< Unless it is set, 1.75 times `speed`.
    [[nodiscard]] double crouching_speed() const;  ///< Unless it is set, half of `speed`.
    /// The most that one tick changes the velocity by. Unless they are set, a sprint is reversed in 0.15 s on the
    /// ground, and the air allows three times `speed` each second.
    [[nodiscard]] double acceleration_per_tick() const;
    [[nodiscard]] double braking_per_tick() const;
    [[nodiscard]] double air_control_per_tick() const;

    bool operator==(const MoverSettings&) const = default;
};

/// Throws std::invalid_argument, naming the setting and its range, if one is out of range or not a number.
void validate(const MoverSettings& settings);
} // namespace amble
