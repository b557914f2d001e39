#pragma once
#include "amble/navigation/geometry_queries.hpp"
#include "amble/navigation/move.hpp"
#include "amble/navigation/penetration_check.hpp"

namespace amble::navigation {
/// Where a fall left the level.
struct Opening {
    MoverContact edge; ///< The last that there was under the body.
    DVec3 beyond;      ///< Level with that, where there was first nothing.
};

/// Where a route is to end.
struct Destination {
    static constexpr double radius = 0.25; ///< The feet have arrived within these distances of `point`.
    static constexpr double height = 0.5;

    DVec3 point{0};
    std::optional<LevelVolume> volume; ///< If set, the body arrives by touching this instead.

    [[nodiscard]] bool is_reached_by(const UprightCapsule& body) const;
    /// To the nearest part of it.
    [[nodiscard]] DVec3 way_from(const DVec3& feet) const;
};

/// The player's Mover, alone in a SearchLevel with its ladders and jump pads. It checks every tick, and remembers the
/// last move's path. Its work depends only on what it has been asked since it was made.
class TrialMover {
public:
    explicit TrialMover(const SearchLevel& level);

    Outcome attempt(const MoverState& from, const Arrangement& arrangement, const Move& move);
    /// Goes on from where the last attempt ended.
    Outcome attempt(const Move& move) { return attempt(MoverState(state()), arrangement(), move); }

    [[nodiscard]] const MoverState& state() const { return mover_.state(); }
    /// Of the machines that still matter where the last attempt ended.
    [[nodiscard]] Arrangement arrangement() const { return level_.near(obstacles_.arrangement, mover_.feet()); }
    [[nodiscard]] const MoverSettings& settings() const { return mover_.settings(); }

    /// These tell of the last attempt.
    [[nodiscard]] bool touched(const LevelVolume& volume) const;
    [[nodiscard]] bool reached(const Destination& destination) const;
    [[nodiscard]] bool set_off_a_machine() const;
    [[nodiscard]] bool met_fall_zone() const;
    [[nodiscard]] bool crossed_void();
    /// For one that fell.
    [[nodiscard]] Opening opening();
    /// For one that broke.
    [[nodiscard]] FacetId penetrated() const { return penetrated_; }

    [[nodiscard]] GeometryQueries& queries() { return queries_; }
    [[nodiscard]] Work work() const;

private:
    struct Step {
        DVec3 feet;
        bool crouched;
        std::optional<MoverContact> ground;
    };

    void remember();
    [[nodiscard]] Outcome perform(const Move& move);
    [[nodiscard]] Outcome operate(const MachineAt& goal);
    void arrange(const Arrangement& arrangement);
    [[nodiscard]] std::optional<Ending> step(const Controls& controls);
    bool is_inside_something();
    std::optional<MoverContact> under(const Step& step);

    const SearchLevel& level_;
    ArrangedLevel obstacles_;
    Mover mover_;
    GeometryQueries queries_;
    PenetrationCheck penetration_;
    Work ticks_ = 0;
    float yaw_ = 0;
    DVec3 ahead_{0, 0, -1};
    detail::TriggerEffects surroundings_;
    std::vector<Step> path_;
    DBounds travelled_;
    FacetId penetrated_;
};
} // namespace amble::navigation
