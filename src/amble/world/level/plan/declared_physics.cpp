#include "amble/world/level/plan/declared_physics.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <stdexcept>

#include <fmt/format.h>

#include "amble/geometry/shapes/placing.hpp"
#include "amble/support/text.hpp"
#include "amble/world/components/joint.hpp"
#include "amble/world/components/rigidbody.hpp"
#include "amble/world/level/plan/declared_shapes.hpp"

namespace amble::planning {
namespace {
constexpr SwitchCondition with_gltf_physics{.gltf_physics = true};

bool share_a_name(std::span<const std::string> some, std::span<const std::string> sorted) {
    return std::ranges::any_of(some, [&](const std::string& name) { return std::ranges::binary_search(sorted, name); });
}

bool accepts(const declared::CollisionFilter& filter, const declared::CollisionFilter& other) {
    return (!filter.exclusive || share_a_name(other.systems, filter.accepted)) &&
           !share_a_name(other.systems, filter.refused);
}

// Gives each distinct collision filter of a level a layer, from the last one down. Characters and whatever else is on
// the first two layers know nothing of systems, and meet every filter.
class FilterLayers {
public:
    static constexpr std::size_t most_filters = 30;

    explicit FilterLayers(const Plan& plan) {
        std::set<const declared::CollisionFilter*> seen{nullptr};
        for (const ModelCopy& copy : plan.copies)
            for (const declared::NodePhysics& physics : copy.model->physics)
                for (const declared::Volume& volume : physics.volumes)
                    if (seen.insert(volume.filter.get()).second) add(*volume.filter);
    }

    // Returns false if there was no layer left for the filter.
    bool apply(const declared::CollisionFilter* given, Collider::Definition& collider) const {
        if (filters_.size() == 1) return true;
        const auto found = given == nullptr ? filters_.begin() : std::ranges::find(filters_, *given);
        const auto own = found == filters_.end() ? filters_.begin() : found;
        collider.layers = layer_of(own - filters_.begin());
        for (auto other = filters_.begin(); other != filters_.end(); ++other)
            if (!accepts(*own, *other)) collider.collides_with &= ~layer_of(other - filters_.begin());
        return found != filters_.end();
    }

private:
    static LayerMask layer_of(std::ptrdiff_t number) { return LayerMask{1} << (31 - number); }

    void add(const declared::CollisionFilter& filter) {
        if (filters_.size() < most_filters && std::ranges::count(filters_, filter) == 0) filters_.push_back(filter);
    }

    std::vector<declared::CollisionFilter> filters_{1}; ///< The first stands for none.
};

// `frame` has only a turn, a move and one scale, unless the file sheared the node.
double scale_of(const Affine& frame) {
    return length(frame.linear[0]);
}

Rigidbody::Definition body_for(const declared::BodyMotion& motion, const Affine& frame) {
    const DQuat turn = pose_of(frame).rotation;
    Rigidbody::Definition body{.motion = motion.kinematic ? Motion::kinematic : Motion::dynamic,
                               .mass = motion.mass,
                               .gravity_scale = static_cast<float>(motion.gravity_factor),
                               .angular_damping = 0,
                               .inertia_rotation = turn * motion.inertia_axes,
                               .initial_velocity = frame.linear * motion.velocity,
                               .initial_spin = turn * motion.spin};
    if (motion.center_of_mass) body.center_of_mass = frame * *motion.center_of_mass;
    if (motion.inertia) body.inertia = *motion.inertia * (scale_of(frame) * scale_of(frame));
    if (motion.mass != declared::unlimited) return body;
    // Nothing can move a body of infinite mass, but if it has moments of inertia it can still be turned.
    constexpr double immovable_mass = 1e9;
    body.mass = immovable_mass;
    body.gravity_scale = 0;
    if (!motion.inertia) body.motion = Motion::kinematic;
    return body;
}

class DeclaredPlanner {
public:
    DeclaredPlanner(Loader& loader, Plan& plan)
        : loader_(loader), plan_(plan), layers_(plan), placements_(plan.placements()) {}

