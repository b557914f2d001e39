#include <algorithm>

#include "amble/audit/audit.hpp"
#include "amble/audit/findings/candidate.hpp"
#include "amble/audit/findings/rehearsal.hpp"
#include "amble/physics/mover/move_context.hpp"
#include "amble/support/error.hpp"
#include "amble/support/text.hpp"
#include "amble/world/play/find.hpp"

namespace amble {
namespace findings {
namespace {
// If several goals have that name, returns the nearest.
std::size_t goal_named(const std::string& name, const WorldLevel& level, const Character& player) {
    const DVec3& feet = player.mover().feet();
    const std::vector<GameObject*> named = detail::objects_named(player.world(), name);
    const std::span<const LevelVolume> goals = level.goals();
    std::optional<std::size_t> nearest;
    const auto distance_to = [&](std::size_t i) { return distance(goals[i].bounds.center(), feet); };
    for (std::size_t i = 0; i < goals.size(); ++i)
        if (std::ranges::count(named, &level.goal_object(i)) > 0 &&
            (!nearest || distance_to(i) < distance_to(*nearest)))
            nearest = i;
    if (!nearest) throw Error(quote(name) + " is neither a mark nor a trigger that stands still");
    return *nearest;
}

// The search takes no account of time, so a way through machines is played, and the World is then put back as it was.
bool plays(const Sandbox& constant, const WorldLevel& level, const std::vector<Leg>& legs, const LevelVolume* goal) {
    auto& sandbox = const_cast<Sandbox&>(constant); // NOLINT(cppcoreguidelines-pro-type-const-cast)
    const Character& player = sandbox.player();
    detail::Trail* const trail = std::exchange(detail::MoverAccess::context(player.mover()).trail, nullptr);
    const Arrangement arrangement = level.start_of(player).arrangement;
    const auto before = sandbox.world().snapshot();
    bool played = false;
    for (std::size_t i = 0; i < route_delays.size() && !played; ++i) {
        for (int tick = 0; tick < route_delays[i] * ticks_per_second; ++tick)
            sandbox.step({.yaw = player.command().yaw});
        bool touched = false;
        played = play_route(sandbox, level, legs, arrangement, [&](const Command&) {
            return touched = goal != nullptr && goal->touches(player.mover().body());
        });
        played = played && (goal != nullptr ? touched : has_come_to(player, legs.back()));
        sandbox.world().restore(*before);
    }
    detail::MoverAccess::context(player.mover()).trail = trail;
    return played;
}

bool has_way(const SearchAnswer& answer, const Sandbox& sandbox, const WorldLevel& level, const LevelVolume* goal) {
    if (answer.way == SearchAnswer::Way::unknown) throw InconclusiveSearch(answer.doubt);
    if (!answer.legs.empty() && !plays(sandbox, level, answer.legs, goal))
        throw InconclusiveSearch("the way that it found depends on things that move, and did not work in play");
    return answer.way == SearchAnswer::Way::found;
}
} // namespace

SearchCheck cancellable_search_check(Work budget, const std::function<bool()>& is_cancelled) {
    const QuestionLimits limits{budget, is_cancelled};
    const auto is_trapped = [limits](const Sandbox& sandbox) {
        const Character& player = sandbox.player();
        const WorldLevel level(sandbox.world(), player.settings().mover);
        return !has_way(find_escape(level, level.start_of(player), player.home(), limits), sandbox, level, nullptr);
    };
    const auto can_reach = [limits](const Sandbox& sandbox, const std::string& name) {
        const Character& player = sandbox.player();
        const WorldLevel level(sandbox.world(), player.settings().mover);
        const std::size_t goal = goal_named(name, level, player);
        return level.goals()[goal].touches(player.mover().body()) ||
               has_way(find_way_to(level, level.start_of(player), goal, limits), sandbox, level, &level.goals()[goal]);
    };
    return {is_trapped, can_reach};
}
} // namespace findings

SearchCheck search_check(std::uint64_t goal_budget) {
    return {.is_trapped = findings::cancellable_search_check(AuditOptions{}.budget, {}).is_trapped,
            .can_reach = findings::cancellable_search_check(goal_budget, {}).can_reach};
}
} // namespace amble
