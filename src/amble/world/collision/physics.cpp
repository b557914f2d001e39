#include "amble/world/collision/physics.hpp"

#include <algorithm>

#include "amble/physics/bodies/facets.hpp"
#include "amble/world/collision/collider_access.hpp"
#include "amble/world/collision/event_dispatcher.hpp"

namespace amble::detail {
namespace {
// A kinematic body that is set further off than this in one tick, in metres, has jumped rather than travelled.
constexpr double longest_steer = 1;
// Likewise for a turn of more than 45 degrees, of which this is the cosine of half.
constexpr double widest_steer = 0.92;

constexpr QueryFilter stops_characters{.as_layers = character_layer};

template <class Id, class Item>
Item*& slot_of(std::vector<Item*>& table, Id id) {
    const auto index = static_cast<std::size_t>(id);
    if (table.size() <= index) table.resize(index + 1);
    return table[index];
}
} // namespace

void Physics::gather(const Region& region, FacetSink& sink) const {
    gather_colliders(simulation(), stops_characters, region, sink);
}

std::uint64_t Physics::revision(const DBounds& box) const {
    return simulation().revision(box, stops_characters);
}

Collider* Physics::collider_of(ColliderId collider) const {
    const auto index = static_cast<std::size_t>(collider);
    return index < state_.colliders.size() ? state_.colliders[index] : nullptr;
}

std::optional<BodyId> Physics::body_of(const GameObject& object) {
    if (const BodyOwner* owner = BodyOwner::nearest(object)) return owner->body();
    const auto* collider = object.get<Collider>();
    return collider != nullptr ? ColliderAccess::body(*collider) : std::nullopt;
}

void Physics::begin_tick() {
    state_.playing = true;
    jumped_in_tick_.clear();
}

void Physics::step() {
    simulation().step(static_cast<float>(tick_seconds));
    if (simulation().has_events()) collect_events();
    if (!state_.jumped.empty() || !simulation().moved().empty()) move_characters(true);
}

void Physics::end_tick() {
    if (!state_.jumped.empty()) move_characters(false);
}

// No hook runs until every character and body has its final place, since a hook may create or destroy anything.
void Physics::move_characters(bool travelling) {
    passengers_.clear();
    passenger_owners_.clear();
    for (StepListener* listener : state_.step_listeners) {
        if (const std::optional<Passenger> passenger = listener->as_passenger(travelling)) {
            passengers_.push_back(*passenger);
            passenger_owners_.push_back(listener);
        }
    }
    std::ranges::sort(state_.jumped);
    const PassengerOutcome outcome =
        move_passengers(simulation(), passengers_, {travelling ? tick_seconds : 0, state_.jumped});
    jumped_in_tick_.insert(jumped_in_tick_.end(), state_.jumped.begin(), state_.jumped.end());
    state_.jumped.clear();

    if (travelling) place_objects(simulation().moved());
    place_objects(outcome.evicted);
    settle_jams(outcome.jams);
    for (std::size_t i = 0; i < passengers_.size(); ++i)
        if (passengers_[i].moved) passenger_owners_[i]->after_being_moved(passengers_[i], travelling);
}

std::vector<BodyId> Physics::moved_machines() const {
    std::vector<BodyId> bodies;
    if (simulation().moved().empty()) return bodies;
    for (const Collider* collider : state_.colliders) {
        const std::optional<BodyId> body = collider != nullptr ? ColliderAccess::body(*collider) : std::nullopt;
        if (body && simulation().definition(*body).motion == Motion::kinematic &&
            simulation().last_pose(*body) != simulation().pose(*body))
            bodies.push_back(*body);
    }
    std::ranges::sort(bodies);
    bodies.erase(std::ranges::unique(bodies).begin(), bodies.end());
    return bodies;
}

// Placing an object follows pointers from its owner to its components. Each link is prefetched a few objects ahead of
// the next.
void Physics::place_objects(std::span<const BodyId> moved) {
    constexpr std::size_t lead = 6;
    const auto owner_at = [&](std::size_t i) {
        const auto body = i < moved.size() ? static_cast<std::size_t>(moved[i]) : state_.owners.size();
        return body < state_.owners.size() ? state_.owners[body] : nullptr;
    };
    for (std::size_t i = 0; i < moved.size(); ++i) {
        if (const BodyOwner* owner = owner_at(i + 4 * lead)) bodies::prefetch(*owner);
        if (const BodyOwner* owner = owner_at(i + 3 * lead)) bodies::prefetch(owner->body_object());
        if (const BodyOwner* owner = owner_at(i + 2 * lead))
            __builtin_prefetch(owner->body_object().components().data());
        if (const BodyOwner* owner = owner_at(i + lead))
            for (const auto& component : owner->body_object().components()) __builtin_prefetch(component.get());
        if (const BodyOwner* owner = owner_at(i)) owner->place_object();
    }
}

// A body with nowhere to go does not yield, and so it crushes, unless it is one that may be destroyed.
void Physics::settle_jams(std::span<const Jam> jams) {
    for (const Jam& jam : jams) {
        const BodyOwner* owner = slot_of(state_.owners, jam.body);
        if (owner == nullptr) continue;
        if (owner->body_object().get<Expendable>() != nullptr)
            owner->body_object().destroy();
        else
            passengers_[jam.passenger].crusher = jam.contact;
    }
}

void Physics::collect_events() {
    for (const TouchEvent& event : simulation().take_events()) {
        Collider* a = collider_of(event.a);
        Collider* b = collider_of(event.b);
        events_.add({a, b, event.entered, a->is_trigger() || b->is_trigger(), event.point, event.normal, event.speed,
                     event.impulse});
    }
}

void Physics::restore(const Saved& saved) {
    state_ = saved;
    restoring_ = true;
}

ColliderId Physics::add(Collider& collider, BodyId body, const PlacedShape& shape,
                        const ColliderDefinition& definition) {
    const ColliderId id = simulation().add_collider(body, shape, definition);
    slot_of(state_.colliders, id) = &collider;
    note_solid(id);
    return id;
}

void Physics::note_solid(ColliderId collider) {
    const ColliderDefinition& definition = simulation().definition(collider);
    if (definition.trigger || definition.layers == character_layer) return;
    if (state_.playing) state_.jumped.push_back(collider);
    if (simulation().definition(simulation().body_of(collider)).motion == Motion::dynamic) return;
    const PlacedShape& placed = simulation().placed(collider);
    double bottom = simulation().bounds(collider).min.y;
    if (const auto* plane = std::get_if<Plane>(&placed.shape)) {
        // A horizontal plane's lowest point is its height, a vertical one is ignored, and a sloping one has none.
        constexpr double level = 1e-9;
        const double rise = std::abs(normalize(placed.pose.rotation * DVec3(plane->normal)).y);
        if (rise < level) return;
        if (rise > 1 - level) bottom = placed.pose.position.y;
    }
    state_.lowest = std::min(bottom, state_.lowest.value_or(bottom));
}

void Physics::remove(ColliderId collider) {
    simulation().remove_collider(collider);
    collect_events();
    slot_of(state_.colliders, collider) = nullptr;
}

void Physics::reshape(ColliderId collider, const PlacedShape& shape) {
    simulation().reshape(collider, shape);
    note_solid(collider);
}

void Physics::redefine(ColliderId collider, const ColliderDefinition& definition) {
    simulation().redefine(collider, definition);
    note_solid(collider);
    collect_events();
}

void Physics::set_reporting(ColliderId collider, Reporting reporting) {
    simulation().set_reporting(collider, reporting);
    collect_events();
}

void Physics::adopt(BodyId body, BodyOwner* owner) {
    slot_of(state_.owners, body) = owner;
}

void Physics::redefine(BodyId body, const BodyDefinition& definition) {
    simulation().redefine(body, definition);
    collect_events();
}

void Physics::teleport(BodyId body, const Pose& pose) {
    simulation().teleport(body, pose);
    for (const ColliderId collider : simulation().colliders_of(body)) note_solid(collider);
}

void Physics::drive(BodyId body, const Pose& pose, bool promote) {
    const Pose& now = simulation().pose(body);
    const Motion motion = simulation().definition(body).motion;
    if (pose == now && motion != Motion::kinematic) return;
    const bool near = distance(pose.position, now.position) <= longest_steer &&
                      std::abs(dot(pose.rotation, now.rotation)) >= widest_steer;
    const bool travels = state_.playing && (near || travelling_);
    if (!travels || (motion != Motion::kinematic && !promote)) return teleport(body, pose);
    if (motion != Motion::kinematic) redefine(body, {.motion = Motion::kinematic});
    simulation().steer_to(body, pose);
}

void Physics::place(const BodyOwner& owner, const Pose& pose) {
    const Scoped placing(placing_, &owner);
    owner.body_object().set_world_pose(pose.position, pose.rotation);
}
} // namespace amble::detail
