#include "amble/audit/search_check.hpp"

#include "amble/audit/search/escape.hpp"
#include "amble/support/error.hpp"
#include "amble/support/text.hpp"

namespace amble {
namespace {
// Of several with one name, the nearest is meant.
std::size_t goal_named(const std::string& name, const search::Terrain& terrain, const DVec3& feet) {
    const std::span<const search::Volume> goals = terrain.goals();
    std::optional<std::size_t> nearest;
    const auto distance_to = [&](std::size_t i) { return distance(goals[i].bounds.center(), feet); };
    for (std::size_t i = 0; i < goals.size(); ++i)
        if (lower_case(goals[i].object->name()) == lower_case(name) &&
            (!nearest || distance_to(i) < distance_to(*nearest)))
            nearest = i;
    if (!nearest) throw Error(quote(name) + " is neither a goal nor a trigger that stands still");
    return *nearest;
}
} // namespace

SearchCheck search_check(std::uint64_t goal_budget) {
    return [goal_budget](const Condition& condition, const Sandbox& sandbox) {
        const search::Terrain terrain(sandbox);
        MoverState start = sandbox.player().mover().state();
        start.flying = false;
        if (condition.kind == Condition::Kind::trapped) return search::is_trapped(terrain, start);

        const std::size_t goal = goal_named(condition.other, terrain, start.feet);
        const auto is_reached = [&](const search::Search& search) -> bool {
            return search.archive().goal_reached[goal];
        };
        const search::Cells cells(terrain);
        return search::Search(terrain, cells, start, {.budget = goal_budget, .is_over = is_reached}).run() ==
               search::SearchEnd::asked;
    };
}
} // namespace amble
