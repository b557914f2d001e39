#pragma once
#include "amble/audit/search/geometry_queries.hpp"
#include "amble/audit/search/move.hpp"
#include "amble/world/character/locomotion.hpp"

namespace amble::search {
/// Where a fall left the level.
struct Opening {
    MoverContact edge; ///< The last that there was under the body.
    DVec3 beyond;      ///< Level with that, where there was first nothing.
};

/// The player's Mover, alone in a StaticLevel with its ladders and jump pads. It checks every tick, and remembers the
/// last move's path. Its work depends only on what it has been asked since it was made.
class TrialMover final : public Controllable {
public:
    explicit TrialMover(const StaticLevel& level);

    Outcome attempt(const MoverState& from, const Move& move);

    [[nodiscard]] const MoverState& state() const override { return mover_.state(); }
    [[nodiscard]] const MoverSettings& settings() const override { return mover_.settings(); }
    [[nodiscard]] bool swimming() const override;
    std::optional<Ending> step(const Command& command) override;

    /// These tell of the last attempt.
    [[nodiscard]] bool touched(const LevelVolume& volume) const;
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
    void find_water();
    void meet_devices(const Command& command);
    bool is_inside_something();
    std::optional<MoverContact> under(const Step& step);

    const StaticLevel& level_;
    Mover mover_;
    GeometryQueries queries_;
    Work ticks_ = 0;
    float yaw_ = 0;
    DVec3 ahead_{0, 0, -1};
    detail::TriggerEffects surroundings_;
    std::vector<Step> path_;
    DBounds travelled_;
    FacetId penetrated_;
};
} // namespace amble::search
