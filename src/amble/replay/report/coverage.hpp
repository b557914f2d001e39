#pragma once
#include <mutex>

#include "amble/replay/report/floor_plan.hpp"
#include "amble/replay/run/walk_check.hpp"

namespace amble::detail {
/// Which of a level's reachable ground, and which of its triggers, no walk visits. Any thread may add to it.
class Coverage {
public:
    /// Searches from the player's place in a Sandbox that has not been played in. Call it once.
    void survey(const Sandbox& fresh);
    void add(const Visits& visits);

    /// A section of a page; empty if there has been no survey.
    [[nodiscard]] std::string html() const;

private:
    using Cell = std::array<std::int64_t, 3>;

    struct StoreyPlan {
        std::string title;
        DBounds area;
        std::vector<DBounds> patches;
        FloorPlan plan;
    };

    void add_plans(const Sandbox& fresh, const std::string& title, const std::vector<DBounds>& patches);
    [[nodiscard]] bool is_visited(const DVec3& place) const;
    [[nodiscard]] std::string figure(const StoreyPlan& storey,
                                     std::span<const std::pair<std::string, DVec3>> missed) const;

    std::mutex mutex_;
    std::set<Cell> walked_;
    std::set<std::string> entered_;
    std::optional<std::string> name_;
    std::vector<DBounds> ground_;
    bool whole_ = false; ///< Whether the search found all of the ground.
    std::vector<StoreyPlan> plans_;
    std::vector<std::pair<std::string, DVec3>> triggers_;
};
} // namespace amble::detail
