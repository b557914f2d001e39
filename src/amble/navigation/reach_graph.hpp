#pragma once
#include <deque>
#include <map>

#include "amble/navigation/cells.hpp"
#include "amble/navigation/trial_mover.hpp"

namespace amble::navigation {
/// An index into ReachGraph::places, in order of discovery. The start is 0.
using PlaceId = std::uint32_t;

/// A move from a place of the ReachGraph.
struct Attempt {
    PlaceId from = 0;
    Move move;
};

/// The first state to come to rest in a cell. Repeating `arrival` gives the same state, bit for bit.
struct Place {
    MoverState state;
    Cell cell;
    Attempt arrival;
};

/// A move that fell out of the level.
struct Exit {
    Attempt attempt;
    Opening opening;

    /// Lower is better: the simplest move, from the place found first, makes the best walk.
    [[nodiscard]] auto rank() const { return std::tuple(attempt.move.leap, attempt.move.gait, attempt.from); }
};

/// A move that left the body inside something.
struct PenetrationFault {
    Attempt attempt;
    DVec3 feet;
    FacetId facet;
};

/// A move that led from one place's state to another's cell.
struct Link {
    PlaceId from;
    PlaceId to;

    auto operator<=>(const Link&) const = default;
};

/// All that a search has learned.
struct ReachGraph {
    std::deque<Place> places;
    CellMap<PlaceId> place_in;
    std::deque<Link> links;
    std::vector<PlaceId> fall_sources; ///< Places from which one can fall out, whether or not that is intended.
    std::map<Cell, Exit> exits;        ///< The best exit in each cube of one body width.
    std::map<Cell, PenetrationFault> penetrations;
    /// The first move that touched each goal, in the order of SearchLevel::goals().
    std::vector<std::optional<Attempt>> goal_attempts;
    std::optional<Attempt> arrival;  ///< The first move that reached the Destination, if there is one.
    std::optional<PlaceId> overflow; ///< The first place at which a machine was left alone since too many had moved.

    [[nodiscard]] std::optional<PlaceId> find(const Cell& cell) const {
        const auto found = place_in.find(cell);
        return found != place_in.end() ? std::optional(found->second) : std::nullopt;
    }
};
} // namespace amble::navigation
