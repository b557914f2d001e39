#include "amble/world/play/hands.hpp"

#include <algorithm>
#include <utility>

#include "amble/geometry/angles.hpp"
#include "amble/support/error.hpp"
#include "amble/support/text.hpp"
#include "amble/world/archive.hpp"
#include "amble/world/components/character.hpp"
#include "amble/world/components/rigidbody.hpp"
#include "amble/world/play/toys.hpp"
#include "amble/world/share.hpp"
#include "amble/world/world.hpp"

namespace amble {
namespace {
constexpr double shot_range = 500;         // Metres.
constexpr double fastest_knock = 15;       // Metres a second that a shot gives to a body, however light.
constexpr double carry_stiffness = 18;     // The share of the way to the hands that a body covers in a second.
constexpr double fastest_carry = 14;       // Metres a second.
constexpr double carry_spin_kept = 0.8;    // Each tick.
constexpr double lowest_carry_pitch = -20; // Any lower, and the body would be pulled into its carrier.
constexpr double widest_swing = 45; // Degrees about its carrier between a body and the place that it is steered to.
constexpr double grip_slack = 2.5;  // Metres that a snagged body may lag, past the reach, before it is dropped.
constexpr double elbow_room = 0.4;  // Metres between a character and what it holds or makes.

DVec3 no_faster_than(double speed, const DVec3& velocity) {
    return velocity / std::max(1.0, length(velocity) / speed);
}

// What it holds, throws and makes starts from this velocity.
DVec3 frame_velocity(const Character& character) {
    return character.settings().relative_motion ? character.carrier_velocity() : DVec3(0);
}

// The dynamic body that the object is a part of, if any.
Rigidbody* loose_body_of(const GameObject* object) {
    for (; object != nullptr; object = object->parent())
        if (auto* body = object->get<Rigidbody>()) return body->definition().motion == Motion::dynamic ? body : nullptr;
    return nullptr;
}

// The object of the dynamic body that is nearest to that place, if any is near.
GameObject* loose_body_near(const World& world, const DVec3& place) {
    double nearest = 1; // Metres: far more than a recording rounds a place by.
    GameObject* found = nullptr;
    world.each<Rigidbody>([&](const Rigidbody& body) {
        const double away = distance(body.object().world_position(), place);
        if (away >= nearest || body.definition().motion != Motion::dynamic) return;
        nearest = away;
        found = &body.object();
    });
    return found;
}
} // namespace

void Hands::on_enable() {
    if (!character_) character_ = detail::share(object().get<Character>());
    if (!character_) throw Error(quote(object().name()) + " needs a character to have hands");
}

void Hands::tick() {
    if (const Keys& keys = character_->command().keys; keys != keys.held()) obey_presses();
    if (holding_) carry();
}

void Hands::obey_presses() {
    const Keys& keys = character_->command().keys;
    if (keys.has(Key::grab)) holding_ ? let_go(DVec3(0)) : grab();
    if (keys.has(Key::throw_held) && holding_) {
        let_go(aim(1).direction * definition_.throw_speed);
        ++tally_.throws;
    }
    if (keys.has(Key::shoot)) shoot();
    if (keys.has(Key::fire)) fire();
    if (keys.has(Key::spawn_box)) make("box");
    if (keys.has(Key::spawn_ball)) make("ball");
    if (keys.has(Key::spawn_wedge)) make("wedge");
}

Ray Hands::aim(double length) const {
    return {character_->head(), look_direction(character_->command().yaw, character_->command().pitch), length};
}

void Hands::grab() {
    const double radius = character_->settings().mover.radius;
    const auto hit = world().cast_ray(aim(radius + definition_.reach), {.ignored = &object()});
    Rigidbody* body = hit ? loose_body_of(hit->object) : nullptr;
    if (body == nullptr || body->mass() > definition_.strength) return;
    constexpr double corner_over_face = 1.7; // A cube's circumradius over its inradius.
    held_ = body->object();
    held_at_.reset();
    holding_ = true;
    hold_distance_ = radius + elbow_room + corner_over_face * distance(hit->point, held_->world_position());
}

GameObject* Hands::held() const {
    if (!holding_) return nullptr;
    return held_at_ ? loose_body_near(world(), *held_at_) : held_.get();
}

Rigidbody* Hands::held_body() {
    if (held_at_) {
        GameObject* found = held();
        held_ = found != nullptr ? Handle(*found) : Handle();
        held_at_.reset();
    }
    return held_ && held_->active() ? loose_body_of(held_.get()) : nullptr;
}

void Hands::carry() {
    Rigidbody* body = held_body();
    if (body == nullptr || loose_body_of(character_->ground_object()) == body) return let_go(DVec3(0));
    const DVec3 place = body->object().world_position();
    if (distance(place, character_->head()) > hold_distance_ + definition_.reach + grip_slack) return let_go(DVec3(0));

    const Command& command = character_->command();
    double yaw = command.yaw;
    DVec3 velocity = frame_velocity(*character_);
    if (character_->settings().relative_motion) {
        // It keeps up with a sprint, and goes round its carrier in a quick turn, so that it is never in the way.
        velocity += character_->mover().velocity();
        const double bearing = yaw_of(place - character_->head());
        if (const double turn = wrap_degrees(yaw - bearing); std::abs(turn) > widest_swing)
            yaw = bearing + std::copysign(widest_swing, turn);
    }
    const DVec3 hands =
        character_->head() + look_direction(yaw, std::max<double>(command.pitch, lowest_carry_pitch)) * hold_distance_;
    // It is steered by its velocity, and so still collides with everything on its way.
    body->set_velocity(velocity + no_faster_than(fastest_carry, (hands - place) * carry_stiffness));
    body->set_spin(body->spin() * carry_spin_kept);
}

void Hands::let_go(const DVec3& push) {
    if (Rigidbody* body = held_body())
        body->set_velocity(frame_velocity(*character_) + character_->mover().velocity() + push);
    holding_ = false;
    held_ = {};
}

void Hands::shoot() {
    ++tally_.shots;
    const Ray ray = aim(shot_range);
    const auto hit = world().cast_ray(ray, {.ignored = &object()});
    if (!hit) return;
    if (Rigidbody* body = loose_body_of(hit->object))
        body->apply_impulse(ray.direction * std::min(definition_.shot_impulse, body->mass() * fastest_knock),
                            hit->point);

    std::vector<std::shared_ptr<Shootable>> listeners;
    for (const GameObject* link = hit->object; link != nullptr; link = link->parent())
        for (const auto& component : link->components())
            if (auto listener = std::dynamic_pointer_cast<Shootable>(component))
                listeners.push_back(std::move(listener));
    spawn_toy(world(), "spark", {hit->point});
    for (const auto& listener : listeners) listener->on_shot(object(), hit->point);
}

void Hands::fire() {
    constexpr double clearance = 0.2; // Metres: more than the projectile's radius.
    const Ray ray = aim(character_->settings().mover.radius + 2 * clearance);
    const auto hit = world().cast_ray(ray, {.ignored = &object()});
    const double muzzle = (hit ? hit->distance : ray.length) - clearance;
    GameObject& projectile = spawn_toy(world(), "projectile", {ray.from + ray.direction * std::max(muzzle, 0.0)});
    if (Rigidbody* body = loose_body_of(&projectile))
        body->set_velocity(frame_velocity(*character_) + ray.direction * definition_.fire_speed);
    ++tally_.throws;
}

void Hands::make(const std::string& recipe) {
    // In front of the head, or against whatever is aimed at if that is nearer; with no room for it, not at all.
    const Ray ray = aim(character_->settings().mover.radius + 3 * Toy::reach + elbow_room);
    const auto hit = world().cast_ray(ray, {.ignored = &object()});
    const DVec3 place =
        hit ? hit->point + hit->normal * Toy::reach : ray.from + ray.direction * (ray.length - Toy::reach);
    const DVec3 feet = character_->mover().feet();
    const DVec3 on_axis{feet.x, std::clamp(place.y, feet.y, ray.from.y), feet.z};
    if (distance(place, on_axis) < character_->settings().mover.radius + Toy::reach / 2) return;
    GameObject& toy = spawn_toy(world(), recipe, {place, rotation_from(character_->command().yaw)});
    Rigidbody* body = loose_body_of(&toy);
    if (const DVec3 frame = frame_velocity(*character_); body != nullptr && frame != DVec3(0))
        body->set_velocity(frame);
    ++tally_.made;
}

void Hands::exchange(Archive& archive) {
    archive.field("shots", tally_.shots);
    archive.field("throws", tally_.throws);
    archive.field("made", tally_.made);
    archive.field("holding", holding_);
    if (!holding_) return;
    archive.field("hold-distance", hold_distance_);
    DVec3 place = held_at_.value_or(held_ ? held_->world_position() : DVec3(0));
    archive.field("held-at", place);
    if (archive.restoring()) held_at_ = place;
}
} // namespace amble
