#include "amble/audit/search/trial_mover.hpp"

#include <algorithm>

#include "amble/geometry/angles.hpp"
#include "amble/geometry/facets/sphere_triangle.hpp"
#include "amble/world/play/jump_pad.hpp"
#include "amble/world/play/ladder.hpp"

namespace amble::search {
namespace {
constexpr Work work_per_tick = 2;
// Of the body's radius. The ball that feels for ground below passes the walls that the body slides down.
constexpr double feeler = 0.9;
// Radii. A fall that passes over a sill on its way down has not come back into the level.
constexpr double least_return = 3;
} // namespace

TrialMover::TrialMover(const StaticLevel& level)
    : level_(level), mover_(level, level.body(), level.sandbox().world().options().kernel), queries_(level) {}

Outcome TrialMover::attempt(const MoverState& from, const Move& move) {
    mover_.set_state(from);
    climb_axis_.reset();
    path_.clear();
    travelled_ = {};
    remember();
    return perform(move, *this);
}

void TrialMover::remember() {
    const MoverState& now = state();
    path_.push_back({now.feet, now.crouched, now.ground ? std::optional(now.ground->contact) : std::nullopt});
    travelled_.add(now.feet);
}

std::optional<Ending> TrialMover::step(const Command& command) {
    if (command.yaw != yaw_) {
        const SineCosine turn = sine_cosine(yaw_ = command.yaw);
        ahead_ = {-turn.sine, 0, -turn.cosine};
    }
    const Keys& keys = command.keys;
    const double forward = (keys.has(Key::forward) ? 1 : 0) - (keys.has(Key::back) ? 1 : 0);
    if (climb_axis_ && keys.has(Key::jump)) return Ending::unsettled; // Pushing off a ladder is not tried.
    mover_.tick({climb_axis_.value_or(ahead_) * forward, keys.has(Key::sprint), keys.has(Key::crouch),
                 keys.has(Key::jump), climb_axis_.has_value()});
    meet_devices(command);
    ++ticks_;

    const bool changed = mover_.feet() != path_.back().feet || state().crouched != path_.back().crouched;
    remember();
    if (changed && is_inside_something()) return Ending::broke;
    if (mover_.feet().y + mover_.height() < level_.bottom() && mover_.velocity().y < 0) return Ending::fell;
    return std::nullopt;
}

void TrialMover::meet_devices(const Command& command) {
    climb_axis_.reset();
    for (const auto& [ladder, trigger] : level_.ladders())
        if (trigger.touches(mover_.body())) climb_axis_ = ladder->climb_axis(mover_, command);
    for (const auto& [pad, trigger] : level_.pads()) {
        if (mover_.velocity().y > 0 || !trigger.touches(mover_.body())) continue;
        const DVec3 velocity = pad->launch_velocity(mover_);
        if (length(velocity) <= Mover::fastest) mover_.launch(velocity);
    }
}

bool TrialMover::is_inside_something() {
    const UprightCapsule body = mover_.body();
    bool clear = true;
    queries_.each_near(body, [&](const Facet& facet) {
        penetrated_ = facet.id;
        return clear = facet.one_sided || sphere_vs_triangle(body, facet).gap >= 0;
    });
    return !clear;
}

bool TrialMover::touched(const Volume& volume) const {
    return volume.bounds.overlaps(travelled_.grown(settings().standing_height())) &&
           std::ranges::any_of(
               path_, [&](const Step& step) { return volume.touches(level_.body_at(step.feet, step.crouched)); });
}

bool TrialMover::met_fall_zone() const {
    return std::ranges::any_of(path_, [&](const Step& step) {
        return !step.ground && level_.in_fall_zone(level_.body_at(step.feet, step.crouched));
    });
}

std::optional<MoverContact> TrialMover::under(const Step& step) {
    if (step.ground) return step.ground;
    return queries_.first_below(step.feet + upward(settings().radius), feeler * settings().radius);
}

bool TrialMover::crossed_void() {
    return std::ranges::any_of(path_, [&](const Step& step) {
        return !step.ground &&
               queries_.is_void_below(step.feet + upward(settings().radius), feeler * settings().radius);
    });
}

Opening TrialMover::opening() {
    MoverContact last_under{.point = path_.front().feet, .facet = {.collider = UINT32_MAX}};
    std::optional<Opening> found;
    double over_ground = 0; // Metres, since the body was last over nothing.
    const Step* sounded = nullptr;
    for (const Step& step : path_) {
        const double moved = sounded != nullptr ? length(horizontal(step.feet - sounded->feet)) : 0;
        const bool passed_it = !found && step.feet.y < last_under.point.y - settings().radius;
        if (sounded != nullptr && moved < settings().radius / 4 && !step.ground && !passed_it) continue;
        sounded = &step;
        if (const std::optional<MoverContact> contact = under(step)) {
            last_under = *contact;
            over_ground += moved;
            if (over_ground > least_return * settings().radius) found.reset();
        } else {
            over_ground = 0;
            if (!found) found = Opening{last_under, horizontal(step.feet) + upward(last_under.point.y)};
        }
    }
    return found.value_or(Opening{last_under, horizontal(state().feet) + upward(last_under.point.y)});
}

Work TrialMover::work() const {
    return ticks_ * work_per_tick + work_of(mover_) + queries_.work();
}
} // namespace amble::search
