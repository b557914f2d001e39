#pragma once
#include "amble/geometry/random.hpp"
#include "amble/navigation/move_targets.hpp"
#include "amble/navigation/reach_graph.hpp"

namespace amble::navigation {
/// One Explorer's results, to be added to the ReachGraph.
struct ExplorerResult {
    std::vector<Place> places;                      ///< In cells that the ReachGraph did not have.
    std::vector<std::pair<Attempt, PlaceId>> links; ///< To those that it had.
    std::vector<PlaceId> fall_sources;
    std::vector<Exit> exits;
    std::vector<PenetrationFault> penetrations;
    std::vector<std::pair<std::size_t, Attempt>> goals;
    std::optional<Attempt> arrival;
    std::optional<PlaceId> overflow;
    Work work = 0;
};

/// Tries moves from the ReachGraph's places. It only reads the graph, so many can run at once, and its results depend
/// only on the graph and its seed.
class Explorer {
public:
    Explorer(const SearchLevel& level, const Cells& cells, const ReachGraph& graph, std::uint64_t seed,
             const Destination* destination);

    /// Steps into the neighbouring cells. Crouches and jumps where a step is blocked, and jumps where the ground drops.
    void spread(PlaceId from);
    /// Tries to reach `aim` from those of `sources` that have the best chance.
    void try_for(const MoveTarget& aim, std::span<const PlaceId> sources);
    /// Tries to jump to the destination from those of `sources` that are in range.
    void try_for_destination(std::span<const PlaceId> sources);
    /// Calls, waits for and rides the machines nearby; see operations_from(). From a `repeat`, it leaves
    /// those that are at rest to the place that it repeats.
    void operate(PlaceId from, bool passing, bool repeat);
    /// Calls one more machine, from a place at which the usual number are already away from rest.
    void combine(PlaceId from);
    /// Tries a few moves at random, to find routes that the other two methods miss.
    void wander(PlaceId from);

    [[nodiscard]] ExplorerResult finish();

private:
    Outcome attempt(PlaceId from, const Move& move);
    void note_rest(const Attempt& attempt, const Outcome& outcome);
    void note_fall(const Attempt& attempt);
    bool has_broad_footing();
    void try_ledge(const MoveTarget& aim, PlaceId from);
    [[nodiscard]] bool has_come_to(const MoveTarget& aim) const;
    void try_drop(const MoveTarget& aim, PlaceId from);
    void try_gap(const MoveTarget& aim, PlaceId from);
    [[nodiscard]] const DVec3& feet_of(PlaceId place) const { return graph_.places[place].state.feet; }

    const SearchLevel& level_;
    const MoverSettings& body_;
    const Cells& cells_;
    const ReachGraph& graph_;
    const Destination* destination_;
    Random random_;
    TrialMover trial_;
    ExplorerResult seen_;
};

/// The horizontal range of a jump in that gait that lands `rise` higher; negative if that is too high.
[[nodiscard]] double jump_range(const MoverSettings& body, Gait gait, double rise);
} // namespace amble::navigation
