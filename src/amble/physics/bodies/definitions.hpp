#pragma once
#include <cstdint>
#include <optional>

#include "amble/geometry/transform.hpp"
#include "amble/geometry/vector.hpp"

// The plain data that describes rigid bodies and their colliders.
namespace amble {
/// An id is given out again once its body or collider has been removed.
enum class BodyId : std::uint32_t {};
enum class ColliderId : std::uint32_t {};

/// A bit for each of 32 layers.
using LayerMask = std::uint32_t;
constexpr LayerMask all_layers = ~LayerMask{0};

enum class Motion : std::uint8_t {
    fixed,     ///< Static: it costs nothing while it stays put, and carries nothing along if it is moved.
    kinematic, ///< Goes where it is told, and pushes dynamic bodies aside.
    dynamic,   ///< Moved by gravity, forces and contacts.
};

/// How two colliders' frictions, or restitutions, make the pair's. Where they differ, the earlier one here is used.
enum class Combine : std::uint8_t {
    average,
    minimum,
    maximum,
    multiply,
    standard, ///< The geometric mean of frictions, and the greater of restitutions.
};

struct BodyDefinition {
    Motion motion = Motion::dynamic;
    std::optional<double> mass; ///< Kilograms. With none, the colliders' volumes and densities decide.
    float gravity_scale = 1;
    float linear_damping = 0;      ///< The rate, a second, at which its velocity dies away.
    float angular_damping = 0.05f; ///< The same for its spin.
    /// The share of its load with which a sphere or a capsule resists rolling. With none, a ball never comes to rest.
    float rolling_resistance = 0.02f;
    glm::bvec3 locked_rotation{false}; ///< About the world's axes. An Aabb collider locks all three.
    bool can_sleep = true;
    std::optional<DVec3> center_of_mass; ///< In its own space. With none, the colliders decide.
    /// The principal moments in kilogram square metres; one may be infinite. With none, the colliders decide.
    std::optional<DVec3> inertia;
    DQuat inertia_rotation{1, 0, 0, 0}; ///< Takes the principal axes to its own space.

    bool operator==(const BodyDefinition&) const = default;
};

struct ColliderDefinition {
    float friction = 0.6f;                ///< See Combine for how a pair's is found.
    float restitution = 0;                ///< From 0 to 1.
    float density = 200;                  ///< Kilograms a cubic metre; the default is that of a loaded crate.
    LayerMask layers = 1;                 ///< The layers that it is on.
    LayerMask collides_with = all_layers; ///< Two colliders meet only if each is on a layer that the other names here.
    bool trigger = false;                 ///< A trigger stops nothing and weighs nothing.
    /// Metres, up to 0.01. Dynamic bodies stop this far from it, but one that is already nearer is not pushed back.
    float standoff = 0;
    Vec3 surface_velocity{0}; ///< Of a conveyor belt, in metres a second along the collider's own axes.
    Combine friction_combine = Combine::standard;
    Combine restitution_combine = Combine::standard;

    bool operator==(const ColliderDefinition&) const = default;
};

/// These throw std::invalid_argument, naming the field, for a value that is out of range or not finite.
void validate(const BodyDefinition& definition);
void validate(const ColliderDefinition& definition);

/// Which of a collider's touches make events. A pair makes them if either collider asks, and never if both are fixed.
enum class Reporting : std::uint8_t {
    never,
    but_for_the_level, ///< All but those with fixed triangle meshes, which cost most to watch.
    always,
};
} // namespace amble
