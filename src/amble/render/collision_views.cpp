#include "amble/render/collision_views.hpp"

#include <utility>

#include "amble/model/shape_mesh.hpp"
#include "amble/render/line_figures.hpp"
#include "amble/render/world_frame.hpp"
#include "amble/world/components/character.hpp"
#include "amble/world/components/collider.hpp"
#include "amble/world/components/joint.hpp"
#include "amble/world/systems.hpp"

namespace amble {
namespace {
constexpr Vec4 ground_contact_color{0.1f, 1, 0.2f, 1};
constexpr Vec4 contact_color{1, 0.1f, 0.1f, 1};
constexpr Vec4 body_contact_color{1, 0.9f, 0.05f, 1};
constexpr Vec4 level_color{0, 0.55f, 0.8f, 0.8f};
constexpr Vec4 movable_color{1, 0.35f, 0, 1};
constexpr Vec4 trigger_color{1, 0.05f, 0.9f, 1};
constexpr Vec4 joint_color{0.2f, 1, 0.9f, 1};

/// What tells one shape from another of its kind: its shared data, and its sizes.
struct ShapeIdentity {
    using Result = std::pair<const void*, Vec3>;
    Result operator()(const Sphere& sphere) const { return {nullptr, Vec3{sphere.radius}}; }
    Result operator()(const Capsule& capsule) const { return {nullptr, {capsule.radius, capsule.half_height, 0}}; }
    Result operator()(const ConvexHull& hull) const { return {&polyhedron_of(hull), Vec3{0}}; }
    Result operator()(const Plane& plane) const { return {nullptr, plane.normal}; }
    Result operator()(const TriangleMesh& triangles) const { return {triangles.mesh.get(), Vec3{0}}; }
    Result operator()(const auto& box) const { return {nullptr, box.half_extents}; }
};

void add_contact(Frame& frame, const DVec3& point, const DVec3& normal, const Vec4& color) {
    constexpr double normal_length = 0.4; // Metres.
    add_cross(frame, point, normal_length / 8, color);
    frame.lines.push_back({point, point + normal * normal_length, color, 2, true});
}

void add_contacts(Frame& frame, const World& world) {
    for (const ContactPoint& contact : detail::physics_of(world).simulation().contact_points()) {
        add_contact(frame, contact.position, contact.normal, body_contact_color);
    }
    world.each<Character>([&](const Character& character) {
        const Mover& mover = character.mover();
        for (const MoverContact& contact : mover.contacts())
            add_contact(frame, contact.point, contact.normal, contact_color);
        if (mover.grounded()) {
            add_contact(frame, mover.ground()->contact.point, mover.ground()->contact.normal, ground_contact_color);
        }
    });
}

// A cross at each end, a line between them, a line from each to its object, and the axis of each.
void add_joints(Frame& frame, const World& world) {
    constexpr double axis_length = 0.3; // Metres, each way.
    world.each<Joint>([&](const Joint& joint) {
        const auto ends = joint.placed_frames();
        if (!ends || !joint.attached()) return;
        const std::array objects{&joint.object(), joint.definition().connected.get()};
        for (const int side : {0, 1}) {
            const Pose& end = (*ends)[side];
            const DVec3 axis = end.rotation * DVec3(axis_length, 0, 0);
            add_cross(frame, end.position, axis_length / 4, joint_color);
            frame.lines.push_back({end.position - axis, end.position + axis, joint_color, 3, true});
            if (objects[side] != nullptr)
                frame.lines.push_back({end.position, objects[side]->world_position(), joint_color, 1, true});
        }
        frame.lines.push_back({(*ends)[0].position, (*ends)[1].position, joint_color, 2, true});
    });
}
} // namespace

void CollisionPainter::paint(Frame& frame, const World& world, const CollisionViews& views,
                             const GameObject* left_out) {
    earlier_ = std::exchange(kept_, {});
    if (views.colliders || views.slopes) {
        world.each<Collider>([&](const Collider& collider) {
            if (&collider.body_object() != left_out) add_collider(frame, collider, views);
        });
    }
    earlier_.clear();
    if (views.colliders) add_joints(frame, world);
    if (views.contacts) add_contacts(frame, world);
}

void CollisionPainter::add_collider(Frame& frame, const Collider& collider, const CollisionViews& views) {
    const auto& [shape, pose] = collider.placed();
    const DQuat rotation = std::holds_alternative<Aabb>(shape) ? Pose{}.rotation : pose.rotation;
    const Vec4& color = collider.is_trigger()         ? trigger_color
                        : can_move(collider.object()) ? movable_color
                                                      : level_color;
    const MeshInstance instance{mesh_for(shape), to_affine({pose.position, rotation}), color};
    if (views.colliders) frame.wireframes.push_back(instance);
    if (views.slopes && !collider.is_trigger()) frame.slopes.push_back(instance);
}

const std::shared_ptr<const MeshData>& CollisionPainter::mesh_for(const Shape& shape) {
    const auto [data, sizes] = std::visit(ShapeIdentity{}, shape);
    const ShapeKey key{shape.index(), data, sizes.x, sizes.y, sizes.z};
    kept_.insert(earlier_.extract(key));
    CachedShapeMesh& kept = kept_[key];
    if (!kept.mesh) kept = {shape, shape_mesh(shape)};
    return kept.mesh;
}
} // namespace amble
