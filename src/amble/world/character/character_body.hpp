#pragma once
#include <functional>

#include "amble/physics/coupling/shove.hpp"
#include "amble/world/character/moving_frame.hpp"
#include "amble/world/components/collider.hpp"

namespace amble::detail {
/// The Collider that a Character puts on its object. It shows the Mover to the simulation as a kinematic capsule, and
/// the simulation to the Mover as Obstacles. It holds the state that depends on other bodies.
class CharacterBody final : public Collider, public BodyOwner, public Obstacles, public StepListener {
public:
    /// How it reaches its Character.
    struct Hooks {
        std::function<Mover*()> mover; ///< Null while the Character is about to spawn.
        std::function<void(const Passenger&, bool travelling)> after_being_moved;
    };

    explicit CharacterBody(Hooks hooks);

    void gather(const Region& region, FacetSink& sink) const override;
    [[nodiscard]] std::uint64_t revision(const DBounds& box) const override;
    /// Chooses the colliders that stop it.
    [[nodiscard]] QueryFilter filter() const {
        return {definition().collides_with, false, BodyOwner::body(), definition().layers};
    }
    using BodyOwner::physics;

    /// Ticks the mover, and trades forces with the bodies that it stands on, walks into or is struck by.
    void move(Mover& mover, MoveIntent intent, const Settings& settings, double push_force);
    /// Moves the capsule to where the mover is: through the triggers on the way if it `travelled`, else at once.
    void follow(const Mover& mover, bool travelled);
    /// Puts the mover at `feet` or as near as there is room, standing, at rest and carried by nothing.
    /// It leaves the inside of any moving mesh but `cabins`. Returns false, and changes nothing, if there is no room.
    [[nodiscard]] bool relocate(Mover& mover, const DVec3& feet, std::span<const ColliderId> cabins);
    /// The meshes that enclose a point.
    [[nodiscard]] std::vector<ColliderId> enclosures_of(const DVec3& point) const;
    /// The degrees by which the last step turned its carrier about the vertical.
    [[nodiscard]] double carrier_turn(const Mover& mover) const;
    void announce_crush(const MoverContact& crusher);

    std::vector<ColliderId> home_cabins; ///< The meshes that its home was put inside, and that a respawn stays in.

    std::optional<Passenger> as_passenger(bool travelling) override;
    void after_being_moved(const Passenger& passenger, bool travelling) override;

    void on_enable() override;
    void on_disable() override;
    void on_moved() override {} // It follows the mover, not the object.

    MovingFrame frame;
    TriggerEffects surroundings;
    std::optional<ColliderId> ladder;
    DVec3 shove{0}; ///< The velocity at which heavy bodies have set it sliding.
    bool crushed = false;

private:
    [[nodiscard]] Pose body_pose() const override { return {object().world_position()}; }
    void overrule(ColliderDefinition& collider) const override;
    [[nodiscard]] Reporting least_reporting() const override { return Reporting::but_for_the_level; }

    [[nodiscard]] std::optional<BodyId> ground_body(const Mover& mover) const;
    Shove take_shoves(Mover& mover, double mass, double resistance);
    void weigh_on_ground(const Mover& mover, double mass, double landing_speed);
    void set_capsule_velocity(const DVec3& velocity);
    void reshape(const Mover& mover);

    Hooks hooks_;
    DVec3 capsule_velocity_{0};
    DVec3 lag_{0}; ///< The part of this tick's move that the capsule makes during the bodies' step.
    double radius_ = 0;
    double height_ = 0;
    bool flying_ = false;
    bool relative_ = false; ///< Settings::relative_motion, as of the last tick.
    bool riding_ = false;   ///< Whether it weighs on a body.
    bool pressed_ = false;  ///< See Passenger::pressed.
};
} // namespace amble::detail
