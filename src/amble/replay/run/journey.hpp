#pragma once
#include "amble/replay/check.hpp"
#include "amble/replay/format/walk.hpp"
#include "amble/world/play/route.hpp"

namespace amble::detail {
/// A `goto` or a `route` that is under way. It is a value, and the Statement must outlive it.
class Journey {
public:
    /// With `searches`, a route is sought even if it has been recorded.
    Journey(const Statement& statement, const Sandbox& sandbox, bool searches);

    /// Sets the keys and the look of the next tick. Returns false once it has arrived or failed.
    [[nodiscard]] bool steer(const Sandbox& sandbox, Command& command);
    /// Without its tick.
    [[nodiscard]] const std::optional<Failure>& failure() const { return failure_; }

private:
    [[nodiscard]] std::optional<Command> next_on_route(const Character& player);
    [[nodiscard]] std::optional<Command> next_recorded(const Character& player);
    void fail(const std::string& why);

    const Statement* statement_;
    Handle object_;
    RouteGoal goal_;
    bool recorded_;
    Tick ticks_ = 0;
    std::size_t stretch_ = 0;
    Tick ticks_in_stretch_ = 0;
    std::optional<Route> route_;
    int searches_ = 0;
    std::optional<Failure> failure_;
};
} // namespace amble::detail
