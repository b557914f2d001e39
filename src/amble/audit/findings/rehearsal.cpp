#include "amble/audit/findings/rehearsal.hpp"

#include "amble/navigation/follower.hpp"
#include "amble/world/play/routes/world_level.hpp"

namespace amble::findings {
bool play_route(Sandbox& sandbox, const navigation::SearchLevel& level, std::vector<navigation::Leg> legs,
                const navigation::Arrangement& arrangement, const std::function<bool(const Command&)>& after_tick) {
    const Character& player = sandbox.player();
    const std::uint32_t respawns = player.respawns();
    navigation::RouteFollower follower(std::move(legs), arrangement);
    while (const auto controls =
               follower.next(level, player.mover().state(), player.swimming(), player.command().yaw)) {
        const Command command = detail::command_of(*controls);
        sandbox.step(command);
        const bool ended = after_tick(command);
        if (player.respawns() != respawns) return ended && follower.is_on_last_leg();
        if (ended) return true;
    }
    return !follower.strayed();
}

bool has_come_to(const Character& player, const navigation::Leg& leg) {
    constexpr double leeway = 3; // Radii.
    return leg.ends_on != navigation::no_machine ||
           distance(player.mover().feet(), leg.end) < leeway * player.settings().mover.radius;
}
} // namespace amble::findings
