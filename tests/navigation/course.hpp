#pragma once
#include "amble/world/play/rail.hpp"
#include "amble/world/play/route.hpp"
#include "world/play/playroom.hpp"

namespace amble::testing {
/// A walled yard 20 m square, with the defaults of format 2 and the player in its middle.
struct Course : Playroom {
    explicit Course(std::vector<SettingValue> settings = {}) : Playroom(std::move(settings), Defaults::format_2) {
        for (const double side : {-10.5, 10.5}) {
            block({side, 6, 0}, {0.5f, 6, 11});
            block({0, 6, side}, {11, 6, 0.5f});
        }
    }

    /// Across the whole yard at z = -4, with a doorway 1.2 m wide at `x`.
    void add_partition(double x, double doorway_height = 12) {
        block({x - 10.6, 6, -4}, {10, 6, 0.1f});
        block({x + 10.6, 6, -4}, {10, 6, 0.1f});
        block({x, doorway_height + 6, -4}, {0.6f, 6, 0.1f});
    }

    /// Follows a route as a game would. Returns the metres walked, or nothing if it does not arrive.
    std::optional<double> walk_to(const RouteGoal& goal) {
        Route route = find_route(player, goal);
        if (!route.found()) return std::nullopt;
        double walked = 0;
        while (!goal.is_reached_by(player)) {
            const std::optional<Command> command = route.next(player);
            if (!command) return std::nullopt;
            const DVec3 from = feet();
            sandbox.step(*command);
            walked += length(horizontal(feet() - from));
        }
        return walked;
    }
};
} // namespace amble::testing
