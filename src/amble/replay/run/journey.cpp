#include "amble/replay/run/journey.hpp"

#include <fmt/format.h>

#include "amble/geometry/angles.hpp"
#include "amble/replay/format/statement_text.hpp"
#include "amble/replay/run/blame.hpp"
#include "amble/support/text.hpp"
#include "amble/world/object_path.hpp"
#include "amble/world/play/find.hpp"

namespace amble::detail {
namespace {
constexpr int most_searches =
    12; // Of one route. Each after the first follows something that put the player off the way.
constexpr double arrival_radius = 0.25;

// Of several with that name, the nearest.
GameObject* object_named(const std::string& name, const Sandbox& sandbox) {
    const auto away = [&](const GameObject& object) {
        return distance(RouteGoal(object).point, sandbox.player().mover().feet());
    };
    GameObject* nearest = nullptr;
    for (GameObject* object : objects_named(sandbox.world(), name))
        if (object->active() && (nearest == nullptr || away(*object) < away(*nearest))) nearest = object;
    return nearest;
}
} // namespace

Journey::Journey(const Statement& statement, const Sandbox& sandbox, bool searches)
    : statement_(&statement), goal_(statement.numbers), recorded_(!searches && !statement.stretches.empty()) {
    if (statement.goal.empty()) return;
    if (GameObject* found = object_named(statement.goal, sandbox))
        object_ = *found;
    else
        failure_ = {.line = statement.line, .message = no_such_object(statement.goal, sandbox.world())};
}

bool Journey::steer(const Sandbox& sandbox, Command& command) {
    const Character& player = sandbox.player();
    if (object_) goal_ = RouteGoal(*object_); // It may be moving.
    if (failure_ || goal_.is_reached_by(player)) return false;
    const DVec3& feet = player.mover().feet();
    if (ticks_++ == statement_->ticks) {
        fail(fmt::format("ran out of time {:.2f} m away, at {}", distance(goal_.point, feet), point_text(feet)));
        if (const GameObject* blocker = blocker_of(sandbox, feet - goal_.point)) {
            failure_->cause = "blocked by " + quote(object_path(*blocker));
            failure_->message += ", " + failure_->cause;
        }
        return false;
    }
    if (statement_->verb == Statement::Verb::go_to) {
        command.keys = statement_->keys;
        command.keys.set(Key::forward);
        if (horizontal(goal_.point - feet) != DVec3(0)) command.yaw = static_cast<float>(yaw_of(goal_.point - feet));
        return true;
    }
    const std::optional<Command> next = recorded_ ? next_recorded(player) : next_on_route(player);
    if (!next) return false;
    command.keys = next->keys;
    command.yaw = next->yaw;
    command.pitch = next->pitch;
    return true;
}

std::optional<Command> Journey::next_on_route(const Character& player) {
    for (;;) {
        if (const std::optional<Command> command = route_ ? route_->next(player) : std::nullopt) return command;
        if (++searches_ > most_searches) {
            fail("found a way, but moving things kept the player from following it, at " +
                 point_text(player.mover().feet()));
            return std::nullopt;
        }
        route_ = find_route(player, goal_);
        if (route_->found()) continue;
        const DVec3& nearest = route_->path().back();
        fail(fmt::format("{}; the nearest place was {}, {:.2f} m away",
                         route_->gave_up() ? "gave up its search before it found a way" : "found no way there",
                         point_text(nearest), distance(nearest, goal_.point)));
        return std::nullopt;
    }
}

std::optional<Command> Journey::next_recorded(const Character& player) {
    const std::vector<RouteStretch>& stretches = statement_->stretches;
    if (ticks_in_stretch_ == stretches[stretch_].ticks) {
        ticks_in_stretch_ = 0;
        if (++stretch_ == stretches.size()) {
            fail(fmt::format(
                "did not arrive by the way that was recorded, but ended {:.2f} m away; --update looks for another",
                distance(goal_.point, player.mover().feet())));
            return std::nullopt;
        }
    }
    const RouteStretch& stretch = stretches[stretch_];
    return Command{ticks_in_stretch_++ == 0 ? stretch.keys : stretch.keys.held(), stretch.yaw, stretch.pitch};
}

void Journey::fail(const std::string& why) {
    failure_ = {.line = statement_->line,
                .message =
                    fmt::format("{} {} {}", statement_->verb == Statement::Verb::go_to ? "goto" : "route",
                                statement_->goal.empty() ? point_text(goal_.point) : quote(statement_->goal), why),
                .goal = DBounds{goal_.point, goal_.point}.grown(arrival_radius)};
}
} // namespace amble::detail
