#include "amble/world/world.hpp"

#include "amble/geometry/float_mode.hpp"
#include "amble/support/error.hpp"
#include "amble/support/text.hpp"
#include "amble/world/collision/collider_access.hpp"
#include "amble/world/errors.hpp"
#include "amble/world/systems.hpp"

namespace amble {
namespace {
// How many places ahead of its turn a component is first prefetched, and how much of it for a late tick.
constexpr std::size_t furthest_ahead = 12;
constexpr std::size_t late_bytes = 192;

void visit_below(const GameObject& object, const std::function<void(GameObject&)>& visit) {
    for (const auto& child : object.children()) {
        visit(*child);
        visit_below(*child, visit);
    }
}
} // namespace

World::World(const WorldOptions& options)
    : systems_(std::make_unique<detail::WorldSystems>()), state_{.options = options} {
    set_gravity(options.gravity);
    systems_->physics.simulation().set_precise_contacts(options.settings.relative_motion);
    systems_->physics.simulation().set_kernel(options.kernel);
    options.inputs.validate();
    state_.root = std::make_shared<GameObject>(GameObject::Passkey{}, *this, next_id());
}

World::~World() = default;

GameObject& World::create(std::string name, const Transform& transform) {
    return root().create(std::move(name), transform);
}

void World::define(std::string recipe, std::function<void(GameObject&)> build) {
    recipes_[std::move(recipe)] = std::move(build);
}

GameObject& World::spawn(const std::string& recipe, const Transform& transform) {
    const auto found = recipes_.find(recipe);
    if (found == recipes_.end()) throw Error("there is no recipe named " + quote(recipe));
    GameObject& object = create(recipe, transform);
    object.state_.recipe = recipe;
    try {
        found->second(object);
    } catch (...) {
        object.destroy();
        throw;
    }
    return object;
}

void World::set_gravity(double gravity) {
    detail::with_errors([&] { validate(MoverSettings{.gravity = gravity}); });
    state_.options.gravity = gravity;
    systems_->physics.simulation().set_gravity(upward(-gravity));
}

// Components lie scattered in memory, so in a large World each would be waited for, and then its object, that object's
// other components and their data. Each link is prefetched a few places ahead of the next.
inline void World::prefetch_ahead(const std::vector<Component*>& tickers, std::size_t place) {
    constexpr std::size_t lead = furthest_ahead / 6;
    constexpr std::size_t least_uncached = 2000;
    constexpr std::size_t usual_bytes = 448;
    if (place + furthest_ahead >= tickers.size()) return;
    const auto ahead = [&](std::size_t leads) -> const Component& { return *tickers[place + leads * lead]; };
    if (tickers.size() < least_uncached) return bodies::prefetch(ahead(6));
    bodies::prefetch(ahead(6), usual_bytes);
    bodies::prefetch(ahead(5).object());
    __builtin_prefetch(ahead(4).object().components().data());
    for (const auto& component : ahead(3).object().components()) bodies::prefetch(*component, usual_bytes);
    for (const auto& [leads, stage] : {std::pair(2, detail::PrefetchStage::first), {1, detail::PrefetchStage::second}})
        for (const auto& component : ahead(leads).object().components())
            if (component->traits_->prefetch != nullptr) component->traits_->prefetch(*component, stage);
}

void World::step() {
    const DefaultFloatMode float_mode;
    ++state_.ticks;
    detail::EventDispatcher& events = systems_->events;
    events.clear_dispatched();
    systems_->physics.begin_tick();
    const std::size_t tickers = state_.tickers.size();
    const std::size_t late_tickers = state_.late_tickers.size();
    for (std::size_t i = 0; i < tickers; ++i) {
        prefetch_ahead(state_.tickers, i);
        if (state_.tickers[i]->enabled_) state_.tickers[i]->tick();
    }
    systems_->physics.step();
    if (events.has_pending()) events.dispatch();
    if (events.has_stay_subscriptions()) events.dispatch_stays();
    for (std::size_t i = 0; i < late_tickers; ++i) {
        if (i + furthest_ahead < late_tickers) bodies::prefetch(*state_.late_tickers[i + furthest_ahead], late_bytes);
        if (state_.late_tickers[i]->enabled_) state_.late_tickers[i]->late_tick();
    }
    systems_->physics.end_tick();
    if (!state_.destroyed.empty()) delete_deferred();
    state_.named.clear_presses();
}

void detail::set_ticks(World& world, std::uint64_t ticks) {
    world.state_.ticks = ticks;
}

std::span<const CollisionEvent> World::events() const {
    return systems_->events.dispatched();
}

const Obstacles& World::obstacles() const {
    return systems_->physics;
}

GameObject* World::object_of(const FacetId& facet) const {
    const Collider* found = systems_->physics.collider_of(ColliderId{facet.collider});
    return found != nullptr ? &found->object() : nullptr;
}

double World::lowest() const {
    return systems_->physics.lowest();
}

detail::NameIndex& World::names() const {
    return systems_->names;
}

void World::enlist(Component& component) {
    if (component.traits_->ticks) state_.tickers.push_back(&component);
    if (component.traits_->late_ticks) state_.late_tickers.push_back(&component);
    if (dynamic_cast<CollisionListener*>(&component) != nullptr)
        detail::ColliderAccess::listener_added(component.object());
}

void World::delete_deferred() {
    systems_->events.flush_destroyed(state_.destroyed);
    const auto is_gone = [](const Component* component) {
        return component->removed_ || component->object().destroyed();
    };
    std::erase_if(state_.tickers, is_gone);
    std::erase_if(state_.late_tickers, is_gone);
    state_.destroyed.clear();
}

void World::each_object(const std::function<void(GameObject&)>& visit) const {
    visit_below(root(), visit);
}
} // namespace amble
