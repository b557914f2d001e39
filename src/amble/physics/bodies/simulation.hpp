#pragma once
#include <memory>
#include <span>
#include <vector>

#include "amble/physics/bodies/state.hpp"

namespace amble {
namespace bodies {
struct Scratch;
}

/// Rigid bodies, their colliders, and the collision manager that finds what touches what.
///
/// It is a value: a copy goes on bit for bit as the original does. Const members are safe from many threads. A bad
/// argument, such as an id that names nothing, throws std::invalid_argument and changes nothing.
class Simulation {
public:
    Simulation();
    Simulation(const Simulation& other);
    Simulation& operator=(const Simulation& other);
    ~Simulation();

    /// With everything asleep it does nothing.
    void step(float seconds) {
        if (!state_.awake.empty() || !state_.refitted.empty() || !state_.active.empty() || !state_.moved.empty())
            run_stages(seconds);
        else
            state_.advance_sleep_clock(seconds);
    }

    /// The bodies that the last step moved. Some may have been removed since.
    [[nodiscard]] std::span<const BodyId> moved() const { return state_.moved; }

    [[nodiscard]] bool has(BodyId body) const {
        const auto index = static_cast<bodies::Index>(body);
        return index < state_.bodies.extent() && state_.bodies[index].exists;
    }

    /// What has entered and left since the last call, in an order that depends only on what was done. Removing a
    /// collider makes it leave, so take those events before adding another, which may be given its id.
    [[nodiscard]] std::vector<TouchEvent> take_events() { return std::exchange(state_.events, {}); }
    [[nodiscard]] bool has_events() const { return !state_.events.empty(); }

    /// Whether there is no more than one body that is not fixed.
    [[nodiscard]] bool has_at_most_one_movable_body() const { return state_.movable.size() <= 1; }

    void set_gravity(const DVec3& gravity);

    /// Turns on the corrections that would change the last bits of recordings in which nothing went badly wrong: round
    /// bodies roll straight over seams, bodies are lifted out of seams at once, stacks that sway are stiffened,
    /// and all is solved in an order that no unrelated body can change. Call it before the first step.
    void set_precise_contacts(bool on) { state_.precise_contacts = on; }
    /// The solver's vector width. It changes the speed, and never a result.
    void set_kernel(Kernel kernel) { state_.kernel = kernel; }

    // Bodies.

    BodyId add_body(const Pose& pose, const BodyDefinition& definition = {});
    /// Its colliders go with it, and its joints are detached.
    void remove_body(BodyId body);
    void redefine(BodyId body, const BodyDefinition& definition);

    /// Puts a body somewhere else at once, through nothing on the way.
    void teleport(BodyId body, const Pose& pose);
    /// Has a kinematic body reach `target` in the next step, at the velocity that takes, carrying what rests on it.
    void steer_to(BodyId body, const Pose& target);
    /// Moves a kinematic body at once, through the triggers on the way, without giving its speed to what it touches.
    void slide_to(BodyId body, const DVec3& position);

    /// Spins are in radians a second. A kinematic body keeps them until it is steered.
    void set_velocity(BodyId body, const DVec3& velocity, const DVec3& spin);
    /// These do nothing to a body that is not dynamic. `point` is in the world. Forces last for the next step.
    void apply_impulse(BodyId body, const DVec3& impulse, const DVec3& point);
    void apply_force(BodyId body, const DVec3& force, const DVec3& point);
    void apply_torque(BodyId body, const DVec3& torque);
    void wake(BodyId body);
    /// Has a kinematic `rider` weigh on a dynamic body, as a point mass fixed to it. The two then do not collide.
    void set_ride(BodyId rider, const std::optional<Ride>& ride);

    [[nodiscard]] const Pose& pose(BodyId body) const { return at(body).pose; }
    /// Before the last step, unless it has since been teleported or slid.
    [[nodiscard]] const Pose& last_pose(BodyId body) const { return at(body).last_pose; }
    [[nodiscard]] const DVec3& center_of_mass(BodyId body) const { return at(body).center; }
    [[nodiscard]] DVec3 velocity(BodyId body) const { return at(body).velocity; }
    [[nodiscard]] DVec3 spin(BodyId body) const { return at(body).spin; }
    [[nodiscard]] DVec3 velocity_at(BodyId body, const DVec3& point) const;
    /// Its own, without riders. Infinite unless it is dynamic.
    [[nodiscard]] double mass(BodyId body) const { return 1 / double{at(body).inverse_mass} - at(body).load; }
    [[nodiscard]] bool is_awake(BodyId body) const { return at(body).awake(); }
    [[nodiscard]] const BodyDefinition& definition(BodyId body) const { return at(body).definition; }
    /// An upper bound on how far the last step moved any point of its surface.
    [[nodiscard]] double last_travel(BodyId body) const;
    [[nodiscard]] std::vector<ColliderId> colliders_of(BodyId body) const;
    /// Calls `visitor(ColliderId)` for each of them, without allocating.
    template <class Visitor>
    void visit_colliders(BodyId body, Visitor&& visitor) const {
        state_.visit_colliders(checked(body), [&](bodies::Index index) { visitor(ColliderId{index}); });
    }
    /// Calls `visitor(BodyId)` for each body that it touches or is joined to.
    template <class Visitor>
    void visit_linked(BodyId body, Visitor&& visitor) const {
        state_.visit_linked(checked(body), [&](bodies::Index other) { visitor(BodyId{other}); });
    }
    [[nodiscard]] std::size_t awake_count() const { return state_.awake.size(); }

