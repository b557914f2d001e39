#pragma once
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "amble/geometry/transform.hpp"
#include "amble/world/component.hpp"

namespace amble {
namespace detail {
class BodyOwner;
}

/// Counts up from the root's 0 in order of creation, and is never used twice in a World.
using ObjectId = std::uint32_t;

/// Refers to a GameObject, and knows when it is gone. Keep these, not references, from one tick to the next.
class Handle {
public:
    Handle() = default;
    Handle(GameObject& object); // Implicit, so that a reference can simply be kept.

    /// Null once the object is destroyed; `->` and `*` must not be used then.
    [[nodiscard]] GameObject* get() const;
    GameObject* operator->() const { return get(); }
    GameObject& operator*() const { return *get(); }
    explicit operator bool() const { return get() != nullptr; }
    bool operator==(const Handle& other) const { return get() == other.get(); }

private:
    std::weak_ptr<GameObject> object_;
};

/// A named place in the scene graph. It owns its components and its children. Make one with World::create().
class GameObject : public std::enable_shared_from_this<GameObject> {
    struct Passkey {};

public:
    GameObject(Passkey, World& world, ObjectId id) : world_(world), id_(id) {}
    GameObject(const GameObject&) = delete;
    GameObject& operator=(const GameObject&) = delete;

    [[nodiscard]] World& world() const { return world_; }
    [[nodiscard]] ObjectId id() const { return id_; }
    [[nodiscard]] const std::string& name() const { return state_.name; }

    /// Null for the root.
    [[nodiscard]] GameObject* parent() const { return state_.parent; }
    [[nodiscard]] std::span<const std::shared_ptr<GameObject>> children() const { return state_.children; }
    /// Makes a child. Throws an Error that names it if the transform is not finite.
    GameObject& create(std::string name, const Transform& transform = {});
    /// The first descendant of that name, depth first.
    [[nodiscard]] GameObject* find(std::string_view name) const;
    /// Keeps the local transform. Throws an Error if `parent` is this object or lies below it.
    void set_parent(GameObject& parent);

    /// Removes it and its descendants from the World at once. References stay valid until the next step() ends.
    /// Throws an Error for the root.
    void destroy();
    [[nodiscard]] bool destroyed() const { return state_.destroyed; }

    /// An inactive object and its descendants are not ticked, drawn or collided with.
    void set_active(bool active);
    /// Whether it and all its ancestors are set active.
    [[nodiscard]] bool active() const { return state_.active; }
    [[nodiscard]] bool set_as_active() const { return state_.set_as_active; }

    /// Relative to the parent. The setters throw an Error that names the object if a value is not finite.
    [[nodiscard]] const Transform& transform() const { return state_.transform; }
    void set_transform(const Transform& transform);
    void set_position(const DVec3& position);
    void set_rotation(const DQuat& rotation);

    /// From its own space to the world's.
    [[nodiscard]] Affine placement() const;
    /// The same, `blend` of the way from before the last tick to after it: for drawing between ticks.
    [[nodiscard]] Affine placement(double blend) const;
    [[nodiscard]] DVec3 world_position() const;
    /// Its own and its ancestors' rotations together, whatever their scales.
    [[nodiscard]] DQuat world_rotation() const;
    /// Keeps its scale.
    void set_world_pose(const DVec3& position, const DQuat& rotation);
    /// Whether its own transform has been set since the World's first tick began.
    [[nodiscard]] bool moved_in_play() const { return state_.moved_on_tick != 0; }

    /// Constructs a component on this object. If its on_enable() throws, it is taken off again.
    template <std::derived_from<Component> T, class... Arguments>
    T& add(Arguments&&... arguments) {
        const auto component = std::make_shared<T>(std::forward<Arguments>(arguments)...);
        attach(component, detail::traits_of<T>);
        return *component;
    }

    /// For a component with a nested `Definition` struct: `add<Rigidbody>({.mass = 20})`.
    template <std::derived_from<Component> T>
    T& add(const typename T::Definition& definition) {
        const auto component = std::make_shared<T>(definition);
        attach(component, detail::traits_of<T>);
        return *component;
    }

    /// The first component that is a T, or null.
    template <class T>
    [[nodiscard]] T* get() const {
        for (const auto& component : state_.components)
            if (T* found = dynamic_cast<T*>(component.get())) return found;
        return nullptr;
    }

    [[nodiscard]] std::span<const std::shared_ptr<Component>> components() const { return state_.components; }
    /// References to it stay valid until the next step() ends.
    void remove(Component& component);

    /// The World::define() recipe that made it, or empty.
    [[nodiscard]] const std::string& recipe() const { return state_.recipe; }

private:
    friend World;
    friend class Snapshot;
    friend detail::BodyOwner;

    // All that a snapshot keeps.
    struct ObjectData {
        std::string name;
        std::string recipe;
        Transform transform;
        Transform previous;              // As the tick `moved_on_tick` began.
        std::uint64_t moved_on_tick = 0; // Counting from 1.
        GameObject* parent = nullptr;
        std::vector<std::shared_ptr<GameObject>> children;
        std::vector<std::shared_ptr<Component>> components;
        detail::BodyOwner* body_owner = nullptr; // Of its Rigidbody or Character, while that is enabled.
        bool set_as_active = true;
        bool active = true;
        bool destroyed = false;
    };

    void attach(const std::shared_ptr<Component>& component, const detail::ComponentTraits& traits);
    void require_finite(const Transform& transform) const;
    void announce_move();
    void update_activity();
    void mark_destroyed();
    std::shared_ptr<GameObject> leave_parent();

    World& world_;
    ObjectId id_;
    ObjectData state_;
};
} // namespace amble
