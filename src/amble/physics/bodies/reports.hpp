#pragma once
#include "amble/geometry/shapes/collision.hpp"
#include "amble/physics/bodies/definitions.hpp"

// What a Simulation reports about its colliders and joints, and how a query chooses among them.
namespace amble {
/// Two colliders have begun to touch, or have ceased to.
struct TouchEvent {
    bool entered;
    ColliderId a;
    ColliderId b;
    // These are zero on leaving.
    DVec3 point{0};
    DVec3 normal{0};    ///< From b towards a.
    double speed = 0;   ///< At which they were closing along the normal, in metres a second.
    double impulse = 0; ///< With which they pushed each other apart in this step, in newton seconds.
};

struct QueryFilter {
    LayerMask layers = all_layers;
    bool triggers = false; ///< Whether triggers are found too.
    std::optional<BodyId> ignored;
    /// If set, a collider is found only if it collides with one of these layers.
    std::optional<LayerMask> as_layers;

    [[nodiscard]] bool passes(const ColliderDefinition& collider, BodyId body) const {
        return (collider.layers & layers) != 0 && (triggers || !collider.trigger) && ignored != body &&
               (!as_layers || (collider.collides_with & *as_layers) != 0);
    }
};

/// A character's weight on a dynamic body.
struct Ride {
    BodyId ground;
    double mass; ///< Kilograms.
    DVec3 point; ///< In the world.
};

/// One of a joint's two bodies.
struct JointEnd {
    BodyId body;
    Pose frame; ///< In that body's space.
};

struct JointReport {
    bool attached; ///< False once it has broken, or one of its bodies has been removed.
    bool broken;
    double force;  ///< Newtons: the mean over the last step in which it was awake.
    double torque; ///< Newton metres, about the measured frame.
};

/// Where two bodies press on each other.
struct ContactPoint {
    DVec3 position;
    DVec3 normal;
};

struct ColliderHit : ShapeHit {
    ColliderId collider;
};
} // namespace amble
