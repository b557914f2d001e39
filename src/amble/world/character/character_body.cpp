#include "amble/world/character/character_body.hpp"

#include <algorithm>
#include <utility>

#include "amble/geometry/angles.hpp"
#include "amble/physics/bodies/facets.hpp"
#include "amble/physics/coupling/placement.hpp"
#include "amble/physics/coupling/solids.hpp"
#include "amble/world/collision/collider_access.hpp"

namespace amble::detail {
namespace {
// Metres. Bodies stop farther off than a Mover does, or one that leans on a Character would nudge it along.
constexpr float character_standoff = 0.003f;
// Times a body's mass: the most of a character's that lands on it. More would drive a light body into the floor.
constexpr double heaviest_landing = 4;
} // namespace

CharacterBody::CharacterBody(Hooks hooks)
    : Collider({.shape = Capsule{}, .layers = character_layer, .baked = true}), hooks_(std::move(hooks)) {}

void CharacterBody::on_enable() {
    make_body(object(), {.motion = Motion::kinematic});
    Collider::on_enable();
}

void CharacterBody::on_disable() {
    Collider::on_disable();
    give_up_body();
    frame.reset();
    capsule_velocity_ = DVec3(0);
}

void CharacterBody::overrule(ColliderDefinition& collider) const {
    collider.standoff = character_standoff;
    if (flying_) collider.collides_with = 0;
}

void CharacterBody::gather(const Region& region, FacetSink& sink) const {
    gather_colliders(physics().simulation(), filter(), region, sink);
}

std::uint64_t CharacterBody::revision(const DBounds& box) const {
    // A change of layers changes the obstacles too. The odd multiplier keeps that from cancelling a change of the
    // count.
    constexpr std::uint64_t scatter = 0x9E3779B97F4A7C15U;
    const std::uint64_t layers = std::uint64_t{definition().layers} << 32 | definition().collides_with;
    return physics().simulation().revision(box, filter()) + layers * scatter;
}

void CharacterBody::move(Mover& mover, MoveIntent intent, const Settings& settings, double push_force) {
    Simulation& simulation = physics().simulation();
    if (std::exchange(relative_, settings.relative_motion) && !relative_ && !mover.grounded()) frame.reset();
    const bool alone =
        simulation.has_at_most_one_movable_body() && frame.velocity() == DVec3(0) && capsule_velocity_ == DVec3(0);
    if (alone || !BodyOwner::body()) return tick_on_surfaces(mover, intent, physics());

    const DVec3 from = mover.feet();
    const double landing_speed = mover.grounded() ? 0 : -(mover.velocity() + frame.velocity()).y;
    const Shove met = take_shoves(mover, settings.mass, push_force);
    const DVec3 pushed = shove + met.driven;
    intent.slide = pushed - met.early;
    if (relative_)
        frame.tick_relative(mover, intent, physics(), ladder);
    else
        frame.tick_absolute(mover, intent, physics(), ladder);

    // The capsule keeps moving during the bodies' step, or it would stop what shoves it and sweep its fellow passengers
    // off.
    const DVec3 along = unit_or_zero(pushed);
    const double blocked = dot(intent.slide - (mover.feet() - from) / tick_seconds, along);
    const DVec3 slid = along * std::clamp(length(pushed) - blocked, 0.0, length(pushed));
    set_capsule_velocity(frame.velocity() + slid);
    lag_ = slid * tick_seconds;
    if (slid == DVec3(0) || !mover.grounded()) shove = DVec3(0);

    const DVec3 wish = (mover.grounded() ? mover.state().stride : mover.velocity()) + frame.velocity();
    push_bodies(simulation, mover, ground_body(mover), wish, push_force);
    weigh_on_ground(mover, settings.mass, landing_speed);
}

// On the ground, adds what is gained to `shove`. In the air it goes straight into the velocity.
Shove CharacterBody::take_shoves(Mover& mover, double mass, double resistance) {
    shove -= mass > 0 ? no_longer_than(shove, resistance / mass * tick_seconds) : shove;
    if (mover.state().flying || physics().simulation().awake_count() == 0) return {};
    const DVec3 velocity = frame.velocity() + (mover.grounded() ? shove : horizontal(mover.velocity()));
    const Shove met = detail::take_shoves(physics().simulation(), mover, ground_body(mover), filter(), mass, velocity);
    if (mover.grounded()) {
        shove += met.gained;
        return met;
    }
    if (met.gained != DVec3(0)) mover.launch(no_longer_than(mover.velocity() + met.gained, Mover::fastest));
    return {};
}

void CharacterBody::weigh_on_ground(const Mover& mover, double mass, double landing_speed) {
    Simulation& simulation = physics().simulation();
    const std::optional<BodyId> ground = mass > 0 ? ground_body(mover) : std::nullopt;
    const bool rides = ground && simulation.definition(*ground).motion == Motion::dynamic;
    if (!std::exchange(riding_, rides) && !rides) return;
    if (!rides) return simulation.set_ride(*BodyOwner::body(), std::nullopt);

    const DVec3& point = mover.ground()->contact.point;
    simulation.set_ride(*BodyOwner::body(), Ride{*ground, mass, point});
    if (landing_speed == 0) return;
    const double closing = std::max(landing_speed + simulation.velocity_at(*ground, point).y, 0.0);
    simulation.apply_impulse(*ground, upward(-closing * std::min(mass, simulation.mass(*ground) * heaviest_landing)),
                             point);
}

void CharacterBody::set_capsule_velocity(const DVec3& velocity) {
    if (std::exchange(capsule_velocity_, velocity) != velocity && BodyOwner::body())
        physics().simulation().set_velocity(*BodyOwner::body(), velocity, DVec3(0));
}

std::optional<BodyId> CharacterBody::ground_body(const Mover& mover) const {
    const Collider* ground =
        mover.grounded() ? physics().collider_of(ColliderId{mover.ground()->contact.facet.collider}) : nullptr;
    return ground != nullptr ? ColliderAccess::body(*ground) : std::nullopt;
}

void CharacterBody::follow(const Mover& mover, bool travelled) {
    const std::optional<BodyId> body = BodyOwner::body();
    if (!body || physics().restoring()) return;
    if (travelled)
        physics().simulation().slide_to(*body, mover.feet() - lag_);
    else
        physics().simulation().teleport(*body, {mover.feet()});
    lag_ = DVec3(0);
    if (radius_ != mover.settings().radius || height_ != mover.height()) reshape(mover);
    if (flying_ == mover.state().flying) return;
    flying_ = mover.state().flying;
    redefine_colliders();
}

void CharacterBody::reshape(const Mover& mover) {
    radius_ = mover.settings().radius;
    height_ = mover.height();
    Definition changed = definition();
    changed.shape = Capsule{static_cast<float>(radius_), static_cast<float>(std::max(height_ / 2, radius_))};
    changed.offset = {upward(height_ / 2)};
    set_definition(changed);
}

bool CharacterBody::relocate(Mover& mover, const DVec3& feet, std::span<const ColliderId> cabins) {
    const MoverState before = mover.state();
    if (Trail* trail = MoverAccess::context(mover).trail) trail->arrive(mover.body().base);
    mover.set_state({.feet = feet});
    const auto is_solid = [&](ColliderId id) { return std::ranges::count(cabins, id) == 0; };
    const std::optional<DVec3> place = Placement(physics().simulation(), filter(), mover, is_solid).spawn_point(feet);
    if (!place || !mover.spawn(*place)) {
        mover.set_state(before);
        return false;
    }
    frame.reset();
    set_capsule_velocity(DVec3(0));
    if (BodyOwner::body()) weigh_on_ground(mover, 0, 0);
    shove = DVec3(0);
    crushed = pressed_ = false;
    return true;
}

std::vector<ColliderId> CharacterBody::enclosures_of(const DVec3& point) const {
    const Simulation& simulation = physics().simulation();
    std::vector<ColliderId> found;
    simulation.visit_near({point, point}, filter(), [&](ColliderId id) {
        if (encloses(simulation.placed(id), point)) found.push_back(id);
    });
    return found;
}

std::optional<Passenger> CharacterBody::as_passenger(bool travelling) {
    Mover* mover = hooks_.mover();
    if (mover == nullptr || mover->state().flying || !BodyOwner::body()) return std::nullopt;
    Passenger passenger{
        .mover = mover, .filter = filter(), .capsule = BodyOwner::body(), .pressed = pressed_ || crushed};
    if (!travelling) return passenger;
    passenger.carrier = frame.carrier(*mover, physics());
    if (!passenger.carrier && relative_) passenger.drift = frame.velocity() * tick_seconds;
    return passenger;
}

void CharacterBody::after_being_moved(const Passenger& passenger, bool travelling) {
    if (!enabled() || hooks_.mover() == nullptr) return; // A hook that ran since has removed or moved it.
    pressed_ = passenger.pressed;
    Mover& mover = *passenger.mover;
    if (relative_ && !passenger.carrier)
        frame.meet(mover, mover.contacts().subspan(std::min(passenger.first_contact, mover.contacts().size())),
                   physics());
    hooks_.after_being_moved(passenger, travelling);
}

double CharacterBody::carrier_turn(const Mover& mover) const {
    const std::optional<ColliderId> carrier = frame.carrier(mover, physics());
    if (!carrier) return 0;
    const Simulation& simulation = physics().simulation();
    const BodyId body = simulation.body_of(*carrier);
    if (simulation.pose(body).rotation == simulation.last_pose(body).rotation) return 0;
    const DQuat turn = simulation.pose(body).rotation * conjugate(simulation.last_pose(body).rotation);
    return wrap_degrees(2 * arc_tangent(turn.y, turn.w));
}

void CharacterBody::announce_crush(const MoverContact& crusher) {
    Collider* other = physics().collider_of(ColliderId{crusher.facet.collider});
    if (other == nullptr) return;
    const CollisionEvent event{this, other, true, false, crusher.point, crusher.normal};
    for (const ListenerRef& ref : ColliderAccess::listeners(*this)) ref.listener->on_crushed(event);
}
} // namespace amble::detail
