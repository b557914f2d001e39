#pragma once
#include "amble/physics/bodies/reports.hpp"
#include "amble/physics/mover/mover.hpp"
#include "amble/world/collision/physics.hpp"
#include "amble/world/components/collider.hpp"

namespace amble::detail {
/// The Collider that a Character puts on its object. It shows the Mover to the simulation as a kinematic capsule, and
/// the simulation to the Mover as Obstacles.
class CharacterBody final : public Collider, public BodyOwner, public Obstacles, public StepListener {
public:
    /// `after_step` is called whenever bodies have moved.
    explicit CharacterBody(std::function<void()> after_step);

    using BodyOwner::physics;
    void after_bodies_moved() override { after_step_(); }

    void gather(const Region& region, FacetSink& sink) const override;
    [[nodiscard]] std::uint64_t revision(const DBounds& box) const override;

    /// Moves the capsule to where the mover is: through the triggers on the way if it `travelled`, else at once.
    void follow(const Mover& mover, bool travelled);

    /// After a tick: a mover that has left a moving platform keeps its velocity, and one that has landed loses it.
    void change_footing(Mover& mover, bool was_grounded);
    /// Presses on the dynamic bodies that a tick walked into, with up to `force` newtons on each.
    void push_bodies(const Mover& mover, double force);

    /// After bodies have moved: takes the mover along with what it stands on.
    void ride(Mover& mover);
    /// Whether the simulation moves the capsule too, along with its ground.
    [[nodiscard]] bool is_adrift() const { return drift_ != DVec3(0); }
    /// Then pushes it out of what has moved into it. Returns the event if that has just become impossible.
    std::optional<CollisionEvent> make_room(Mover& mover);
    void tell_of_crush(const CollisionEvent& crush) const;
    [[nodiscard]] bool crushed() const { return crushed_; }

    /// Whether a body with its feet there would have its axis in a solid, where no surface tells a Mover the way out.
    [[nodiscard]] bool is_engulfed(const Mover& mover, const DVec3& feet) const;
    /// The nearest place that is out of all solids, upwards or sideways; `feet` itself if it is not engulfed there.
    [[nodiscard]] DVec3 way_out(const Mover& mover, const DVec3& feet) const;

    void on_enable() override;
    void on_disable() override;
    void on_moved() override {} // It follows the mover, not the object.

private:
    [[nodiscard]] Pose body_pose() const override { return {object().world_position()}; }
    void overrule(ColliderDefinition& collider) const override;
    [[nodiscard]] Reporting least_reporting() const override { return Reporting::but_for_the_level; }

    [[nodiscard]] QueryFilter filter() const {
        return {definition().collides_with, false, BodyOwner::body(), definition().layers};
    }
    [[nodiscard]] std::optional<BodyId> body_at(const MoverContact& contact) const;
    [[nodiscard]] std::optional<BodyId> ground_body(const Mover& mover) const;
    [[nodiscard]] bool overlaps_a_solid(const PlacedShape& shape) const;
    void reshape(const Mover& mover);

    std::function<void()> after_step_;
    double radius_ = 0;
    double height_ = 0;
    bool flying_ = false;
    bool crushed_ = false;
    DVec3 drift_{0}; ///< The velocity of what it stands on.
};
} // namespace amble::detail
