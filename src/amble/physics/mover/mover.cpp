#include "amble/physics/mover/mover.hpp"

#include <algorithm>
#include <stdexcept>

#include "amble/geometry/float_mode.hpp"
#include "amble/physics/mover/depenetration.hpp"
#include "amble/physics/mover/ground_contact.hpp"
#include "amble/physics/mover/ground_move.hpp"
#include "amble/physics/mover/move.hpp"
#include "amble/physics/mover/one_sided.hpp"
#include "amble/physics/mover/slide.hpp"
#include "amble/physics/mover/tolerances.hpp"

namespace amble {
namespace {
constexpr double longest_move = 10;  // Seconds.
constexpr double longest_ride = 1e4; // Metres. A sweep takes time by its length, so there must be a limit.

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

bool same_size(const MoverSettings& a, const MoverSettings& b) {
    return a.radius == b.radius && a.standing_height() == b.standing_height() &&
           a.crouching_height() == b.crouching_height();
}

// A move on the ground leaves its mean velocity, which still points into a wall that it met part of the way.
DVec3 left_by_walls(const detail::MoveContext& context, const MoverState& state) {
    if (state.ground->support == Support::step) return state.velocity;
    detail::ClipPlanes walls;
    for (const MoverContact& contact : std::span(context.contacts.items).first(context.contacts.count)) {
        const bool climbed = contact.point.y < state.feet.y + tolerance::support;
        if (!climbed && !context.rules.walkable(contact.normal) && walls.size() < detail::ClipPlanes::capacity)
            walls.add(horizontal(contact.normal));
    }
    return walls.clip(state.velocity);
}

// The nearest clear place for the context's body that `old_body` can reach without crossing a surface.
std::optional<DVec3> room_to_resize(detail::MoveContext& context, const DVec3& feet, const UprightCapsule& old_body,
                                    double reach) {
    const detail::ObstaclesSolidTo obstacles(context.facets.obstacles(), old_body);
    const detail::ScopedObstacles scope(context, obstacles);
    const double ball = std::min(context.rules.radius, old_body.radius) / 2;
    return detail::nearest_clear(context, feet, reach, [&](const DVec3& place) {
        return detail::is_open_between(context, old_body.base, context.body_at(place).base, ball);
    });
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

void Mover::move(const DVec3& velocity, double seconds) {
    const DefaultFloatMode float_mode;
    if (!(length(velocity) <= fastest)) throw std::invalid_argument("a velocity must be at most 10,000 m/s");
    if (!(seconds >= 0 && seconds <= longest_move))
        throw std::invalid_argument("a move must last from 0 to 10 seconds");
    context_->contacts.count = 0;
    if (state_.flying) {
        state_.velocity = velocity;
        state_.feet += velocity * seconds;
        return;
    }
    if (seconds == 0) return;
    context_->facets.refresh(velocity * seconds);
    if (velocity.y > 0) state_.ground.reset();
    state_.stride = horizontal(velocity);
    // A falling body's horizontal part is taken as steering, so that pushing into a steep face does not hold it up.
    const bool falling = !state_.ground && velocity.y < 0;
    detail::move(*context_, state_,
                 {.velocity = falling ? upward(velocity.y) : velocity,
                  .seconds = seconds,
                  .steering = falling ? state_.stride : DVec3(0)});
    if (state_.ground) state_.velocity = left_by_walls(*context_, state_);
    if (state_.ground || velocity.y > 0) return;

    // With no gravity to press it down, a body can come to rest on the ground without running into it.
    state_.ground = detail::ground_under(*context_, state_.feet, tolerance::touch, detail::any_level);
    if (!state_.ground) return;
    state_.velocity.y = 0;
    context_->contacts.add(state_.ground->contact);
}

bool Mover::set_crouched(bool crouched) {
    const DefaultFloatMode float_mode;
    context_->facets.refresh(DVec3(0));
    update_posture(crouched);
    return crouched || !state_.crouched;
}

void Mover::set_ground_snapping(bool snaps) {
    context_->snaps = snaps;
    context_->blocked_move.reset();
}

void Mover::set_filter(FacetFilter filter) {
    context_->facets.set_filter(std::move(filter));
}

std::optional<MoverContact> Mover::steep_contact() const {
    const DefaultFloatMode float_mode;
    if (state_.ground || state_.flying) return std::nullopt;
    context_->facets.refresh(state_.velocity * tick_seconds);
    const std::optional<detail::FacetContact> slope = detail::slope_under(*context_, state_.feet, tolerance::support);
    if (!slope || context_->rules.walkable(slope->at.normal)) return std::nullopt;
    return detail::contact_of(*slope);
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
    context_->contacts.count = 0;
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
    if (try_settings(settings)) return;
    MoverSettings same_body = settings;
    same_body.body = settings_.body;
    same_body.radius = settings_.radius;
    same_body.height = settings_.height;
    same_body.crouch_height = settings_.crouch_height;
    static_cast<void>(try_settings(same_body));
}

bool Mover::try_settings(const MoverSettings& settings) {
    const DefaultFloatMode float_mode;
    const MoverSettings old_settings = settings_;
    const MoverState old_state = state_;
    const UprightCapsule old_body = body();
    adopt(validated(settings));
    if (state_.flying) return true;

    context_->facets.refresh(DVec3(0));
    if (!same_size(settings, old_settings)) {
        const std::optional<DVec3> room = room_to_resize(*context_, state_.feet, old_body, 2 * height());
        if (!room) {
            state_ = old_state;
            adopt(old_settings);
            return false;
        }
        state_.feet = *room;
        if (state_.ground) detail::stand(*context_, state_);
    }
    const bool too_steep = state_.ground && state_.ground->support == Support::walkable &&
                           !context_->rules.walkable(state_.ground->contact.normal);
    if (too_steep) state_.ground = detail::ground_under(*context_, state_.feet, tolerance::support, detail::any_level);
    return true;
}

void Mover::adopt(const MoverSettings& settings) {
    settings_ = settings;
    context_->rules = detail::MoveRules(settings);
    state_.crouched = state_.crouched && context_->rules.crouching_shaft < context_->rules.standing_shaft;
    set_state(state_);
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
    const UprightCapsule start = body();
    const UprightCapsule end = context_->body_at(state_.feet + displacement);
    // The carrier has already moved, so it may lie across the way. But its collider may hold walls that stand still
    // too.
    const auto is_solid = [&](const Facet& facet) {
        if (facet.id.collider != carrier) return true;
        const double gap_at_end = sphere_vs_triangle(end, facet).gap;
        if (gap_at_end < 0) return true;
        return carrier == 0 && gap_at_end > tolerance::support && sphere_vs_triangle(start, facet).gap >= 0;
    };
    context_->facets.refresh(displacement);
    detail::ride(*context_, state_, displacement, std::cref(is_solid));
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

} // namespace amble
