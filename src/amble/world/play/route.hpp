#pragma once
#include <memory>
#include <optional>
#include <vector>

#include "amble/geometry/bounds.hpp"
#include "amble/geometry/shapes/shape.hpp"
#include "amble/world/command.hpp"
#include "amble/world/game_object.hpp"

// Ways through a level, made of moves that the real mover has made with a Character's own settings. Costs are in units
// of work, about one for each triangle looked at, so a search gives the same result on any machine.
// A search reads the World, which must outlive it and its Route, and changes nothing. docs/routes.md is the manual.
namespace amble {
class Character;
namespace navigation {
class RouteFollower;
}
namespace detail {
class WorldLevel;
}

/// Where a route is to end.
struct RouteGoal {
    /// The feet arrive within 0.25 m of the point horizontally, and 0.5 m vertically.
    RouteGoal(const DVec3& feet) : point(feet) {}
    /// The body arrives by touching the object's mark or trigger, or else by coming up to its solids. An object with
    /// none of those, and a Character, count as a point.
    RouteGoal(const GameObject& object);

    [[nodiscard]] bool is_reached_by(const Character& character) const;

    DVec3 point;
    std::optional<PlacedShape> volume;
};

/// The result of a search, and a place in following it. It is a value: a copy goes on as the original does.
class Route {
public:
    /// If not, the way leads to the nearest place.
    [[nodiscard]] bool found() const { return found_; }
    /// Whether the search ran out of budget, so that there may be a way after all.
    [[nodiscard]] bool gave_up() const { return gave_up_; }
    /// The feet at the start and after each leg.
    [[nodiscard]] const std::vector<DVec3>& path() const { return path_; }

    /// The Command for the Character's next tick. Nothing at the end of the way, and if something has put it off the
    /// way.
    [[nodiscard]] std::optional<Command> next(const Character& character);

private:
    friend class RouteSearch;

    bool found_ = false;
    bool gave_up_ = false;
    std::vector<DVec3> path_;
    std::shared_ptr<const detail::WorldLevel> level_;
    std::shared_ptr<navigation::RouteFollower> follower_; ///< Copied before a change, if it is shared.
};

/// A search that can be spread over frames. The level must not change much in the meantime.
class RouteSearch {
public:
    static constexpr std::uint64_t default_budget = 400'000'000; ///< About ten seconds.

    RouteSearch(const Character& from, const RouteGoal& to, std::uint64_t budget = default_budget);
    RouteSearch(RouteSearch&&) noexcept;
    RouteSearch& operator=(RouteSearch&&) noexcept;
    ~RouteSearch();

    /// Goes on for about that much work, and returns the Route once the search has ended.
    [[nodiscard]] std::optional<Route> advance(std::uint64_t work);

private:
    struct RouteQuery;
    std::unique_ptr<RouteQuery> query_;
};

[[nodiscard]] Route find_route(const Character& from, const RouteGoal& to,
                               std::uint64_t budget = RouteSearch::default_budget);

/// Finds all the ground that a Character can reach, nearest first. It can be spread over frames likewise.
class ReachSearch {
public:
    explicit ReachSearch(const Character& from);
    ReachSearch(ReachSearch&&) noexcept;
    ReachSearch& operator=(ReachSearch&&) noexcept;
    ~ReachSearch();

    /// Goes on for about that much work. Returns true once it has no moves left to try.
    bool advance(std::uint64_t work);
    /// Horizontal rectangles that together cover where the feet have come to rest so far.
    [[nodiscard]] std::vector<DBounds> ground() const;

private:
    struct ReachQuery;
    std::unique_ptr<ReachQuery> query_;
};
} // namespace amble
