// Mover::tick(): the built-in feel. It turns an intent into a velocity, and leaves collision to detail::move().
#include <algorithm>
#include <cmath>

#include "amble/geometry/float_mode.hpp"
#include "amble/physics/mover/move.hpp"
#include "amble/physics/mover/mover.hpp"
#include "amble/physics/mover/paces.hpp"
#include "amble/physics/mover/slide.hpp"

namespace amble {
namespace {
using detail::climb_share, detail::swim_share, detail::fly_share, detail::fast_fly_share;

constexpr double least_leap = 1.0 / 3; // Of the jump's speed: a jump outruns rising ground by at least this much.

// Depths of water, as shares of the body's height.
constexpr double swimming_depth = 0.6;
constexpr double floating_depth = 0.75;
constexpr double leaping_depth = 0.9; // In less, a swimmer can jump out.

constexpr double water_drag = 0.1;  // The share of the way to the wanted velocity that one tick goes.
constexpr double float_rate = 2.5;  // Metres a second towards the floating depth, for each metre from it.
constexpr double fastest_float = 1; // Metres a second.

bool has_built_in_braking(const MoverSettings& settings, double grip) {
    return !settings.braking && grip == 1;
}

// Faster than any change that walking asks for, so only a landing can leave a body at this speed.
double skid_speed(const MoverSettings& settings) {
    return 2 * std::max(settings.sprinting_speed(), settings.speed);
}

// A skid halves on each tick, so that even 1,000 m/s ends soon.
DVec3 next_stride(const DVec3& stride, const DVec3& wish, const MoverSettings& settings, double grip) {
    const DVec3 change = wish - stride;
    const double most = settings.acceleration_per_tick() * grip;
    if (const double braking = settings.braking_per_tick() * grip; braking != most && dot(change, stride) < 0) {
        // Braking limits the part of the change that slows the body, and acceleration the part that turns it.
        const DVec3 slowing = stride * (dot(change, stride) / length_squared(stride));
        if (length(slowing) <= braking && length(change - slowing) <= most) return wish;
        return no_longer_than(stride + no_longer_than(slowing, braking) + no_longer_than(change - slowing, most),
                              std::max(length(stride), length(wish)));
    }
    if (length_squared(change) <= most * most) return wish;
    const double skid = skid_speed(settings);
    const bool skidding = length_squared(change) > skid * skid && has_built_in_braking(settings, grip);
    return stride + (skidding ? change / 2.0 : no_longer_than(change, most));
}

DVec3 air_steering(const DVec3& velocity, const DVec3& wish, const MoverSettings& settings) {
    if (wish == DVec3(0)) return wish;
    DVec3 change = wish - horizontal(velocity);
    if (const double along = dot(change, wish); along < 0 && !settings.air_brake)
        change -= wish * (along / length_squared(wish));
    return no_longer_than(change, settings.air_control_per_tick());
}

int whole_ticks(double seconds) {
    return static_cast<int>(seconds * ticks_per_second + 0.5); // NOLINT(bugprone-incorrect-roundings): never negative.
}
} // namespace

void Mover::tick(const MoveIntent& intent) {
    const DefaultFloatMode float_mode;
    const DVec3 asked = is_finite(intent.direction) ? intent.direction : DVec3(0);
    context_->contacts.count = 0;
    if (state_.flying) {
        state_.velocity = no_longer_than(asked, 1.0) * (settings_.speed * (intent.sprint ? fast_fly_share : fly_share));
        state_.feet += state_.velocity * tick_seconds;
        return;
    }

    context_->facets.refresh(state_.velocity * tick_seconds);
    const bool in_deep_water = would_swim(intent.water_depth);
    update_posture(intent.crouch && !in_deep_water);
    if (intent.climb) {
        launch(no_longer_than(asked, 1.0) * (settings_.speed * climb_share));
        return detail::collide_and_slide(*context_, state_.feet, state_.velocity * tick_seconds);
    }
    if (in_deep_water && swim(intent, asked)) return;
    walk(intent, asked);
}

void Mover::walk(const MoveIntent& intent, const DVec3& asked) {
    const double speed = intent.crouch || state_.crouched ? settings_.crouching_speed()
                         : intent.sprint                  ? settings_.sprinting_speed()
                                                          : settings_.speed;
    const DVec3 wish = no_longer_than(horizontal(asked), 1.0) * speed;
    const double grip = intent.grip >= 0 ? intent.grip : 1;
    const bool slides = intent.slide != DVec3(0) && state_.ground && length(intent.slide) <= fastest / 2;
    if (state_.ground) state_.stride = next_stride(state_.stride, wish, settings_, grip);
    update_jump(intent.jump);

    detail::MoveRequest request{state_.ground ? state_.stride : state_.velocity, tick_seconds, settings_.gravity};
    if (slides) request.velocity += horizontal(intent.slide);
    if (!state_.ground) {
        request.steering = air_steering(state_.velocity, wish, settings_);
        request.velocity = no_longer_than(request.velocity, fastest);
    }
    if (has_built_in_braking(settings_, grip)) request.skid_speed = skid_speed(settings_);
    const bool was_grounded = grounded();
    detail::move(*context_, state_, request);

    // When speed changes slowly, speed that built up against a wall would have to be undone before backing away.
    const bool sluggish = settings_.acceleration || !has_built_in_braking(settings_, grip);
    constexpr double blocked = 0.99; // Of the square of the speed.
    if (sluggish && was_grounded && grounded() && !slides && state_.ground->support != Support::step &&
        length_squared(state_.velocity) < length_squared(state_.stride) * blocked)
        state_.stride = state_.velocity;
}

bool Mover::would_swim(double water_depth) const {
    return water_depth > 0 && water_depth > swimming_depth * settings_.standing_height();
}

// Returns false if the body is leaping out of the water, and so moves as it does in the air.
bool Mover::swim(const MoveIntent& intent, const DVec3& asked) {
    const double height = settings_.standing_height();
    const double speed = settings_.speed * swim_share;
    if (intent.water_depth < leaping_depth * height) {
        // The feet rise to half of a jump above the surface, which clears a low bank.
        const double lift = intent.water_depth + settings_.jump_height / 2;
        if (intent.jump && settings_.jump_height > 0)
            launch(horizontal(state_.velocity) + upward(std::sqrt(2 * settings_.gravity * lift)));
        if (state_.velocity.y > speed + fastest_float) return false;
    }
    DVec3 wish = no_longer_than(asked, 1.0) * speed;
    const double to_surface = (intent.water_depth - floating_depth * height) * float_rate;
    if (wish.y >= 0) wish.y = std::min(std::max(wish.y, fastest_float), to_surface);
    move(no_longer_than(glm::mix(state_.velocity, wish, water_drag), fastest), tick_seconds);
    return true;
}

void Mover::update_jump(bool pressed) {
    const double jump_speed = context_->rules.jump_speed;
    const bool wanted = pressed || state_.jump_buffer > 0;
    const bool able = state_.ground || state_.ledge_grace > 0;
    state_.jump_buffer = pressed ? whole_ticks(settings_.early_jump) : std::max(state_.jump_buffer - 1, 0);
    state_.ledge_grace = state_.ground ? whole_ticks(settings_.late_jump) : std::max(state_.ledge_grace - 1, 0);
    if (!wanted || !able || jump_speed == 0) return;

    DVec3 velocity = horizontal(state_.velocity) + upward(jump_speed);
    if (state_.ground) {
        const DVec3& slope = state_.ground->surface_normal;
        const double climb = -dot(horizontal(slope), state_.velocity) / slope.y;
        velocity = state_.stride + upward(std::max(jump_speed, climb + jump_speed * least_leap));
    }
    launch(no_longer_than(velocity, fastest / 2));
}
} // namespace amble
