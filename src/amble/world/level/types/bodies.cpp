#include "amble/world/components/rigidbody.hpp"
#include "amble/world/level/types/built_in.hpp"
#include "amble/world/level/types/joint_keys.hpp"
#include "amble/world/level/types/shape_keys.hpp"

namespace amble {
namespace {
struct ColliderKeys {
    ShapeKeys shape;
    Collider::Definition collider;
    bool shaped = false;
};

void read_layers(Fields& fields, std::string_view key, LayerMask& mask, std::string_view help) {
    constexpr std::size_t layer_count = 32;
    const Json& list =
        fields.any(key, R"({"type": "array", "items": {"type": "integer", "minimum": 0, "maximum": 31}})", help);
    if (list.present()) mask = 0;
    for (const Json& layer : list.items()) {
        if (layer.whole() >= layer_count) layer.fail("takes layers from 0 to 31");
        mask |= LayerMask{1} << layer.whole();
    }
}

void describe_collider(Fields& fields, ColliderKeys& keys) {
    Collider::Definition& collider = keys.collider;
    keys.shape.describe(fields);
    DVec3 degrees(0);
    fields.read("offset", collider.offset.position, "Of the shape, from its object");
    fields.read("rotation", degrees, "Of the shape: pitch, yaw and roll in degrees");
    collider.offset.rotation = rotation_from(degrees.y, degrees.x, degrees.z);
    fields.read("trigger", collider.trigger, "A trigger stops nothing, and only makes events");
    fields.read("friction", collider.friction, "For bodies; 0 for ice", not_negative);
    fields.read("restitution", collider.restitution, "1 for a perfect bounce", zero_to_one);
    const auto read_combine = [&](std::string_view key, Combine& rule, std::string_view help) {
        fields.choice(key, rule, {"average", "minimum", "maximum", "multiply", "standard"}, help);
    };
    read_combine("friction-combine", collider.friction_combine,
                 "How a pair's is found; standard is the geometric mean");
    read_combine("restitution-combine", collider.restitution_combine, "How a pair's is found; standard is the greater");
    fields.read("density", collider.density, "Kilograms a cubic metre", above_zero);
    fields.read("slipperiness", collider.slipperiness,
                "The share of its grip that a character loses here; 0.97 for ice", zero_to_one);
    DVec3 belt = collider.surface_velocity;
    fields.read("conveyor", belt, "The velocity of its surface, in metres a second along its own axes", {-100, 100});
    collider.surface_velocity = belt;
    read_layers(fields, "layers", collider.layers, "The layers that it is on; [0] if left out. Characters are on 1");
    read_layers(fields, "collides-with", collider.collides_with, "The layers that it meets; all if left out");
    for (const char* key : {"shape", "size", "offset", "rotation"}) keys.shaped = keys.shaped || fields.has(key);
}

Fitting prepare_collider(const ColliderKeys& keys, Site& site) {
    Collider::Definition collider = keys.collider;
    if (!keys.shaped) {
        site.set_surface(collider);
        return {};
    }
    collider.shape = keys.shape.shape();
    if (!collider.trigger) site.replace_collision();
    return [collider](GameObject& object) { object.add<Collider>(collider); };
}

void describe_rigidbody(Fields& fields, Rigidbody::Definition& body) {
    fields.choice("motion", body.motion, {"static", "kinematic", "dynamic"},
                  "A kinematic body goes where it is put, and pushes others");
    fields.read("mass", body.mass, "Kilograms; from the colliders' volume if left out", above_zero);
    fields.read("friction", body.friction, "Replaces its colliders'", not_negative);
    fields.read("restitution", body.restitution, "Replaces its colliders'", zero_to_one);
    fields.read("gravity-scale", body.gravity_scale, "0 to float");
    fields.read("linear-damping", body.linear_damping, "The share of its velocity that it loses in a second",
                not_negative);
    fields.read("angular-damping", body.angular_damping, "The same, of its spin", not_negative);
    fields.read("rolling-resistance", body.rolling_resistance, "With none, a ball never comes to rest", not_negative);
    fields.read("lock-x", body.locked_rotation.x, "Keeps it from turning about the world's X");
    fields.read("lock-y", body.locked_rotation.y, "The same, about Y");
    fields.read("lock-z", body.locked_rotation.z, "The same, about Z");
    fields.read("can-sleep", body.can_sleep, "Whether it stops being simulated while it rests");
    fields.read("center-of-mass", body.center_of_mass, "In its own space; from its colliders if left out",
                Range{-1e5, 1e5});
    fields.read("inertia", body.inertia, "Its moments about its own axes, in kilogram square metres", above_zero);
    fields.read("velocity", body.initial_velocity, "At the start, in metres a second along its own axes", {-500, 500});
    DVec3 degrees(0);
    fields.read("spin", degrees, "At the start, in degrees a second about its own axes", {-5000, 5000});
    body.initial_spin = glm::radians(degrees);
}

Fitting prepare_rigidbody(const Rigidbody::Definition& body, Site& site) {
    if (body.motion == Motion::dynamic) site.require_convex_collision();
    return [body](GameObject& object) { object.add<Rigidbody>(body); };
}
} // namespace

void add_body_types(ComponentTypes& types) {
    types.add_prepared<ColliderKeys>(
        "collider", "A shape that collides in place of its meshes; with no shape, the surface of its meshes",
        describe_collider, prepare_collider);
    types.add_prepared<Rigidbody::Definition>("rigidbody", "Makes one body of its colliders and its descendants'",
                                              describe_rigidbody, prepare_rigidbody);
    add_joint_type(types);
}
} // namespace amble
