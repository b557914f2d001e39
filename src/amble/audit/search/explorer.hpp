#pragma once
#include "amble/audit/search/move_targets.hpp"
#include "amble/audit/search/reach_graph.hpp"
#include "amble/geometry/random.hpp"

namespace amble::search {
/// What one Explorer saw, for the archive.
struct Sightings {
    std::vector<Place> places; ///< In cells that the archive did not have.
    std::vector<Link> links;
    std::vector<PlaceId> brinks;
    std::vector<Exit> exits;
    std::vector<Breach> breaches;
    std::vector<std::size_t> goals;
    Work work = 0;
};

/// Tries moves from the archive's places. It only reads the archive, so many can work at once, and what it sees
/// depends on nothing but the archive and its seed.
class Explorer {
public:
    Explorer(const StaticLevel& level, const Cells& cells, const ReachGraph& graph, std::uint64_t seed);

    /// Steps into the cells around, and crouches and jumps wherever that is blocked or drops.
    void spread(PlaceId from);
    /// Tries for `aim` from those of `sources` that have the best chance.
    void try_for(const MoveTarget& aim, std::span<const PlaceId> sources);
    /// Tries a few moves at random, for what no rule foresees.
    void wander(PlaceId from);

    [[nodiscard]] Sightings finish();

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

    const StaticLevel& level_;
    const MoverSettings& body_;
    const Cells& cells_;
    const ReachGraph& graph_;
    Random random_;
    TrialMover probe_;
    Sightings seen_;
};

/// How far a jump in that gait can carry the body to feet that are `rise` higher; negative if they are too high.
[[nodiscard]] double jump_range(const MoverSettings& body, Gait gait, double rise);
} // namespace amble::search
