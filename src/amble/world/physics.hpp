#pragma once
#include <vector>

#include "amble/physics/bodies/simulation.hpp"
#include "amble/physics/mover/obstacles.hpp"
#include "amble/world/collision/body_owner.hpp"
#include "amble/world/collision/drawn_index.hpp"
#include "amble/world/collision/touches.hpp"
#include "amble/world/world.hpp"

namespace amble {
class Character;
namespace detail {
class SimulatedBody;
}

/// Joins a World's components to its Simulation. As Obstacles, it is all that would stop a Character, Characters too.
class Physics final : public Obstacles {
public:
    /// All that a snapshot keeps.
    struct Saved {
        Simulation simulation;
        std::vector<Collider*> colliders;                ///< By ColliderId; null where there is none.
        std::vector<detail::SimulatedBody*> rigidbodies; ///< By BodyId, likewise.
        std::vector<Character*> characters;
        detail::Touches touches;
        std::uint64_t serials = 0;
        std::optional<double> lowest;
        bool playing = false;   ///< Whether the first tick has begun.
        bool disturbed = false; ///< Whether something solid has appeared or jumped since the last step.
    };

    [[nodiscard]] static Physics& of(World& world) { return *world.physics_; }
    [[nodiscard]] static const Physics& of(const World& world) { return *world.physics_; }
    /// The body that an object is part of, if any.
    [[nodiscard]] static std::optional<BodyId> body_of(const GameObject& object);

    void gather(const Region& region, FacetSink& sink) const override;
    [[nodiscard]] std::uint64_t revision(const DBounds& box) const override;

    /// See World::events().
    [[nodiscard]] std::span<const CollisionEvent> events() const { return state_.touches.told(); }

    /// Null if it is gone.
    [[nodiscard]] Collider* collider_of(ColliderId collider) const;
    /// By ColliderId; null where there is none.
    [[nodiscard]] std::span<Collider* const> colliders() const { return state_.colliders; }
    /// See World::lowest(). Characters ask every tick.
    [[nodiscard]] double lowest() const { return state_.lowest.value_or(0); }

    /// Add and remove bodies and colliders through components, not here.
    [[nodiscard]] Simulation& simulation() { return state_.simulation; }
    [[nodiscard]] const Simulation& simulation() const { return state_.simulation; }

    // What follows is for the World and its built-in components.

    void begin_tick();
    void step();
    /// Tells listeners of what the dead have left, and keeps them in memory for as long as events() may name them.
    void see_off(std::vector<std::shared_ptr<void>>& dead);
    void listener_added(const GameObject& object);

    [[nodiscard]] const Saved& save() const { return state_; }
    /// Until end_restore(), moving an object does not move its colliders.
    void restore(const Saved& saved);
    void end_restore() { restoring_ = false; }
    [[nodiscard]] bool restoring() const { return restoring_; }

    [[nodiscard]] std::uint64_t next_serial() { return ++state_.serials; }
    ColliderId add(Collider& collider, BodyId body, const PlacedShape& shape, const ColliderDefinition& definition);
    void remove(ColliderId collider);
    void reshape(ColliderId collider, const PlacedShape& shape);
    void redefine(ColliderId collider, const ColliderDefinition& definition);
    void set_reporting(ColliderId collider, Reporting reporting);

    void adopt(BodyId body, detail::SimulatedBody* rigidbody);
    void redefine(BodyId body, const BodyDefinition& definition);
    void teleport(BodyId body, const Pose& pose);
    /// Steers a kinematic body to a pose nearby, and teleports any other. With `promote`, a static one turns kinematic.
    void drive(BodyId body, const Pose& pose, bool promote);
    void enlist(Character& character) { state_.characters.push_back(&character); }
    void delist(Character& character) { std::erase(state_.characters, &character); }

    /// Sets the world pose of a body's object, without that being taken for a move of the body.
    void place(const detail::BodyOwner& owner, const Pose& pose);
    [[nodiscard]] bool is_placing(const detail::BodyOwner* owner) const {
        return restoring_ || (owner != nullptr && owner == placing_);
    }
    [[nodiscard]] bool is_placing_any() const { return placing_ != nullptr; }

    [[nodiscard]] detail::Touches& touches() { return state_.touches; }
    [[nodiscard]] detail::DrawnIndex& drawn() const { return drawn_; }

private:
    void collect_events();
    void note_solid(ColliderId collider);

    Saved state_;
    mutable detail::DrawnIndex drawn_;
    std::vector<std::shared_ptr<void>> mourned_;
    const detail::BodyOwner* placing_ = nullptr;
    bool restoring_ = false;
};
} // namespace amble
