#pragma once
#include <array>
#include <optional>

#include "amble/geometry/shapes/shape.hpp"
#include "amble/physics/bodies/definitions.hpp"
#include "amble/physics/bodies/joint_definition.hpp"
#include "amble/world/game_object.hpp"

namespace amble {
/// Joins its object to another, or to the world. Each end belongs to the nearest Rigidbody or Character at or above
/// its object, or else follows the object itself. The joint is idle while either object is inactive or destroyed, or
/// both are in one body. A bad value throws an Error that names the object.
///
///     door.add<Joint>({.constraint = hinge_joint(0, 1.5f), .frame = joint_frame({-0.5, 0, 0}, {0, 1, 0})});
class Joint : public Component {
public:
    struct Definition {
        JointDefinition constraint = ball_joint();
        Handle connected; ///< The other object; with none, the world.
        Pose frame;       ///< In its own object's space.
        /// In the space of the other object, or of the world. With none, it is where `frame` is when first enabled.
        std::optional<Pose> connected_frame;
        /// Limits and drives measure `frame` from `connected_frame`. This turns that round, as glTF has it.
        bool measures_connected = false;
    };

    explicit Joint(const Definition& definition) : definition_(definition), to_world_(!definition.connected) {}

    /// Once it has been enabled, this has a `connected_frame`.
    [[nodiscard]] const Definition& definition() const { return definition_; }
    /// Changes the limits, drives and breaking loads, and wakes the bodies. It may be called on every tick.
    void set_constraint(const JointDefinition& constraint);

    /// Whether it holds two bodies now.
    [[nodiscard]] bool attached() const;
    /// Whether its breaking force or torque has been exceeded.
    [[nodiscard]] bool broken() const;
    /// Joins the bodies again after it has broken.
    void repair();
    /// Newtons and newton metres: the mean loads in the last tick in which it was awake; 0 unless it is attached.
    [[nodiscard]] double force() const;
    [[nodiscard]] double torque() const;
    /// Where its own frame and the connected one are in the world. Nothing before it is first enabled, and once the
    /// other object is destroyed.
    [[nodiscard]] std::optional<std::array<Pose, 2>> placed_frames() const;

    void on_enable() override;
    void on_disable() override { unbind(); }
    void tick() override;
    void exchange(Archive& archive) override;

private:
    struct BoundEnd {
        BodyId body{};
        bool stand_in = false; ///< Whether the body was made for this joint, since the object has none.
    };

    /// Its own object, or the connected one. Null for the world, and for an object that is destroyed.
    [[nodiscard]] GameObject* object_at(int side) const;
    [[nodiscard]] bool can_attach() const;
    [[nodiscard]] bool is_bound_correctly() const;
    void bind();
    void unbind();
    void move_stand_ins() const;

    Definition definition_;
    bool to_world_;
    bool broken_ = false;
    bool follows_objects_ = false; ///< Whether a stand-in has to follow an object.
    std::optional<JointId> id_;
    std::array<BoundEnd, 2> ends_;
    std::uint64_t bound_at_ = 0; ///< The simulation's structure revision when the bodies were last looked up.
};

/// The frame at `position` whose X, the axis of the named joints, points along `axis`.
/// Throws an Error if the axis has no direction.
[[nodiscard]] Pose joint_frame(const DVec3& position, const DVec3& axis = {1, 0, 0});
} // namespace amble
