#include "amble/world/components/joint.hpp"

#include <algorithm>
#include <vector>

#include "amble/geometry/shapes/placing.hpp"
#include "amble/world/archive.hpp"
#include "amble/world/components/collider.hpp"
#include "amble/world/errors.hpp"
#include "amble/world/systems.hpp"

namespace amble {
namespace {
// A frame's position takes on its object's scale, and its rotation does not.
Pose frame_in_world(const GameObject* object, const Pose& frame) {
    if (object == nullptr) return frame;
    return {object->placement() * frame.position, normalize(object->world_rotation() * frame.rotation)};
}

Pose frame_in_object(const GameObject* object, const Pose& frame) {
    if (object == nullptr) return frame;
    return {inverse(object->placement()) * frame.position,
            normalize(conjugate(object->world_rotation()) * frame.rotation)};
}

// Where the objects put the body that `object` is in. A kinematic body itself may be a step behind.
Pose pose_of_body(const GameObject& object) {
    if (const detail::BodyOwner* owner = detail::BodyOwner::nearest(object)) return owner->body_pose();
    const Pose& offset = object.get<Collider>()->definition().offset;
    return pose_of(object.placement() * to_affine({offset.position, offset.rotation}));
}

std::optional<BodyId> body_at_end(const GameObject* object) {
    return object != nullptr ? detail::Physics::body_of(*object) : std::nullopt;
}

// Lists the numbers of the limits and drives as one field, in which infinities are written as large numbers.
void exchange_constraint(Archive& archive, JointDefinition& constraint) {
    constexpr double endless = 1e15;
    std::vector<float*> members{&constraint.break_force, &constraint.break_torque};
    for (JointLimit& limit : constraint.limits) members.insert(members.end(), {&limit.min, &limit.max});
    for (JointDrive& drive : constraint.drives)
        members.insert(members.end(), {&drive.position_target, &drive.velocity_target, &drive.stiffness, &drive.damping,
                                       &drive.max_force});
    std::vector<double> numbers(members.size());
    std::ranges::transform(members, numbers.begin(),
                           [&](const float* member) { return std::clamp<double>(*member, -endless, endless); });
    archive.numbers("constraint", numbers);
    for (std::size_t i = 0; i < members.size(); ++i) {
        const float infinite = numbers[i] < 0 ? -unlimited : unlimited;
        *members[i] = std::abs(numbers[i]) >= endless ? infinite : static_cast<float>(numbers[i]);
    }
}
} // namespace

Pose joint_frame(const DVec3& position, const DVec3& axis) {
    const DVec3 unit = unit_or_zero(axis);
    if (unit == DVec3(0) || !is_finite(unit)) throw Error("a joint's axis must be finite and not zero");
    // The shortest turn from X. When the axis is opposite to X, any half turn will do.
    const DQuat turn(1 + unit.x, 0, -unit.z, unit.y);
    constexpr double opposite = 1e-7;
    return {position, length(turn) > opposite ? normalize(turn) : DQuat(0, 0, 1, 0)};
}

GameObject* Joint::object_at(int side) const {
    return side == 0 ? &object() : definition_.connected.get();
}

std::optional<std::array<Pose, 2>> Joint::placed_frames() const {
    if (!definition_.connected_frame || (!to_world_ && !definition_.connected)) return std::nullopt;
    return std::array{frame_in_world(&object(), definition_.frame),
                      frame_in_world(object_at(1), *definition_.connected_frame)};
}

void Joint::on_enable() {
    detail::naming(object(), [&] {
        const GameObject* other = object_at(1);
        if (other == &object()) throw std::invalid_argument("a joint cannot connect an object to itself");
        if (other != nullptr && &other->world() != &world())
            throw std::invalid_argument("a joint cannot connect objects of two Worlds");
        validate(definition_.constraint);
        validate(definition_.frame);
        if (!definition_.connected_frame)
            definition_.connected_frame = frame_in_object(other, frame_in_world(&object(), definition_.frame));
        validate(*definition_.connected_frame);
    });
    bind();
}

bool Joint::can_attach() const {
    const GameObject* other = object_at(1);
    if (broken_ || (!to_world_ && (other == nullptr || !other->active()))) return false;
    const std::optional<BodyId> own = body_at_end(&object());
    return !own || own != body_at_end(other);
}

void Joint::bind() {
    Simulation& simulation = detail::physics_of(world()).simulation();
    if (const auto frames = placed_frames(); frames && can_attach()) {
        detail::naming(object(), [&] {
            for (const Pose& frame : *frames) validate(frame);
            std::array<JointEnd, 2> joined;
            for (const int side : {0, 1}) {
                const GameObject* end = object_at(side);
                const Pose& frame = (*frames)[side];
                const std::optional<BodyId> body = body_at_end(end);
                joined[side] = body ? JointEnd{*body, inverse(pose_of_body(*end)) * frame}
                                    : JointEnd{simulation.add_body(frame, {.motion = Motion::fixed}), {}};
                ends_[side] = {joined[side].body, !body};
            }
            if (definition_.measures_connected) std::swap(joined[0], joined[1]);
            id_ = simulation.add_joint(joined[0], joined[1], definition_.constraint);
        });
    }
    // An object with no body can move, or become active, without the simulation knowing.
    follows_objects_ = id_ ? ends_[0].stand_in || (ends_[1].stand_in && !to_world_) : !broken_;
    bound_at_ = simulation.structure_revision();
}

void Joint::unbind() {
    if (!id_) return;
    broken_ = broken();
    Simulation& simulation = detail::physics_of(world()).simulation();
    simulation.remove_joint(*std::exchange(id_, std::nullopt));
    for (const BoundEnd& end : ends_)
        if (end.stand_in) simulation.remove_body(end.body);
}

bool Joint::is_bound_correctly() const {
    return attached() && can_attach() && std::ranges::all_of(std::array{0, 1}, [&](int side) {
               return body_at_end(object_at(side)) ==
                      (ends_[side].stand_in ? std::nullopt : std::optional(ends_[side].body));
           });
}

void Joint::move_stand_ins() const {
    detail::Physics& physics = detail::physics_of(world());
    const auto frames = placed_frames();
    for (const int side : {0, 1})
        if (frames && ends_[side].stand_in && (*frames)[side] != physics.simulation().pose(ends_[side].body))
            detail::naming(object(), [&] { physics.drive(ends_[side].body, (*frames)[side], true); });
}

void Joint::tick() {
    const std::uint64_t revision = detail::physics_of(world()).simulation().structure_revision();
    if (std::exchange(bound_at_, revision) == revision && !follows_objects_) return;
    if (!is_bound_correctly()) {
        unbind();
        bind();
    } else if (follows_objects_) {
        move_stand_ins();
    }
}

void Joint::set_constraint(const JointDefinition& constraint) {
    if (constraint == definition_.constraint) return;
    detail::naming(object(), [&] {
        validate(constraint);
        if (id_) detail::physics_of(world()).simulation().redefine(*id_, constraint);
    });
    definition_.constraint = constraint;
}

bool Joint::attached() const {
    return id_ && detail::physics_of(world()).simulation().report(*id_).attached;
}

bool Joint::broken() const {
    return broken_ || (id_ && detail::physics_of(world()).simulation().report(*id_).broken);
}

void Joint::repair() {
    if (!broken()) return;
    unbind();
    broken_ = false;
    if (enabled()) bind();
}

double Joint::force() const {
    return id_ ? detail::physics_of(world()).simulation().report(*id_).force : 0;
}

double Joint::torque() const {
    return id_ ? detail::physics_of(world()).simulation().report(*id_).torque : 0;
}

void Joint::exchange(Archive& archive) {
    bool is_broken = broken();
    JointDefinition constraint = definition_.constraint;
    std::optional<Pose> other = definition_.connected_frame;
    archive.checked("broken", is_broken);
    exchange_constraint(archive, constraint);
    // The connected frame may have come from where the objects were when the joint was made.
    if (other) {
        archive.field("connected-position", other->position);
        archive.field("connected-rotation", other->rotation);
    }
    if (!archive.restoring()) return;
    set_constraint(constraint);
    if (is_broken == broken() && other == definition_.connected_frame) return;
    if (other) {
        if (other->rotation != definition_.connected_frame.value_or(Pose{}).rotation)
            other->rotation = normalize(other->rotation);
        detail::naming(object(), [&] { validate(*other); });
    }
    unbind();
    broken_ = is_broken;
    definition_.connected_frame = other;
    if (enabled()) bind();
}
} // namespace amble
