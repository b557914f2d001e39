#pragma once
#include <span>
#include <vector>

#include "amble/physics/bodies/simulation.hpp"
#include "amble/physics/mover/mover.hpp"

// Carries and pushes characters through a step of the bodies. docs/moving.md explains the method.
namespace amble::detail {
struct Passenger {
    Mover* mover;
    QueryFilter filter;                ///< Chooses what stops it.
    std::optional<BodyId> capsule;     ///< Its kinematic body, which is moved to where the mover ends.
    std::optional<ColliderId> carrier; ///< What it stands on, or climbs.
    DVec3 drift{0};                    ///< With no carrier, how far the frame that it flies in moves in this step.
    bool pressed = false;              ///< In and out: whether something still overlaps it, which forces an update.

    // The results.
    DVec3 from{0};
    bool moved = false;                  ///< Whether it was processed. If not, the fields below are unchanged.
    std::size_t first_contact = 0;       ///< The mover's contacts from here on are those of this step.
    std::optional<MoverContact> crusher; ///< Set if something unyielding left it no room.
};

struct PassengerStep {
    double seconds; ///< That the step took. With 0, nothing has travelled, and only `jumped` is dealt with.
    std::span<const ColliderId> jumped; ///< Those that have appeared, been reshaped or been teleported; sorted.
};

/// A loose body that is in a character, with no room for it anywhere near.
struct Jam {
    BodyId body;
    std::size_t passenger;
    MoverContact contact;
};

struct PassengerOutcome {
    std::vector<BodyId> evicted; ///< The loose bodies that were moved out of characters.
    std::vector<Jam> jams;
};

/// Afterwards no passenger has crossed a surface, and none is inside anything unless it has a crusher or a Jam.
PassengerOutcome move_passengers(Simulation& simulation, std::span<Passenger> passengers, const PassengerStep& step);
} // namespace amble::detail
