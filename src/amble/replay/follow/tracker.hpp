#pragma once
#include "amble/replay/follow/track.hpp"
#include "amble/world/sandbox.hpp"

namespace amble {
class Ladder;
}

namespace amble::detail {
/// One tick of following a Track.
struct TrackStep {
    Command command;
    std::optional<DVec3> teleport; ///< Where the player is put before the tick.
    DVec3 velocity{0};             ///< After the teleport. It is used only if that place is in the air.

    /// Throws an Error if there is no room at `teleport`.
    void prepare(Sandbox& sandbox) const;
};

/// A departure from simply keeping to the path.
struct Tactic {
    enum class Pace { path, sprint, crouch, wait };

    Pace pace = Pace::path;
    bool jump = false;    ///< At its first tick.
    bool use = false;     ///< Likewise.
    bool no_jump = false; ///< Whether it leaves out the jumps that the path shows.
    double side = 0;      ///< How far right of the path it keeps, as a share of the tolerance.
};

/// Steers the player after a point that moves along a Track, and never lets that point get farther away than the
/// tolerance. So a run that reaches the end has passed every part of the path, in order. It is a value.
class Tracker {
public:
    enum class Outcome { under_way, arrived, strayed, stalled };

    /// All of the arguments must outlive it.
    Tracker(const Track& track, double tolerance, const Sandbox& sandbox, std::span<const Ladder* const> ladders);

    /// Keeps to `tactic` until the player is on the ground beyond the point `until`.
    void adopt(const Tactic& tactic, std::size_t until);
    [[nodiscard]] const Tactic& tactic() const { return tactic_; }

    [[nodiscard]] TrackStep next_step();
    /// Call after that step has been played.
    [[nodiscard]] Outcome after_step();

    /// The point that it has come to.
    [[nodiscard]] std::size_t point() const { return at_; }
    /// The player's position, as the Track has it.
    [[nodiscard]] DVec3 position() const;

private:
    [[nodiscard]] const Command* recorded_command() const;
    [[nodiscard]] bool path_takes_off() const;
    [[nodiscard]] bool has_arrived() const;
    [[nodiscard]] bool falls_out() const;
    [[nodiscard]] DVec3 wanted_velocity() const;
    [[nodiscard]] const Ladder* ladder_for(const DVec3& wanted) const;
    void steer(Command& command, bool keeps_look) const;
    bool follow_teleport(const DVec3& feet);
    void move_point(const DVec3& feet);

    const Track* track_;
    double tolerance_;
    const Sandbox* sandbox_;
    std::span<const Ladder* const> ladders_;
    Tactic tactic_;
    std::size_t tactic_until_ = 0;
    std::size_t at_ = 0;
    std::size_t unpressed_ = 0; ///< The first point whose recorded presses have not been made.
    DVec3 last_position_{0};
    std::uint32_t respawns_ = 0;
    int held_ = 0; ///< Ticks since the point last moved.
    bool teleport_due_ = false;
};
} // namespace amble::detail
