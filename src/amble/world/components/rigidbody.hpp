#pragma once
#include <memory>
#include <optional>

#include "amble/physics/bodies/definitions.hpp"
#include "amble/world/game_object.hpp"

namespace amble {
namespace detail {
class SimulatedBody;
}

/// Makes one body of the colliders on its object and on its descendants. Setting the object's transform teleports a
/// dynamic or a static body. A kinematic one travels there in that tick's step, and carries what stands on it.
/// A bad value throws an Error that names the object.
class Rigidbody : public Component {
public:
    /// See BodyDefinition.
    struct Definition {
        Motion motion = Motion::dynamic;
        std::optional<double> mass;
        std::optional<float> friction; ///< These two, if set, replace those of its colliders.
        std::optional<float> restitution;
        float gravity_scale = BodyDefinition{}.gravity_scale;
        float linear_damping = BodyDefinition{}.linear_damping;
        float angular_damping = BodyDefinition{}.angular_damping;
        float rolling_resistance = BodyDefinition{}.rolling_resistance;
        glm::bvec3 locked_rotation{false};
        bool can_sleep = true;
        std::optional<DVec3> center_of_mass; ///< In its object's space, so it takes on the object's scale.
        std::optional<DVec3> inertia;
        DQuat inertia_rotation{1, 0, 0, 0};
        /// When it is first enabled, along and about its object's own axes. The spin is in radians a second.
        DVec3 initial_velocity{0};
        DVec3 initial_spin{0};
    };

    Rigidbody();
    explicit Rigidbody(const Definition& definition);
    /// Copying is for snapshots. To make a second body, pass on the definition().
    Rigidbody(const Rigidbody& other);
    Rigidbody& operator=(const Rigidbody& other);
    ~Rigidbody() override;

    [[nodiscard]] const Definition& definition() const;
    void set_definition(const Definition& definition);

    /// Of the centre of mass, in metres a second. It is kept while the body is disabled.
    [[nodiscard]] DVec3 velocity() const;
    /// In radians a second, about the world's axes.
    [[nodiscard]] DVec3 spin() const;
    /// A kinematic body keeps these until its transform is set.
    void set_velocity(const DVec3& velocity) { set_motion(velocity, spin()); }
    void set_spin(const DVec3& spin) { set_motion(velocity(), spin); }

    /// In the world's space; with no point, at the centre of mass. Forces and torques last for one tick.
    /// They are in newton seconds, newtons and newton metres, and do nothing unless the body is dynamic and enabled.
    void apply_impulse(const DVec3& impulse, const std::optional<DVec3>& point = {});
    void apply_force(const DVec3& force, const std::optional<DVec3>& point = {});
    void apply_torque(const DVec3& torque);

    /// Puts even a kinematic body there at once, carrying nothing.
    void teleport(const DVec3& position, const DQuat& rotation);

    /// Kilograms. Infinite unless it is dynamic and enabled.
    [[nodiscard]] double mass() const;
    [[nodiscard]] DVec3 center_of_mass() const;
    [[nodiscard]] bool awake() const;
    void wake();

    void on_enable() override;
    void on_disable() override;
    void on_moved() override;
    void exchange(Archive& archive) override;

private:
    [[nodiscard]] std::optional<BodyId> body() const;
    void set_motion(const DVec3& velocity, const DVec3& spin);

    std::unique_ptr<detail::SimulatedBody> state_;
};
} // namespace amble