    // Colliders.

    /// `shape` is placed in the body's space. A dynamic body cannot have a plane or a mesh.
    ColliderId add_collider(BodyId body, const PlacedShape& shape, const ColliderDefinition& definition = {});
    void remove_collider(ColliderId collider);
    /// It goes on touching what it still touches.
    void reshape(ColliderId collider, const PlacedShape& shape);
    void redefine(ColliderId collider, const ColliderDefinition& definition);
    void set_reporting(ColliderId collider, Reporting reporting);

    [[nodiscard]] const PlacedShape& placed(ColliderId collider) const { return at(collider).placed; }
    [[nodiscard]] BodyId body_of(ColliderId collider) const { return BodyId{at(collider).body}; }
    [[nodiscard]] const DBounds& bounds(ColliderId collider) const { return at(collider).bounds; }
    [[nodiscard]] const ColliderDefinition& definition(ColliderId collider) const { return at(collider).definition; }

    // Joints.

    /// The limits and drives measure the first frame from the second. Either body may be of any kind of motion.
    JointId add_joint(const JointEnd& measured, const JointEnd& base, const JointDefinition& definition);
    /// A joint that has broken or lost a body keeps its id until it is removed.
    void remove_joint(JointId joint);
    void redefine(JointId joint, const JointDefinition& definition);
    [[nodiscard]] JointReport report(JointId joint) const;
    /// Changes whenever a body is added or removed, or a joint comes off its bodies.
    [[nodiscard]] std::uint64_t structure_revision() const { return state_.structure_revision; }

    // Queries.

    /// The first collider on the ray. It passes out of a solid that it starts in. Ties go to the lowest id.
    [[nodiscard]] std::optional<ColliderHit> cast_ray(const Ray& ray, const QueryFilter& filter = {}) const;
    [[nodiscard]] std::optional<ColliderHit> cast_sphere(const Ray& ray, float radius,
                                                         const QueryFilter& filter = {}) const;
    /// In order of id.
    [[nodiscard]] std::vector<ColliderId> overlapping(const PlacedShape& shape, const QueryFilter& filter = {}) const;
    /// Calls `visitor(ColliderId)` for each collider whose bounds overlap `region`. It never allocates.
    template <class Visitor>
    void visit_near(const DBounds& region, const QueryFilter& filter, Visitor&& visitor) const {
        for (const bodies::BoundsTree* tree : {&state_.fixed_tree, &state_.movable_tree})
            tree->visit(rounded_out(region), [&](bodies::Index index) {
                const bodies::ColliderState& collider = state_.colliders[index];
                if (filter.passes(collider.definition, BodyId{collider.body}) && collider.bounds.overlaps(region))
                    visitor(ColliderId{index});
            });
    }
    /// Where the bodies that are awake pressed on something in the last step.
    [[nodiscard]] std::vector<ContactPoint> contact_points() const;
    /// Changes whenever a collider that passes the filter moves or changes in `region`, or a fixed one does anywhere.
    [[nodiscard]] std::uint64_t revision(const DBounds& region, const QueryFilter& filter = {}) const;

    /// These ask the processor for what is about to be used, and change nothing.
    void prefetch(BodyId body) const;
    void prefetch(ColliderId collider) const;

    /// Of the poses and velocities of all bodies that are not fixed.
    [[nodiscard]] std::uint64_t hash() const;

private:
    void run_stages(float seconds);
    void body_changed(bodies::Index body);

    [[nodiscard]] const bodies::Body& at(BodyId body) const;
    [[nodiscard]] const bodies::ColliderState& at(ColliderId collider) const;
    /// The id's index, once it is known to name something.
    [[nodiscard]] bodies::Index checked(BodyId body) const;
    [[nodiscard]] bodies::Index checked(ColliderId collider) const;
    [[nodiscard]] bodies::Index checked(JointId joint) const;

    bodies::SimulationState state_;
    std::unique_ptr<bodies::Scratch> scratch_; ///< Made by the first step that needs it, and never copied.
};
} // namespace amble
