#pragma once
#include "amble/navigation/shortener.hpp"

namespace amble::navigation {
/// Plays a route's legs in the real scene, where machines take time: it calls them, and waits for them.
/// It is a value: a copy goes on exactly as the original does.
class RouteFollower {
public:
    RouteFollower(std::vector<Leg> legs, const Arrangement& arrangement)
        : legs_(std::move(legs)), arrangement_(arrangement) {}

    /// The controls for the next tick, or nothing once the last leg has ended or the body has strayed.
    [[nodiscard]] std::optional<Controls> next(const SearchLevel& level, const MoverState& state, bool swimming,
                                               float yaw);
    /// Whether a leg before the last failed.
    [[nodiscard]] bool strayed() const { return strayed_; }
    [[nodiscard]] bool is_on_last_leg() const { return leg_ + 1 == legs_.size(); }

private:
    /// Waiting for a machine to come to a station.
    struct Wait {
        MachineAt at;
        bool must_leave = false; ///< Whether it has to go away and come back first.
        int ticks = 0;
        double last_distance = 0;
        bool closing = false;
    };

    [[nodiscard]] std::optional<Controls> begin_leg(const SearchLevel& level, const MoverState& state, float yaw);
    [[nodiscard]] bool keep_waiting(const SearchLevel& level);
    void end_leg(const SearchLevel& level, const MoverState& state);

    std::vector<Leg> legs_;
    Arrangement arrangement_;
    std::size_t leg_ = 0;
    bool begun_ = false;
    bool strayed_ = false;
    int retries_ = 0;
    int pause_ = 0;          ///< Ticks, before a retry.
    MachineAt just_arrived_; ///< The last machine that was waited for.
    std::optional<Wait> wait_;
    std::optional<MovePerformer> performer_;
};
} // namespace amble::navigation
