#pragma once
#include <vector>

#include "amble/physics/bodies/simulation.hpp"
#include "amble/physics/coupling/passengers.hpp"
#include "amble/world/collision/body_owner.hpp"
#include "amble/world/world.hpp"

namespace amble::detail {
class EventDispatcher;

/// A character, as Physics sees it: something to carry and push when bodies have moved.
class StepListener {
public:
    /// Nothing if it is not to be moved, as when it flies.
    [[nodiscard]] virtual std::optional<Passenger> as_passenger(bool travelling) = 0;
    /// Called before collision events are dispatched, if it has been moved or looked at.
    virtual void after_being_moved(const Passenger& passenger, bool travelling) = 0;

protected:
    StepListener() = default;
    StepListener(const StepListener&) = default;
    StepListener& operator=(const StepListener&) = default;
    ~StepListener() = default;
};

/// Keeps a World's components and its Simulation in step. As Obstacles, it is everything that stops a Character,
/// including other Characters.
class Physics final : public Obstacles {
public:
    /// All that a snapshot keeps.
    struct Saved {
        Simulation simulation;
        std::vector<Collider*> colliders; ///< By ColliderId; null where there is none.
        std::vector<BodyOwner*> owners;   ///< By BodyId, likewise.
        std::vector<StepListener*> step_listeners;
        std::uint64_t serials = 0;
        std::optional<double> lowest;
        bool playing = false;           ///< Whether the first tick has begun.
        std::vector<ColliderId> jumped; ///< The solids that have appeared or jumped since characters last gave way.
    };

    explicit Physics(EventDispatcher& events) : events_(events) {}

    /// The body that an object is part of, if any.
    [[nodiscard]] static std::optional<BodyId> body_of(const GameObject& object);

    void gather(const Region& region, FacetSink& sink) const override;
    [[nodiscard]] std::uint64_t revision(const DBounds& box) const override;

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
    /// Moves the bodies and their objects, calls the StepListeners, and queues the collision events.
    void step();
    /// Has characters give way to what has appeared or jumped since step().
    void end_tick();
    /// The kinematic bodies that the last step moved, and that still exist. It visits every collider.
    [[nodiscard]] std::vector<BodyId> moved_machines() const;
    /// The solids that appeared or jumped in the last tick, and so have no path.
    [[nodiscard]] std::span<const ColliderId> jumped_in_tick() const { return jumped_in_tick_; }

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

    /// Sets the owner to notify when the simulation moves the body; null for none.
    void adopt(BodyId body, BodyOwner* owner);
    void redefine(BodyId body, const BodyDefinition& definition);
    void teleport(BodyId body, const Pose& pose);
    /// Steers a kinematic body to a pose nearby, and teleports any other. With `promote`, a static one turns kinematic.
    void drive(BodyId body, const Pose& pose, bool promote);
    void enlist(StepListener& listener) { state_.step_listeners.push_back(&listener); }
    void delist(StepListener& listener) { std::erase(state_.step_listeners, &listener); }

    /// Calls `move()`. Whatever that moves travels to its new place, however far that is, and carries and pushes.
    template <class Move>
    void travel(Move&& move) {
        const Scoped travelling(travelling_, true);
        move();
    }

    /// Sets the world pose of a body's object, without that being taken for a move of the body.
    void place(const BodyOwner& owner, const Pose& pose);
    [[nodiscard]] bool is_placing(const BodyOwner* owner) const {
        return restoring_ || (owner != nullptr && owner == placing_);
    }
    [[nodiscard]] bool is_placing_any() const { return placing_ != nullptr; }

private:
    /// Sets a variable until the end of a scope.
    template <class Value>
    struct Scoped {
        Scoped(Value& to_set, Value value) : variable(to_set), outer(std::exchange(to_set, value)) {}
        Scoped(const Scoped&) = delete;
        Scoped& operator=(const Scoped&) = delete;
        ~Scoped() { variable = outer; }
        Value& variable;
        Value outer;
    };

    void move_characters(bool travelling);
    void place_objects(std::span<const BodyId> moved);
    void settle_jams(std::span<const Jam> jams);
    void collect_events();
    void note_solid(ColliderId collider);

    EventDispatcher& events_;
    Saved state_;
    std::vector<ColliderId> jumped_in_tick_;
    // These two are kept only to save allocating them.
    std::vector<Passenger> passengers_;
    std::vector<StepListener*> passenger_owners_;
    const BodyOwner* placing_ = nullptr;
    bool restoring_ = false;
    bool travelling_ = false;
};
} // namespace amble::detail
