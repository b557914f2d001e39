#pragma once
#include "amble/app/ui_state.hpp"
#include "amble/world/play/route.hpp"

namespace amble {
/// Shows the ground that the player can reach, and the route to the aimed point. Each frame does a little of the
/// search.
class RouteView {
public:
    void paint(Frame& frame, const Character& player, const UiState& ui);

private:
    void paint_reach(Frame& frame, const Character& player);
    void paint_route(Frame& frame, const Character& player, const std::optional<Aim>& aim);

    Handle player_; ///< The searches are of its World, and with these settings.
    MoverSettings body_;

    std::optional<ReachSearch> reach_;
    int frames_searched_ = 0;
    std::optional<MeshInstance> tint_;

    std::optional<RouteSearch> search_;
    DVec3 from_{0}; ///< Of the last search.
    DVec3 to_{0};
    std::optional<Route> route_;
    DVec3 route_goal_{0};
};
} // namespace amble
