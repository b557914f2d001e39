#include "amble/physics/mover/mover.hpp"

#include <algorithm>
#include <stdexcept>

#include "amble/geometry/float_mode.hpp"
#include "amble/physics/mover/air_move.hpp"
#include "amble/physics/mover/depenetration.hpp"
#include "amble/physics/mover/ground_contact.hpp"
#include "amble/physics/mover/ground_move.hpp"
#include "amble/physics/mover/slide.hpp"
#include "amble/physics/mover/tolerances.hpp"

namespace amble {
namespace {
// Speeds, as shares of the walking speed.
constexpr double sprint_pace = 1.75;
constexpr double crouch_pace = 0.5;
constexpr double climb_pace = 0.7;
constexpr double fly_pace = 2;
// Changes of velocity in one tick, likewise. On the ground, even a sprint is reversed within 0.15 s.
constexpr double ground_grip = 2 * sprint_pace / 9;
constexpr double air_grip = 3 * tick_seconds;

constexpr int forgiven_ticks = 5;      // For a jump pressed early or late: under 0.1 s.
constexpr double least_leap = 1.0 / 3; // Of the jump's speed, by which it outruns ground that is rising.
constexpr double longest_ride = 1e4;   // Metres. A sweep takes time by its length, so there must be a limit.

MoverSettings validated(const MoverSettings& settings) {
    validate(settings);
    return settings;
}

bool is_possible(const MoverState& state) {
    constexpr double leeway = 2; // For what one tick adds before the limit is applied again.
    if (!(length(state.feet) <= Mover::farthest * leeway && length(state.velocity) <= Mover::fastest * leeway &&
          length(state.stride) <= Mover::fastest * leeway))
        return false;
    constexpr double least_y = detail::least_support_y / leeway; // A tick divides by it.
    const auto points_up = [](const DVec3& normal) { return normal.y >= least_y && length(normal) <= leeway; };
    if (!state.ground) return true;
    const Ground& ground = *state.ground;
    return points_up(ground.contact.normal) && points_up(ground.surface_normal) && is_finite(ground.contact.point) &&
           std::isfinite(ground.level);
}

// Faster than any change that walking asks for, as only a landing leaves a body.
bool is_skid(const DVec3& velocity, double speed) {
    const double fastest_change = 2 * sprint_pace * speed;
    return length_squared(velocity) > fastest_change * fastest_change;
}

// A skid halves as it begins and on each tick, so that even 1,000 m/s is a short one.
DVec3 next_stride(const DVec3& stride, const DVec3& wish, double speed) {
    const DVec3 change = wish - stride;
    const double grip = speed * ground_grip;
    if (length_squared(change) <= grip * grip) return wish;
    return stride + (is_skid(change, speed) ? change / 2.0 : no_longer_than(change, grip));
}
} // namespace

Mover::Mover(const Obstacles& obstacles, const MoverSettings& settings, Kernel kernel)
    : settings_(validated(settings)) {
    const DefaultFloatMode float_mode;
    context_ = std::make_unique<detail::MoveContext>(obstacles, kernel, settings);
    set_state({});
}

Mover::Mover(Mover&&) noexcept = default;
Mover& Mover::operator=(Mover&&) noexcept = default;
Mover::~Mover() = default;

void Mover::tick(const MoveIntent& intent) {
    const DefaultFloatMode float_mode;
    const DVec3 asked = is_finite(intent.direction) ? intent.direction : DVec3(0);
    const double speed = settings_.speed;
    context_->contacts.count = 0;
    if (state_.flying) {
        state_.velocity = no_longer_than(asked, 1.0) * (speed * fly_pace * (intent.sprint ? 2 * sprint_pace : 1));
        state_.feet += state_.velocity * tick_seconds;
        return;
    }

    context_->facets.refresh(state_.velocity * tick_seconds);
    update_posture(intent.crouch);
    if (intent.climb) {
        launch(no_longer_than(asked, 1.0) * (speed * climb_pace));
        detail::collide_and_slide(*context_, state_.feet, state_.velocity * tick_seconds);
        return;
    }

    const double pace = intent.crouch || state_.crouched ? crouch_pace : intent.sprint ? sprint_pace : 1;
    const DVec3 wish = no_longer_than(horizontal(asked), 1.0) * (speed * pace);
    if (state_.ground) state_.stride = next_stride(state_.stride, wish, speed);
    update_jump(intent.jump);
    if (state_.ground) {
        walk_for(tick_seconds);
    } else {
        const bool steering = wish != DVec3(0);
        fall_for(tick_seconds,
                 steering ? no_longer_than(wish - horizontal(state_.velocity), speed * air_grip) : DVec3(0));
    }
    if (state_.ground) context_->contacts.add(state_.ground->contact);
}

void Mover::update_posture(bool crouch) {
    const detail::MoveRules& rules = context_->rules;
    // A state saved from a taller body may say that one with no shaft is crouched.
    if (rules.standing_shaft == rules.crouching_shaft) state_.crouched = crouch = false;
    if (crouch == state_.crouched) return;
    if (!crouch && context_->facets.sweep(body(), upward(rules.standing_shaft - rules.crouching_shaft))) return;
    state_.crouched = crouch;
    context_->shaft = crouch ? rules.crouching_shaft : rules.standing_shaft;
}

void Mover::update_jump(bool pressed) {
    const double jump_speed = context_->rules.jump_speed;
    const bool wanted = pressed || state_.jump_buffer > 0;
    const bool able = state_.ground || state_.ledge_grace > 0;
    state_.jump_buffer = pressed ? forgiven_ticks : std::max(state_.jump_buffer - 1, 0);
    state_.ledge_grace = state_.ground ? forgiven_ticks : std::max(state_.ledge_grace - 1, 0);
    if (!wanted || !able || jump_speed == 0) return;

    DVec3 velocity = horizontal(state_.velocity) + upward(jump_speed);
    if (state_.ground) {
        const DVec3& slope = state_.ground->surface_normal;
        const double climb = -dot(horizontal(slope), state_.velocity) / slope.y;
        velocity = state_.stride + upward(std::max(jump_speed, climb + jump_speed * least_leap));
    }
    launch(no_longer_than(velocity, fastest / 2));
}

void Mover::walk_for(double seconds) {
    const DVec3 move = state_.stride * seconds;
    if (length_squared(move) < tolerance::least_move * tolerance::least_move) {
        state_.velocity = DVec3(0);
        return detail::stand(*context_, state_);
    }
    const DVec3 from = state_.feet;
    const double left = detail::ground_move(*context_, state_, move);
    state_.velocity = horizontal(state_.feet - from) * (1 / (seconds * (1 - left)));
    // A skid, unlike a walk, loses the speed that a wall has taken.
    if (is_skid(state_.stride, settings_.speed)) state_.stride = state_.velocity;
    if (left > 0) detail::air_move(*context_, state_, {seconds * left, settings_.gravity});
}

void Mover::fall_for(double seconds, const DVec3& steering) {
    state_.velocity = no_longer_than(state_.velocity, fastest);
    const double left = detail::air_move(*context_, state_, {seconds, settings_.gravity, steering});
    if (!state_.ground) return;
    state_.stride = is_skid(state_.velocity, settings_.speed) ? state_.velocity / 2.0 : state_.velocity;
    if (left > 0) walk_for(seconds * left);
}

bool Mover::spawn(const DVec3& feet) {
    const DefaultFloatMode float_mode;
    if (!(length(feet) <= farthest)) throw std::invalid_argument("a spawn must be within 100,000 km of the origin");
    const MoverState before = state_;
    set_state({.feet = feet});
    context_->facets.refresh(DVec3(0));
    const std::optional<DVec3> clear = detail::nearest_clear(*context_, feet, 2 * height());
    if (!clear) {
        set_state(before);
        return false;
    }
    state_.feet = *clear;
    state_.ground = detail::ground_under(*context_, *clear, tolerance::support, detail::any_level);
    if (!state_.ground) state_.ground = detail::wedge_under(*context_, *clear, tolerance::support);
    return true;
}

void Mover::launch(const DVec3& velocity) {
    if (!(length(velocity) <= fastest)) throw std::invalid_argument("a launch must be at most 10,000 m/s");
    state_ = {.feet = state_.feet, .velocity = velocity, .crouched = state_.crouched, .flying = state_.flying};
}

void Mover::set_flying(bool flying) {
    if (flying == state_.flying) return;
    set_state({.feet = state_.feet, .flying = flying});
    move_clear();
}

void Mover::set_settings(const MoverSettings& settings) {
    const DefaultFloatMode float_mode;
    settings_ = validated(settings);
    context_->rules = detail::MoveRules(settings);
    state_.crouched = state_.crouched && context_->rules.crouching_shaft < context_->rules.standing_shaft;
    set_state(state_);
    move_clear();
    // New settings may have made the ground too steep.
    if (state_.ground)
        state_.ground = detail::ground_under(*context_, state_.feet, tolerance::support, detail::any_level);
}

void Mover::move_clear() {
    const DefaultFloatMode float_mode;
    if (state_.flying) return;
    context_->facets.refresh(DVec3(0));
    const std::optional<DVec3> clear = detail::nearest_clear(*context_, state_.feet, 2 * height());
    state_.feet = clear ? *clear : detail::first_clear_above(*context_, state_.feet);
    if (state_.ground) detail::stand(*context_, state_);
}

void Mover::carry(const DVec3& displacement, std::uint32_t carrier) {
    const DefaultFloatMode float_mode;
    if (state_.flying || !(length(displacement) <= longest_ride)) return;
    const DVec3 from = state_.feet;
    context_->facets.refresh(displacement);
    context_->facets.ignore(carrier);
    detail::collide_and_slide(*context_, state_.feet, displacement);
    context_->facets.ignore(std::nullopt);
    if (!state_.ground) return;
    state_.ground->contact.point += state_.feet - from;
    state_.ground->level += state_.feet.y - from.y;
}

std::optional<MoverContact> Mover::push_clear() {
    const DefaultFloatMode float_mode;
    if (state_.flying) return std::nullopt;
    const double height_before = state_.feet.y;
    context_->facets.refresh(state_.velocity * tick_seconds);
    const std::optional<detail::FacetContact> crusher = detail::depenetrate(*context_, state_.feet);
    if (state_.ground) state_.ground->level += state_.feet.y - height_before;
    return crusher ? std::optional(detail::contact_of(*crusher)) : std::nullopt;
}

void Mover::set_state(const MoverState& state) {
    if (!is_possible(state)) throw std::invalid_argument("a character's position, velocity or ground is out of range");
    state_ = state;
    context_->blocked_move.reset();
    context_->shaft = state_.crouched ? context_->rules.crouching_shaft : context_->rules.standing_shaft;
}

double Mover::height() const {
    return state_.crouched ? settings_.crouching_height() : settings_.standing_height();
}

UprightCapsule Mover::body() const {
    return context_->body_at(state_.feet);
}

std::span<const MoverContact> Mover::contacts() const {
    return {context_->contacts.items.data(), context_->contacts.count};
}

std::uint64_t work_of(const Mover& mover) {
    return mover.context_->facets.work();
}
} // namespace amble
