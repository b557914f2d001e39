#include "amble/audit/audit.hpp"
#include "amble/audit/search/escape.hpp"
#include "amble/support/error.hpp"
#include "amble/support/text.hpp"

namespace amble {
namespace {
// If several goals have that name, returns the nearest.
std::size_t goal_named(const std::string& name, const search::StaticLevel& level, const DVec3& feet) {
    const std::span<const search::LevelVolume> goals = level.goals();
    std::optional<std::size_t> nearest;
    const auto distance_to = [&](std::size_t i) { return distance(goals[i].bounds.center(), feet); };
    for (std::size_t i = 0; i < goals.size(); ++i)
        if (lower_case(goals[i].object->name()) == lower_case(name) &&
            (!nearest || distance_to(i) < distance_to(*nearest)))
            nearest = i;
    if (!nearest) throw Error(quote(name) + " is neither a goal nor a trigger that stands still");
    return *nearest;
}

MoverState on_foot(const Sandbox& sandbox) {
    MoverState state = sandbox.player().mover().state();
    state.flying = false;
    return state;
}

bool is_player_trapped(const Sandbox& sandbox) {
    return search::is_trapped(search::StaticLevel(sandbox), on_foot(sandbox));
}

bool can_player_reach(search::Work budget, const Sandbox& sandbox, const std::string& name) {
    const search::StaticLevel level(sandbox);
    const MoverState start = on_foot(sandbox);
    const std::size_t goal = goal_named(name, level, start.feet);
    const auto is_reached = [&](const search::Search& search) -> bool { return search.graph().goal_reached[goal]; };
    const search::Cells cells(level);
    search::Search search(level, cells, start, {.budget = budget, .is_over = is_reached});
    return search.run() == search::SearchEnd::asked;
}
} // namespace

SearchCheck search_check(std::uint64_t goal_budget) {
    return {.is_trapped = is_player_trapped, .can_reach = std::bind_front(can_player_reach, goal_budget)};
}
} // namespace amble
