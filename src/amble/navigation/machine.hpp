#pragma once
#include <array>
#include <vector>

#include "amble/geometry/facets/facet.hpp"
#include "amble/geometry/shapes/shape.hpp"

// Lifts, doors and loose bodies, as the search knows them: each stands still at one of a few stations.
namespace amble::navigation {
/// A shape in the level.
struct LevelVolume {
    explicit LevelVolume(PlacedShape placed, std::uint32_t owner = 0);

    PlacedShape shape;
    DBounds bounds;
    std::uint32_t id; ///< For a machine's solid, its collider. Otherwise it is for whoever made the level.

    [[nodiscard]] bool touches(const UprightCapsule& body) const;
};

using MachineId = std::uint16_t;
using StationId = std::uint16_t;
constexpr MachineId no_machine = 0xFFFF;

struct Machine {
    enum class Drive {
        running, ///< It goes through its stations by itself.
        held,    ///< It goes to its last station while it is called, and then back to its first.
        latched, ///< A call sends it to another stop, where it stays.
        loose,   ///< Bodies that a character can push aside. They are at station 0, and gone at station 1.
    };
    struct Station {
        std::vector<LevelVolume> solids;   ///< In the same order at every station.
        std::vector<LevelVolume> triggers; ///< From which it is called.
        DBounds bounds;                    ///< Of the solids.
        bool stop = true;                  ///< If not, it only passes through, and nobody boards there.
    };

    Drive drive = Drive::running;
    std::vector<Station> stations; ///< In the order in which it passes them.
    StationId rest = 0;            ///< Where it is unless an Arrangement says otherwise.
    bool circuit = false;          ///< Whether the first station follows the last.
    bool needs_use = false;        ///< Whether a call takes the `use` key.
    bool aimed_at = false;         ///< Whether it is called by aiming at it or standing on it, and has no trigger.
    double seconds = 0;            ///< To go through all of its stations once, with one wait.
    DBounds bounds;                ///< Of all its stations. SearchLevel fills in this and the rest.
    DBounds approach;              ///< Where one may have to go between its trigger and it.
    bool remote = false;           ///< Whether its trigger is not beside it.
    DBounds zone;                  ///< Outside this, the search forgets that it has left its rest.
};

struct MachineAt {
    MachineId machine = no_machine;
    StationId station = 0;

    explicit operator bool() const { return machine != no_machine; }
    auto operator<=>(const MachineAt&) const = default;
};

/// The machines that are away from rest, in order of id. Two are enough for a lift with a door, and keep the search
/// small.
struct Arrangement {
    std::array<MachineAt, 2> displaced;

    [[nodiscard]] bool at_rest() const { return !displaced[0]; }
    [[nodiscard]] std::uint64_t bits() const;
    auto operator<=>(const Arrangement&) const = default;
};
} // namespace amble::navigation
