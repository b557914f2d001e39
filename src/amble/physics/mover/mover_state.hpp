#pragma once
#include <optional>

#include "amble/geometry/facets/facet.hpp"

namespace amble {
/// Something that the body touched.
struct MoverContact {
    DVec3 point;
    DVec3 normal; ///< Unit length, towards the body.
    FacetId facet;

    bool operator==(const MoverContact&) const = default;
};

enum class Support {
    walkable, ///< Ground that is no steeper than the limit where the body touches it.
    step,     ///< The edge of a step that the body is rolling over.
    wedge,    ///< Steep faces that oppose each other.
};

/// What holds a body up.
struct Ground {
    MoverContact contact;
    DVec3 surface_normal; ///< Of the surface itself: on a step's edge, the tread's. In a wedge, the crease's.
    double level;         ///< The height from which the next step is measured.
    Support support;

    bool operator==(const Ground&) const = default;
};

/// Everything that a Mover's next tick depends on. Copy it to save, and set it to restore.
struct MoverState {
    DVec3 feet{0};     ///< The body's lowest point.
    DVec3 velocity{0}; ///< On the ground, the last tick's horizontal move, in metres a second.
    DVec3 stride{0}; ///< On the ground, the velocity before walls clip it, so a wall costs no speed once it is passed.
    std::optional<Ground> ground;
    bool crouched = false;
    bool flying = false;
    int jump_buffer = 0; ///< Ticks for which a jump pressed in the air still counts.
    int ledge_grace = 0; ///< Ticks for which a body that walked off a ledge can still jump.
};

/// What a character is asked to do for one tick.
struct MoveIntent {
    DVec3 direction{0}; ///< In world space, cut to length 1. Its y counts only when flying, climbing or swimming.
    bool sprint = false;
    bool crouch = false;
    bool jump = false;  ///< A press, not a held key.
    bool climb = false; ///< Go along `direction` with no gravity, as on a ladder.
    double grip = 1;    ///< Scales acceleration and braking on the ground: near 0 for ice.
    DVec3 slide{0};     ///< A horizontal velocity that is added on the ground, as by a conveyor belt.
    /// Metres of water above the feet. Once that is 0.6 of the body's height, it swims along `direction`.
    double water_depth = 0;
};
} // namespace amble
