#include "amble/world/character/character_body.hpp"

#include <algorithm>
#include <utility>

#include "amble/physics/bodies/facets.hpp"
#include "amble/world/collision/collider_access.hpp"
#include "amble/world/systems.hpp"

namespace amble::detail {
namespace {
// Metres. Bodies stop further off than a Mover keeps, or one that leans on a Character would nudge it along.
constexpr float character_standoff = 0.003f;
// Metres: the thickness given to a Character's axis when asking whether it is inside something.
constexpr float axis_radius = 0.001f;

PlacedShape capsule_at(const DVec3& feet, double radius, double height) {
    return {Capsule{static_cast<float>(radius), static_cast<float>(std::max(height / 2, radius))},
            {feet + upward(height / 2)}};
}

// The least distance at which `blocked` is false, going out in growing strides and then halving back.
template <class Blocked>
std::optional<double> first_free(double stride, double limit, Blocked&& blocked) {
    constexpr double precision = 0.001; // Metres.
    constexpr double growth = 1.1;      // Slow enough not to stride over a gap that is near.
    double inside = 0;
    double outside = stride;
    while (blocked(outside)) {
        if (outside > limit) return std::nullopt;
        inside = std::exchange(outside, outside * growth + stride);
    }
    while (outside - inside > precision) {
        const double middle = (inside + outside) / 2;
        (blocked(middle) ? inside : outside) = middle;
    }
    return outside;
}
} // namespace

CharacterBody::CharacterBody(std::function<void()> after_step)
    : Collider({.shape = Capsule{}, .layers = character_layer, .baked = true}), after_step_(std::move(after_step)) {}

void CharacterBody::on_enable() {
    make_body(object(), {.motion = Motion::kinematic});
    Collider::on_enable();
}

void CharacterBody::on_disable() {
    Collider::on_disable();
    give_up_body();
    drift_ = DVec3(0);
}

void CharacterBody::overrule(ColliderDefinition& collider) const {
    collider.standoff = character_standoff;
    if (flying_) collider.collides_with = 0;
}

void CharacterBody::gather(const Region& region, FacetSink& sink) const {
    gather_colliders(physics().simulation(), filter(), region, sink);
}

std::uint64_t CharacterBody::revision(const DBounds& box) const {
    // Other layers mean other obstacles. An odd multiplier keeps any change of them from passing for a small count.
    constexpr std::uint64_t scatter = 0x9E3779B97F4A7C15U;
    const std::uint64_t layers = std::uint64_t{definition().layers} << 32 | definition().collides_with;
    return physics().simulation().revision(box, filter()) + layers * scatter;
}

void CharacterBody::follow(const Mover& mover, bool travelled) {
    const std::optional<BodyId> body = BodyOwner::body();
    if (!body || physics().restoring()) return;
    Simulation& simulation = physics().simulation();
    if (travelled)
        simulation.slide_to(*body, mover.feet());
    else
        simulation.teleport(*body, {mover.feet()});
    if (radius_ != mover.settings().radius || height_ != mover.height()) reshape(mover);
    if (flying_ == mover.state().flying) return;
    flying_ = mover.state().flying;
    redefine_colliders();
}

void CharacterBody::reshape(const Mover& mover) {
    radius_ = mover.settings().radius;
    height_ = mover.height();
    const PlacedShape capsule = capsule_at(DVec3(0), radius_, height_);
    Definition changed = definition();
    changed.shape = capsule.shape;
    changed.offset = capsule.pose;
    set_definition(changed);
}

std::optional<BodyId> CharacterBody::body_at(const MoverContact& contact) const {
    const Collider* collider = physics().collider_of(ColliderId{contact.facet.collider});
    return collider != nullptr ? ColliderAccess::body(*collider) : std::nullopt;
}

std::optional<BodyId> CharacterBody::ground_body(const Mover& mover) const {
    return mover.grounded() ? body_at(mover.ground()->contact) : std::nullopt;
}

void CharacterBody::change_footing(Mover& mover, bool was_grounded) {
    if (!BodyOwner::body()) return;
    Simulation& simulation = physics().simulation();
    DVec3 ground_velocity{0};
    if (const std::optional<BodyId> ground = ground_body(mover))
        ground_velocity = simulation.velocity_at(*ground, mover.feet());

    MoverState state = mover.state();
    if (was_grounded && !mover.grounded() && !state.flying && drift_ != DVec3(0)) {
        state.velocity += drift_;
        mover.set_state(state);
        mover.carry(drift_ * tick_seconds, ~std::uint32_t{0}); // For this tick, in which no ground will carry it.
    } else if (!was_grounded && ground_velocity != DVec3(0)) {
        state.stride -= horizontal(ground_velocity);
        mover.set_state(state);
    }
    // The capsule drifts with its ground, or it would sweep its fellow passengers off.
    if (std::exchange(drift_, ground_velocity) != ground_velocity)
        simulation.set_velocity(*BodyOwner::body(), drift_, DVec3(0));
}

void CharacterBody::push_bodies(const Mover& mover, double force) {
    Simulation& simulation = physics().simulation();
    const DVec3 wish = mover.grounded() ? mover.state().stride + drift_ : mover.velocity();
    const std::optional<BodyId> ground = ground_body(mover);
    const std::span<const MoverContact> contacts = mover.contacts();
    for (std::size_t i = 0; i < contacts.size(); ++i) {
        const std::optional<BodyId> body = body_at(contacts[i]);
        if (!body || body == ground || simulation.definition(*body).motion != Motion::dynamic) continue;
        if (std::ranges::any_of(contacts.first(i), [&](const MoverContact& c) { return body_at(c) == body; })) continue;

        // At the height of its centre of mass, so that a crate slides and does not topple.
        const DVec3 point = horizontal(contacts[i].point) + upward(simulation.center_of_mass(*body).y);
        const DVec3 along = unit_or_zero(-horizontal(contacts[i].normal));
        const double shortfall = dot(wish, along) - std::max(dot(simulation.velocity_at(*body, point), along), 0.0);
        if (shortfall > 0)
            simulation.apply_force(*body, along * std::min(force, simulation.mass(*body) * shortfall / tick_seconds),
                                   point);
    }
}

void CharacterBody::ride(Mover& mover) {
    const std::optional<BodyId> ground = ground_body(mover);
    if (!ground) return;
    const DVec3 move = physics().simulation().carried_by(*ground, mover.body().base);
    if (move != DVec3(0)) mover.carry(move, mover.ground()->contact.facet.collider);
}

std::optional<CollisionEvent> CharacterBody::make_room(Mover& mover) {
    const std::optional<MoverContact> crusher = mover.push_clear();
    if (std::exchange(crushed_, crusher.has_value()) || !crusher) return std::nullopt;
    Collider* other = physics().collider_of(ColliderId{crusher->facet.collider});
    return CollisionEvent{this, other, true, false, crusher->point, crusher->normal};
}

void CharacterBody::tell_of_crush(const CollisionEvent& crush) const {
    for (const ListenerRef& ref : ColliderAccess::listeners(*this)) ref.listener->on_crushed(crush);
}

bool CharacterBody::overlaps_a_solid(const PlacedShape& shape) const {
    const Simulation& simulation = physics().simulation();
    bool found = false;
    simulation.visit_near(bounds_of(shape), filter(), [&](ColliderId id) {
        const PlacedShape& other = simulation.placed(id);
        found = found || (!std::holds_alternative<TriangleMesh>(other.shape) && check_collision(shape, other));
    });
    return found;
}

bool CharacterBody::is_engulfed(const Mover& mover, const DVec3& feet) const {
    const double radius = mover.settings().radius;
    return overlaps_a_solid(capsule_at(feet + upward(radius), axis_radius, mover.height() - 2 * radius));
}

DVec3 CharacterBody::way_out(const Mover& mover, const DVec3& feet) const {
    if (!is_engulfed(mover, feet)) return feet;
    const double radius = mover.settings().radius;
    // A little off the floor, which a body that is about to stand on it is not in.
    constexpr double lift = 0.002;
    DVec3 best = feet;
    double limit = Mover::farthest / 2;
    for (const DVec3& direction : {upward(1), DVec3(1, 0, 0), DVec3(-1, 0, 0), DVec3(0, 0, 1), DVec3(0, 0, -1)}) {
        const std::optional<double> free = first_free(radius / 2, limit, [&](double distance) {
            return overlaps_a_solid(capsule_at(feet + direction * distance + upward(lift), radius, mover.height()));
        });
        if (!free || *free >= limit) continue;
        limit = *free;
        best = feet + direction * *free + upward(direction.y * lift);
    }
    return best;
}
} // namespace amble::detail
