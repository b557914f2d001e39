#pragma once
#include "amble/navigation/shortener.hpp"
#include "amble/world/sandbox.hpp"

namespace amble::findings {
/// Plays a route as the Sandbox's player. `after_tick` gets each Command once it has been obeyed, and returns true to
/// end the play there. Returns false if the player strayed before the last leg, or respawned before it was ended.
bool play_route(Sandbox& sandbox, const navigation::SearchLevel& level, std::vector<navigation::Leg> legs,
                const navigation::Arrangement& arrangement, const std::function<bool(const Command&)>& after_tick);

/// Whether the player stands about where the leg ends. play_route() does not ask that of the last leg.
[[nodiscard]] bool has_come_to(const Character& player, const navigation::Leg& leg);

/// Seconds to wait before each try of a route. What moves by itself is then somewhere else each time.
constexpr std::array route_delays{0.0, 1.3, 3.1, 5.3};
} // namespace amble::findings
