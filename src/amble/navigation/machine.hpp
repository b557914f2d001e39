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
        held,    ///< A call sends it out, and it then comes back to its first station by itself.
        latched, ///< A call sends it to another stop, where it stays.
        once,    ///< A call sends it to its last station for good.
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
    double wait = 0;               ///< Seconds for which a held one goes on after its call has ended.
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

/// The machines that are away from rest, in order of id.
struct Arrangement {
    static constexpr std::size_t capacity = 4;
    static constexpr std::size_t usual = 2; ///< Enough for a lift with a door. More are tried only where they help.

    std::array<MachineAt, capacity> displaced;

    [[nodiscard]] bool at_rest() const { return !displaced[0]; }
    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] bool has(MachineId machine) const;
    [[nodiscard]] std::uint64_t hash() const;
    auto operator<=>(const Arrangement&) const = default;
};
} // namespace amble::navigation
