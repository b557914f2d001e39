#include "amble/audit/search/trial_mover.hpp"

#include <algorithm>

#include "amble/geometry/facets/sphere_triangle.hpp"
#include "amble/physics/mover/move_context.hpp"
#include "amble/world/play/jump_pad.hpp"
#include "amble/world/play/ladder.hpp"
#include "amble/world/systems.hpp"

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
    surroundings_ = {};
    find_water();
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
    if (command.yaw != yaw_) ahead_ = detail::ahead_of(yaw_ = command.yaw);
    if (surroundings_.climb_axis && command.keys.has(Key::jump)) return Ending::unsettled; // Pushing off is not tried.
    detail::tick_on_surfaces(mover_, detail::intent_of(command, ahead_, mover_, surroundings_),
                             detail::physics_of(level_.sandbox().world()));
    meet_devices(command);
    ++ticks_;

    const bool changed = mover_.feet() != path_.back().feet || state().crouched != path_.back().crouched;
    remember();
    if (changed && is_inside_something()) return Ending::broke;
    if (mover_.feet().y + mover_.height() < level_.bottom() && mover_.velocity().y < 0) return Ending::fell;
    return std::nullopt;
}

void TrialMover::meet_devices(const Command& command) {
    surroundings_.climb_axis.reset();
    for (const auto& [ladder, trigger] : level_.ladders())
        if (trigger.touches(mover_.body())) surroundings_.climb_axis = ladder->climb_axis(mover_, command);
    for (const auto& [pad, trigger] : level_.pads())
        if (const auto velocity = trigger.touches(mover_.body()) ? pad->launch_for(mover_) : std::nullopt)
            mover_.launch(*velocity);
    find_water();
}

void TrialMover::find_water() {
    surroundings_.water_surface.reset();
    for (const LevelVolume& water : level_.waters())
        if (water.touches(mover_.body())) surroundings_.water_surface = water.bounds.max.y;
}

bool TrialMover::swimming() const {
    return surroundings_.water_surface && mover_.would_swim(*surroundings_.water_surface - mover_.feet().y);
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

bool TrialMover::touched(const LevelVolume& volume) const {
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
    const Step* sampled = nullptr;
    for (const Step& step : path_) {
        const double moved = sampled != nullptr ? length(horizontal(step.feet - sampled->feet)) : 0;
        const bool passed_it = !found && step.feet.y < last_under.point.y - settings().radius;
        if (sampled != nullptr && moved < settings().radius / 4 && !step.ground && !passed_it) continue;
        sampled = &step;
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
    return ticks_ * work_per_tick + detail::MoverAccess::context(mover_).facets.work() + queries_.work();
}
} // namespace amble::search
