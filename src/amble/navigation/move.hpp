#pragma once
#include "amble/navigation/machine.hpp"
#include "amble/physics/mover/mover_settings.hpp"
#include "amble/physics/mover/mover_state.hpp"
#include "amble/physics/mover/trigger_effects.hpp"

namespace amble::navigation {
enum class Gait : std::uint8_t { walk, crouch, sprint };

enum class Leap : std::uint8_t {
    none,
    at_once,
    late, ///< At the edge of the ground, or at what blocks the way.
};

/// One thing that a player might do: face a point, go there, and come to rest. It names a place and not a time,
/// so that it does much the same from a start that is a little off.
struct Move {
    DVec3 target{0};
    Gait gait = Gait::walk;
    Leap leap = Leap::none;
    bool brake = false;   ///< Holds `back` in the air, so as to come down on the target and not past it.
    bool flowing = false; ///< Ends on arrival, with no stop before the next.
    float swerve = 0;     ///< Degrees turned in mid-air, to get round a corner.
    /// If set, the body stays where it is while that machine goes to that station. `target` is where it aims to call
    /// it.
    MachineAt operation;
};

enum class Ending : std::uint8_t {
    rested,
    fell,      ///< Out of the level.
    broke,     ///< A tick left the body inside something.
    unsettled, ///< Still moving when its time was up.
};

struct Outcome {
    Ending ending = Ending::rested;
    bool blocked = false;
    int air_ticks = 0;
};

/// What a player does in one tick.
struct Controls {
    float yaw = 0;
    float pitch = 0;
    int forward = 0; ///< 1, 0, or -1 for back.
    Gait gait = Gait::walk;
    bool jump = false;
    bool use = false;
};

/// Presses the keys for a Move, with one yaw or two and few changes, so that it makes a few lines of a walk file.
class MovePerformer {
public:
    MovePerformer(const Move& move, const MoverSettings& body, const MoverState& state);

    /// Call with the body's state before each tick. Returns nothing once the move has ended.
    [[nodiscard]] std::optional<Controls> next(const MoverState& state, bool swimming);
    [[nodiscard]] const Outcome& outcome() const { return outcome_; }

private:
    enum class Phase { going, braking, stopping };

    void face(double yaw);
    [[nodiscard]] bool note_tick(const MoverState& state, bool swimming);
    void note_lift(const MoverState& state, bool sudden);
    [[nodiscard]] Controls choose(const MoverState& state);
    [[nodiscard]] bool would_arrive(const MoverState& state, double braking) const;
    [[nodiscard]] Phase phase_on_ground(const MoverState& state);
    [[nodiscard]] Phase phase_in_air(const MoverState& state) const;

    Move move_;
    double speed_;
    double pace_;
    double braking_; ///< These two are the most that a tick changes the speed by.
    double air_control_;
    bool leap_due_;
    bool committed_ = false; ///< After a swerve or up a ladder, it goes on until it lands, wherever the target is.
    Phase phase_ = Phase::going;
    float yaw_ = 0;
    DVec3 ahead_{0};
    double patience_ = 0; ///< Ticks for which it will go on pressing.
    int slow_ticks_ = 0;
    int resting_ticks_ = 0;
    std::optional<DVec3> last_feet_; ///< These two are from before the last tick.
    double last_rise_ = 0;
    Outcome outcome_;
};

/// The horizontal speed that `gait` reaches, in metres a second.
[[nodiscard]] double speed_of(Gait gait, const MoverSettings& body);
} // namespace amble::navigation
