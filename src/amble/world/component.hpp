#pragma once
#include <concepts>
#include <memory>

namespace amble {
class Archive;
class Component;
class GameObject;
class World;

namespace detail {
/// A component may have a member `void prefetch(PrefetchStage) const`. In a large World it is called twice shortly
/// before a component of its object ticks: to ask the processor for what it points at, and then for what that points
/// at.
enum class PrefetchStage { first, second };

/// What GameObject::add() learns from a component's type. A hook that is not overridden then costs nothing.
struct ComponentTraits {
    bool ticks = false;
    bool late_ticks = false;
    bool hears_moves = false;
    bool exchanges = false;
    std::unique_ptr<Component> (*copy)(const Component&) = nullptr; ///< Null if the type cannot be copied.
    void (*assign)(Component&, const Component&) = nullptr;
    void (*prefetch)(const Component&, PrefetchStage) = nullptr;
};

/// Whether it overrides Component::exchange().
[[nodiscard]] inline bool has_state(const Component& component);
} // namespace detail

/// A piece of a GameObject's behaviour. Derive from it and override what you need. Any hook may create, destroy,
/// add and remove. Hooks run in the order in which components were added to the World. A destructor must not
/// use object() or world(), which may be gone; on_disable() may.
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
    friend bool detail::has_state(const Component& component);

    GameObject* object_ = nullptr;
    World* world_ = nullptr;
    const detail::ComponentTraits* traits_ = nullptr;
    bool enabled_ = false;
    bool removed_ = false;
};

namespace detail {
// An inherited hook is still a member of Component. A private override cannot be named, and so is not inherited either.
template <class Member>
concept HookOfComponent =
    std::same_as<Member, void (Component::*)()> || std::same_as<Member, void (Component::*)(Archive&)>;
template <class T>
concept InheritsTick = HookOfComponent<decltype(&T::tick)>;
template <class T>
concept InheritsLateTick = HookOfComponent<decltype(&T::late_tick)>;
template <class T>
concept InheritsOnMoved = HookOfComponent<decltype(&T::on_moved)>;
template <class T>
concept InheritsExchange = HookOfComponent<decltype(&T::exchange)>;

template <class T>
constexpr ComponentTraits make_traits() {
    ComponentTraits traits;
    traits.ticks = !InheritsTick<T>;
    traits.late_ticks = !InheritsLateTick<T>;
    traits.hears_moves = !InheritsOnMoved<T>;
    traits.exchanges = !InheritsExchange<T>;
    if constexpr (std::copyable<T>) {
        traits.copy = [](const Component& from) -> std::unique_ptr<Component> {
            return std::make_unique<T>(static_cast<const T&>(from));
        };
        traits.assign = [](Component& to, const Component& from) { static_cast<T&>(to) = static_cast<const T&>(from); };
    }
    if constexpr (requires(const T& component) { component.prefetch(PrefetchStage::first); })
        traits.prefetch = [](const Component& of, PrefetchStage stage) { static_cast<const T&>(of).prefetch(stage); };
    return traits;
}

inline bool has_state(const Component& component) {
    return component.traits_->exchanges;
}

template <class T>
inline constexpr ComponentTraits traits_of = make_traits<T>();
} // namespace detail
} // namespace amble