    void add(const ModelCopy& copy, const declared::NodePhysics& physics) {
        const std::optional<std::size_t> place = copy.place_of(physics.node);
        if (!place) return;
        PlannedObject& object = plan_.objects[*place];
        const auto warn = [&](const std::string& warning) {
            loader_.warn(*copy.source.file, "object " + quote(object.name) + ": " + warning);
        };
        if (determinant(placements_[*place].linear) == 0 && !object.stretches)
            return warn("its physics was left out, as its scale is zero");

        std::vector<PlannedComponent> made;
        const auto owns_a_body = [](const PlannedComponent& other) {
            return other.type == "rigidbody" || other.type == "character";
        };
        if (physics.motion && std::ranges::none_of(object.components, owns_a_body)) {
            const auto fit = [body = body_for(*physics.motion, physics.frame)](GameObject& on) {
                on.add<Rigidbody>(body);
            };
            made.push_back({"motion", copy.source, {}, fit, with_gltf_physics});
        }
        for (const declared::Volume& volume : physics.volumes) {
            if (object.barred && !volume.trigger) continue;
            try {
                const auto fit = [collider = collider_for(volume, physics.frame, object, warn)](GameObject& on) {
                    on.add<Collider>(collider);
                };
                made.push_back({"collision", copy.source, {}, fit, with_gltf_physics});
            } catch (const std::invalid_argument& error) {
                warn(std::string("its shape was left out: ") + error.what());
            }
        }
        // First, so that the object's other components find them there.
        object.components.insert(object.components.begin(), made.begin(), made.end());
    }

private:
    Collider::Definition collider_for(const declared::Volume& volume, const Affine& frame, const PlannedObject& object,
                                      const std::function<void(const std::string&)>& warn) {
        const bool solid = volume.trigger || object.convex || object.in_declared_body;
        if (solid && volume.geometry->kind == declared::Geometry::Kind::triangles)
            warn("its triangles collide as their convex hull, since a dynamic body or a trigger needs an inside");
        auto known = shapes_.find({volume.geometry.get(), solid});
        if (known == shapes_.end() || known->second.first != frame.linear)
            known = shapes_
                        .insert_or_assign(
                            {volume.geometry.get(), solid},
                            std::pair(frame.linear, place(shape_for(*volume.geometry, solid), {frame.linear}).shape))
                        .first;

        // What the level says of the surface beats the model.
        Collider::Definition collider = object.surface ? *object.surface : Collider::Definition{};
        collider.shape = known->second.second;
        collider.offset = pose_of(frame);
        collider.trigger = volume.trigger || (collider.trigger && has_volume(collider.shape));
        if (object.surface) return collider;
        if (volume.material) {
            collider.friction = static_cast<float>(volume.material->friction);
            collider.restitution = static_cast<float>(volume.material->restitution);
            collider.friction_combine = static_cast<Combine>(volume.material->friction_combine);
            collider.restitution_combine = static_cast<Combine>(volume.material->restitution_combine);
        }
        if (!layers_.apply(volume.filter.get(), collider))
            warn(fmt::format("its collision filter was left out, as a level may have only {} distinct ones",
                             FilterLayers::most_filters - 1));
        return collider;
    }

    Loader& loader_;
    Plan& plan_;
    FilterLayers layers_;
    std::vector<Affine> placements_;
    /// Each with the matrix that is worked into it. It is only searched, so its order does not matter.
    std::map<std::pair<const declared::Geometry*, bool>, std::pair<DMat3, Shape>> shapes_;
};

// A number too large for a float stands for no limit.
float narrowed_bound(double value) {
    return std::abs(value) < 1e30 ? static_cast<float>(value) : std::copysign(unlimited, value < 0 ? -1.0f : 1.0f);
}

JointDefinition constraint_for(const declared::NodePhysics& physics) {
    JointDefinition joint{.collide = physics.joined_bodies_collide};
    const auto freedom = [](bool angular) { return angular ? Freedom::angular : Freedom::linear; };
    const auto measure = [&](bool angular, double value) {
        return narrowed_bound(angular ? value : value * scale_of(physics.frame));
    };
    for (const declared::AxisLimit& limit : physics.joint->limits) {
        JointLimit& made = joint.limits.emplace_back(JointLimit{
            freedom(limit.angular), limit.axes, measure(limit.angular, limit.min), measure(limit.angular, limit.max)});
        if (limit.stiffness != declared::unlimited) made.stiffness = static_cast<float>(limit.stiffness);
        made.damping = static_cast<float>(limit.damping);
    }
    for (const declared::AxisDrive& drive : physics.joint->drives)
        joint.drives.push_back({freedom(drive.angular), drive.axis, measure(drive.angular, drive.position),
                                measure(drive.angular, drive.velocity), static_cast<float>(drive.stiffness),
                                static_cast<float>(drive.damping), narrowed_bound(drive.max_force), drive.accelerates});
    return joint;
}
} // namespace

void plan_declared_physics(Loader& loader, Plan& plan) {
    if (std::ranges::all_of(plan.copies, [](const ModelCopy& copy) { return copy.model->physics.empty(); })) return;
    DeclaredPlanner planner(loader, plan);
    for (const ModelCopy& copy : plan.copies)
        for (const declared::NodePhysics& physics : copy.model->physics) planner.add(copy, physics);
}

void add_declared_joints(const Plan& plan, std::span<GameObject* const> objects) {
    for (const ModelCopy& copy : plan.copies) {
        for (const declared::NodePhysics& physics : copy.model->physics) {
            const std::optional<std::size_t> own = copy.place_of(physics.node),
                                             other = copy.place_of(physics.connected_node);
            if (!physics.joint || !own || !other) continue;
            try {
                objects[*own]->add<Joint>({.constraint = constraint_for(physics),
                                           .connected = *objects[*other],
                                           .frame = pose_of(physics.frame),
                                           .connected_frame = pose_of(physics.connected_frame),
                                           .measures_connected = true});
            } catch (const std::exception& error) {
                throw component_error(plan.objects[*own], {"joint", copy.source}, error);
            }
        }
    }
}
} // namespace amble::planning
