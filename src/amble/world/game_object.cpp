#include "amble/world/game_object.hpp"

#include <algorithm>

#include "amble/support/error.hpp"
#include "amble/support/text.hpp"
#include "amble/world/systems.hpp"
#include "amble/world/world.hpp"

namespace amble {
namespace {
// Over one tick's turn, a normalised blend cannot be told from a spherical one.
Transform blended(const Transform& from, const Transform& to, double blend) {
    const DQuat start = dot(from.rotation, to.rotation) < 0 ? -from.rotation : from.rotation;
    return {glm::mix(from.position, to.position, blend), normalize(start * (1 - blend) + to.rotation * blend),
            glm::mix(from.scale, to.scale, blend)};
}
} // namespace

Handle::Handle(GameObject& object) : object_(object.weak_from_this()) {}

GameObject* Handle::get() const {
    const std::shared_ptr<GameObject> object = object_.lock();
    return object && !object->destroyed() ? object.get() : nullptr;
}

GameObject& GameObject::create(std::string name, const Transform& transform) {
    if (destroyed())
        throw Error("cannot make " + quote(name) + " under " + quote(state_.name) + ", which is destroyed");
    const auto child = std::make_shared<GameObject>(Passkey{}, world_, world_.next_id());
    child->state_ = {.name = std::move(name), .transform = transform, .parent = this, .active = active()};
    child->require_finite(transform);
    state_.children.push_back(child);
    world_.names().add(*child);
    return *child;
}

GameObject* GameObject::find(std::string_view name) const {
    return world_.names().find(*this, name);
}

void GameObject::set_parent(GameObject& parent) {
    for (const GameObject* above = &parent; above != nullptr; above = above->parent())
        if (above == this) throw Error(quote(name()) + " cannot be put under itself");
    if (destroyed() || parent.destroyed() || &parent.world_ != &world_)
        throw Error(quote(name()) + " and its new parent must both be alive, in one World");
    // Components find their ancestors in on_enable(), so disable and enable them again.
    const bool was_set_active = state_.set_as_active;
    set_active(false);
    parent.state_.children.push_back(leave_parent());
    state_.parent = &parent;
    set_active(was_set_active);
}

std::shared_ptr<GameObject> GameObject::leave_parent() {
    std::shared_ptr<GameObject> self = shared_from_this();
    auto& siblings = state_.parent->state_.children;
    // From the back, where short-lived objects are.
    siblings.erase(std::find(siblings.rbegin(), siblings.rend(), self).base() - 1);
    return self;
}

void GameObject::destroy() {
    if (destroyed()) return;
    if (parent() == nullptr) throw Error("the root cannot be destroyed");
    mark_destroyed();
    world_.defer_delete(leave_parent());
    update_activity();
}

void GameObject::mark_destroyed() {
    state_.destroyed = true;
    world_.names().remove(*this);
    for (const auto& child : state_.children) child->mark_destroyed();
}

void GameObject::set_active(bool active) {
    state_.set_as_active = active;
    update_activity();
}

// The lists are copied, and the state read anew for each call, because a hook may change anything.
void GameObject::update_activity() {
    state_.active = state_.set_as_active && !destroyed() && (parent() == nullptr || parent()->active());
    for (const auto& component : std::vector(state_.components)) {
        if (component->removed_ || component->enabled_ == active()) continue;
        component->enabled_ = active();
        ++detail::WorldSystems::of(world_).component_changes;
        if (active())
            component->on_enable();
        else
            component->on_disable();
    }
    for (const auto& child : std::vector(state_.children)) child->update_activity();
}

void GameObject::attach(const std::shared_ptr<Component>& component, const detail::ComponentTraits& traits) {
    component->object_ = this;
    component->world_ = &world_;
    component->traits_ = &traits;
    component->enabled_ = active();
    component->removed_ = false;
    state_.components.push_back(component);
    world_.enlist(*component);
    ++detail::WorldSystems::of(world_).component_changes;
    try {
        if (active()) component->on_enable();
    } catch (...) {
        component->enabled_ = false;
        remove(*component);
        throw;
    }
}

void GameObject::remove(Component& component) {
    const auto found = std::ranges::find(state_.components, &component, &std::shared_ptr<Component>::get);
    if (found == state_.components.end()) return;
    world_.defer_delete(*found);
    state_.components.erase(found);
    component.removed_ = true;
    ++detail::WorldSystems::of(world_).component_changes;
    if (!component.enabled_) return;
    component.enabled_ = false;
    component.on_disable();
}

void GameObject::require_finite(const Transform& transform) const {
    const DVec3 all = transform.position + transform.scale;
    if (!std::isfinite(all.x + all.y + all.z + dot(transform.rotation, transform.rotation)))
        throw Error(quote(name()) + " has a position, rotation or scale that is not finite");
}

void GameObject::set_transform(const Transform& transform) {
    require_finite(transform);
    if (const std::uint64_t tick = world_.ticks(); state_.moved_on_tick != tick) {
        state_.previous = state_.transform;
        state_.moved_on_tick = tick;
    }
    state_.transform = transform;
    announce_move();
}

void GameObject::set_position(const DVec3& position) {
    set_transform({position, state_.transform.rotation, state_.transform.scale});
}

void GameObject::set_rotation(const DQuat& rotation) {
    set_transform({state_.transform.position, rotation, state_.transform.scale});
}

void GameObject::announce_move() {
    // NOLINTBEGIN(modernize-loop-convert): a hook may add to these lists.
    for (std::size_t i = 0; i < state_.components.size(); ++i)
        if (Component& component = *state_.components[i]; component.traits_->hears_moves && component.enabled_)
            component.on_moved();
    for (std::size_t i = 0; i < state_.children.size(); ++i) state_.children[i]->announce_move();
    // NOLINTEND(modernize-loop-convert)
}

Affine GameObject::placement() const {
    return placement(1);
}

// The root is the world's own space, so its transform is left out here and below.
Affine GameObject::placement(double blend) const {
    if (parent() == nullptr) return {};
    const bool moving = blend < 1 && moved_in_play() && state_.moved_on_tick == world_.ticks();
    const Affine local = to_affine(moving ? blended(state_.previous, state_.transform, blend) : state_.transform);
    return parent()->parent() == nullptr ? local : parent()->placement(blend) * local;
}

DVec3 GameObject::world_position() const {
    if (parent() == nullptr) return DVec3(0);
    return parent()->parent() == nullptr ? transform().position : parent()->placement() * transform().position;
}

DQuat GameObject::world_rotation() const {
    if (parent() == nullptr) return {1, 0, 0, 0};
    return parent()->parent() == nullptr ? transform().rotation : parent()->world_rotation() * transform().rotation;
}

void GameObject::set_world_pose(const DVec3& position, const DQuat& rotation) {
    if (parent() == nullptr || parent()->parent() == nullptr)
        return set_transform({position, rotation, transform().scale});
    set_transform({inverse(parent()->placement()) * position, conjugate(parent()->world_rotation()) * rotation,
                   transform().scale});
}
} // namespace amble
