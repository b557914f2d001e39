#pragma once
#include <functional>
#include <map>

#include "amble/geometry/kernel.hpp"
#include "amble/physics/mover/mover_settings.hpp"
#include "amble/physics/mover/obstacles.hpp"
#include "amble/world/collision/listener.hpp"
#include "amble/world/collision/queries.hpp"
#include "amble/world/command.hpp"
#include "amble/world/game_object.hpp"
#include "amble/world/settings.hpp"

namespace amble {
class Mesh;
class Sandbox;
class Snapshot;
namespace detail {
class NameIndex;
struct WorldSystems;
/// For resuming play in a fresh World.
void set_ticks(World& world, std::uint64_t ticks);
} // namespace detail

struct WorldOptions {
    double gravity = MoverSettings{}.gravity; ///< Downwards in m/s², for bodies. Each Character has its own.
    Kernel kernel = Kernel::fastest;          ///< Changes the speed, and nothing else.
    Settings settings;                        ///< Those that a level's components start from.
    NamedInputs inputs;                       ///< The game's own actions and axes.
};

/// A scene and its simulation, in fixed ticks of `tick_seconds`. It needs no window, reads no clock and shares nothing,
/// so the same calls give the same bits, and two Worlds may run on two threads. One World is for one thread at a time.
/// What a hook throws comes out of the call that ran it, and leaves the rest of that call undone.
class World {
public:
    /// Throws an Error if the gravity is out of range, as set_gravity() does, or if the inputs are not valid.
    explicit World(const WorldOptions& options = {});
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    ~World();

    /// Owns every object. It is the world's own space, so its transform has no effect.
    [[nodiscard]] GameObject& root() const { return *state_.root; }
    /// Makes a child of the root.
    GameObject& create(std::string name, const Transform& transform = {});
    /// The first object of that name, depth first, or null.
    [[nodiscard]] GameObject* find(std::string_view name) const { return root().find(name); }

    /// Registers a named recipe: a function that adds an object's components. A recording that begins mid-play can then
    /// make such objects again.
    void define(std::string recipe, std::function<void(GameObject&)> build);
    /// Creates an object by a recipe, and named after it. Throws an Error if none of that name is defined.
    /// If the recipe throws, the object is destroyed.
    GameObject& spawn(const std::string& recipe, const Transform& transform = {});

    /// One tick: components' tick(), then gravity and collision, then their late_tick(). Not for a hook to call.
    void step();
    /// How many ticks have begun. The count goes on through a saved game and the start of a recording.
    [[nodiscard]] std::uint64_t ticks() const { return state_.ticks; }

    /// The player's own actions and axes, from the Command of Sandbox::step(). They are the same for every hook of a
    /// tick. Both throw an Error for a name that is not among the options' `inputs`.
    [[nodiscard]] bool action(std::string_view name) const { return options().inputs.action(state_.named, name); }
    [[nodiscard]] float axis(std::string_view name) const { return options().inputs.axis(state_.named, name); }

    /// How many objects have ever been created, which is also the next one's id.
    [[nodiscard]] ObjectId objects_made() const { return state_.objects_made; }

    [[nodiscard]] const WorldOptions& options() const { return state_.options; }
    void set_gravity(double gravity);

    /// The enters and leaves of the last tick: of triggers, of Characters with anything but static triangle meshes, and
    /// of colliders that have a listener. Valid until the next step() or restore(), even if they name destroyed
    /// colliders.
    [[nodiscard]] std::span<const CollisionEvent> events() const;

    /// The first collider on the ray, which passes out of any that it starts in. A bad ray or shape throws an Error.
    [[nodiscard]] std::optional<Hit> cast_ray(const Ray& ray, const Filter& filter = {}) const;
    /// The first collider that a sphere meets as its centre runs along the ray. It is free to leave what it touches.
    [[nodiscard]] std::optional<Hit> cast_sphere(const Ray& ray, float radius, const Filter& filter = {}) const;
    /// The colliders that the shape touches.
    [[nodiscard]] std::vector<Collider*> overlapping(const PlacedShape& shape, const Filter& filter = {}) const;
    /// The enabled Meshes that may be in view at any time in the last tick, in order of their objects' ids.
    [[nodiscard]] std::vector<const Mesh*> meshes_in(const Frustum& frustum) const;

    /// All that would stop a Character, Characters too, for a Mover of one's own. It lasts as long as the World,
    /// and several threads may ask it at once while nothing changes the World.
    [[nodiscard]] const Obstacles& obstacles() const;
    /// The object that a facet of obstacles() belongs to, or null if it is gone. A later collider may take over its id.
    [[nodiscard]] GameObject* object_of(const FacetId& facet) const;
    /// The lowest height that any solid but a dynamic body or a Character has had; 0 if there has been none.
    [[nodiscard]] double lowest() const;

    /// Calls `visit(GameObject&)` for each object but the root, parents first. It must not create or destroy.
    void each_object(const std::function<void(GameObject&)>& visit) const;

    /// Calls `visit(T&)` for each enabled component that is a T. It visits every object, so keep it out of ticks.
    template <class T, class Visit>
    void each(Visit&& visit) const {
        each_object([&](GameObject& object) {
            for (const auto& component : object.components())
                if (T* found = dynamic_cast<T*>(component.get()); found && component->enabled()) visit(*found);
        });
    }

    /// Saves everything, between ticks. It is good for this World only.
    [[nodiscard]] std::shared_ptr<const Snapshot> snapshot() const;
    /// Puts everything back exactly, and calls no hook but exchange(). Objects that were destroyed return as they were,
    /// and their Handles with them. Throws an Error if the snapshot is another World's.
    void restore(const Snapshot& snapshot);

private:
    friend GameObject;
    friend Sandbox;
    friend Snapshot;
    friend detail::WorldSystems;
    friend void detail::set_ticks(World& world, std::uint64_t ticks);

    struct WorldData {
        WorldOptions options;
        std::shared_ptr<GameObject> root;
        std::vector<Component*> tickers;
        std::vector<Component*> late_tickers;
        std::vector<std::shared_ptr<void>> destroyed; // Kept until no hook can still be running in them.
        std::uint64_t ticks = 0;
        ObjectId objects_made = 0;
        NamedInputState named;
    };

    ObjectId next_id() { return state_.objects_made++; }
    [[nodiscard]] detail::NameIndex& names() const;
    static void prefetch_ahead(const std::vector<Component*>& tickers, std::size_t place);
    void enlist(Component& component);
    void defer_delete(std::shared_ptr<void> dead) { state_.destroyed.push_back(std::move(dead)); }
    void delete_deferred();

    std::unique_ptr<detail::WorldSystems> systems_;
    WorldData state_;
    std::map<std::string, std::function<void(GameObject&)>, std::less<>> recipes_;
};
} // namespace amble
