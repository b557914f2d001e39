#pragma once
#include <concepts>
#include <memory>

namespace amble {
class Archive;
class Component;
class GameObject;
class World;

namespace detail {
/// What GameObject::add() learns from a component's type. A hook that is not overridden then costs nothing.
struct ComponentTraits {
    bool ticks;
    bool late_ticks;
    bool hears_moves;
    bool exchanges;
    std::unique_ptr<Component> (*copy)(const Component&); ///< Null if the type cannot be copied.
    void (*assign)(Component&, const Component&);
};
} // namespace detail

/// A piece of a GameObject's behaviour. Derive from it and override what you need. Any hook may create, destroy,
/// add and remove. Hooks run in the order in which components were added to the World.
class Component {
public:
    virtual ~Component() = default;

    /// Not yet available in the constructor; use on_enable().
    [[nodiscard]] GameObject& object() const { return *object_; }
    [[nodiscard]] World& world() const { return *world_; }
    /// Between on_enable() and on_disable().
    [[nodiscard]] bool enabled() const { return enabled_; }

    /// When added to an active object, and when its object becomes active.
    virtual void on_enable() {}
    /// When removed, and when its object becomes inactive or is destroyed. Not when the whole World is.
    virtual void on_disable() {}
    /// Each tick, before bodies move. A component that is added during a tick starts with the next.
    virtual void tick() {}
    /// Each tick, after bodies have moved and collisions have been reported.
    virtual void late_tick() {}
    /// When the transform of its object, or of an ancestor, has been set.
    virtual void on_moved() {}

    /// Lists what changes in play, with `archive.field("name", member)`. Recordings then hash it, and can begin
    /// mid-play with it. A World snapshot copies a component whole, and falls back on this if it cannot be copied.
    virtual void exchange(Archive& /*archive*/) {}

protected:
    Component() = default;
    Component(const Component&) = default;
    Component& operator=(const Component&) = default;

private:
    friend GameObject;
    friend World;

    GameObject* object_ = nullptr;
    World* world_ = nullptr;
    const detail::ComponentTraits* traits_ = nullptr;
    bool enabled_ = false;
    bool removed_ = false;
};

namespace detail {
template <class T>
constexpr ComponentTraits make_traits() {
    using Hook = void (Component::*)();
    using ArchiveHook = void (Component::*)(Archive&);
    // A private override cannot be named, and so also counts as one.
    ComponentTraits traits{!requires {requires std::same_as<decltype(&T::tick), Hook>;
}
, !requires { requires std::same_as<decltype(&T::late_tick), Hook>; }, !requires {
    requires std::same_as<decltype(&T::on_moved), Hook>;
}, !requires { requires std::same_as<decltype(&T::exchange), ArchiveHook>; }, nullptr, nullptr
}; // namespace detail
if constexpr (std::copyable<T>) {
    traits.copy = [](const Component& from) -> std::unique_ptr<Component> {
        return std::make_unique<T>(static_cast<const T&>(from));
    };
    traits.assign = [](Component& to, const Component& from) { static_cast<T&>(to) = static_cast<const T&>(from); };
}
return traits;
} // namespace amble

template <class T>
inline constexpr ComponentTraits traits_of = make_traits<T>();
} // namespace detail
} // namespace amble
