#include "amble/navigation/trial_mover.hpp"

#include <algorithm>

#include "amble/geometry/angles.hpp"
#include "amble/navigation/operation.hpp"
#include "amble/physics/mover/move_context.hpp"
#include "amble/physics/mover/slide.hpp"

namespace amble::navigation {
namespace {
constexpr Work work_per_tick = 2;
// Of the body's radius. The ball that feels for ground below passes the walls that the body slides down.
constexpr double feeler = 0.9;
// Radii. A fall that passes over a sill on its way down has not come back into the level.
constexpr double least_return = 3;
} // namespace

bool Destination::is_reached_by(const UprightCapsule& body) const {
    if (volume) return volume->touches(body);
    const DVec3 way = point - body.base + upward(body.radius);
    return length_squared(horizontal(way)) <= radius * radius && std::abs(way.y) <= height;
}

DVec3 Destination::way_from(const DVec3& feet) const {
    return (volume ? glm::clamp(feet, volume->bounds.min, volume->bounds.max) : point) - feet;
}

TrialMover::TrialMover(const SearchLevel& level)
    : level_(level), obstacles_(level), mover_(obstacles_, level.body(), level.kernel()), queries_(level),
      penetration_(level) {}

Outcome TrialMover::attempt(const MoverState& from, const Arrangement& arrangement, const Move& move) {
    arrange(arrangement);
    mover_.set_state(from);
    surroundings_ = {.water_surface = level_.water_at(mover_.body())};
    path_.clear();
    travelled_ = {};
    remember();
    if (!move.operation) return perform(move);
    // A route that is being shortened may ask from somewhere new.
    const bool passing = !level_.machines()[move.operation.machine].stations[move.operation.station].stop;
    const bool can =
        std::ranges::count(operations_from(level_, from, arrangement, passing), move.operation, &Move::operation) > 0;
    return can ? operate(move.operation) : Outcome{Ending::unsettled};
}

void TrialMover::arrange(const Arrangement& arrangement) {
    obstacles_.arrangement = queries_.arrangement = arrangement;
}

Outcome TrialMover::perform(const Move& move) {
    MovePerformer performer(move, settings(), state());
    const auto swims = [&] {
        return surroundings_.water_surface && mover_.would_swim(*surroundings_.water_surface - mover_.feet().y);
    };
    while (const std::optional<Controls> controls = performer.next(state(), swims())) {
        if (const std::optional<Ending> ending = step(*controls)) {
            Outcome outcome = performer.outcome();
            outcome.ending = *ending;
            return outcome;
        }
    }
    return performer.outcome();
}

// The machine goes from station to station, with the body on it or beside it. It must never be in the body's way.
Outcome TrialMover::operate(const MachineAt& goal) {
    const Machine& machine = level_.machines()[goal.machine];
    const bool rides = level_.machine_under(state()) == goal.machine;
    StationId from = level_.station_of(goal.machine, obstacles_.arrangement);
    double uncalled = 0; // Seconds.
    for (const StationId to : stations_between(machine, from, goal.station)) {
        // A held lift turns back soon after it has carried its rider out of its trigger.
        const auto calls = [&](const LevelVolume& trigger) { return trigger.touches(mover_.body()); };
        if (machine.drive == Machine::Drive::held && !machine.circuit && to > from &&
            std::ranges::none_of(machine.stations[from].triggers, calls)) {
            if (uncalled > machine.wait) return {Ending::unsettled};
            uncalled += (machine.seconds - machine.wait) / static_cast<double>(machine.stations.size() - 1);
        }
        const std::optional<Arrangement> next = level_.with(obstacles_.arrangement, {goal.machine, to});
        if (!next) return {Ending::unsettled};
        arrange(*next);
        if (rides) {
            const std::vector<LevelVolume>& solids = machine.stations[from].solids;
            const auto part = std::ranges::find(solids, state().ground->contact.facet.collider, &LevelVolume::id);
            const Pose& pose = machine.stations[to].solids[part - solids.begin()].shape.pose;
            const DVec3 centre = mover_.body().base;
            const DVec3 shift = pose * (inverse(part->shape.pose) * centre) - centre;
            const auto is_solid = [&](const Facet& facet) {
                return std::ranges::count(solids, facet.id.collider, &LevelVolume::id) == 0;
            };
            detail::MoveContext& context = detail::MoverAccess::context(mover_);
            context.facets.refresh(shift);
            detail::ride(context, detail::MoverAccess::state(mover_), shift, is_solid);
            if (distance(mover_.body().base, centre + shift) > settings().radius || mover_.push_clear())
                return {Ending::unsettled};
            remember();
        }
        if (is_inside_something()) return {Ending::unsettled};
        from = to;
    }
    // One tick finds the ground again.
    if (step({.yaw = yaw_}) || (rides && level_.machine_under(state()) != goal.machine)) return {Ending::unsettled};
    return perform({state().feet});
}

void TrialMover::remember() {
    const MoverState& now = state();
    path_.push_back({now.feet, now.crouched, now.ground ? std::optional(now.ground->contact) : std::nullopt});
    travelled_.add(now.feet);
}

std::optional<Ending> TrialMover::step(const Controls& controls) {
    if (controls.yaw != yaw_) {
        yaw_ = controls.yaw;
        const SineCosine turn = sine_cosine(yaw_);
        ahead_ = {-turn.sine, 0, -turn.cosine};
    }
    if (surroundings_.climb_axis && controls.jump) return Ending::unsettled; // Pushing off is not tried.
    level_.tick(mover_, controls, ahead_, surroundings_);
    ++ticks_;

    const bool changed = mover_.feet() != path_.back().feet || state().crouched != path_.back().crouched;
    remember();
    if (changed && is_inside_something()) return Ending::broke;
    if (mover_.feet().y + mover_.height() < level_.bottom() && mover_.velocity().y < 0) return Ending::fell;
    return std::nullopt;
}

bool TrialMover::is_inside_something() {
    const std::optional<FacetId> facet = penetration_.find(mover_.body(), obstacles_.arrangement);
    penetrated_ = facet.value_or(penetrated_);
    return facet.has_value();
}

bool TrialMover::touched(const LevelVolume& volume) const {
    return volume.bounds.overlaps(travelled_.grown(settings().standing_height())) &&
           std::ranges::any_of(
               path_, [&](const Step& step) { return volume.touches(level_.body_at(step.feet, step.crouched)); });
}

bool TrialMover::reached(const Destination& destination) const {
    if (destination.volume) return touched(*destination.volume);
    return travelled_.grown(Destination::height).contains(destination.point) &&
           std::ranges::any_of(path_, [&](const Step& step) {
               return destination.is_reached_by(level_.body_at(step.feet, step.crouched));
           });
}

bool TrialMover::set_off_a_machine() const {
    bool called = false;
    level_.each_machine_near(travelled_, [&](MachineId id) {
        const Machine& machine = level_.machines()[id];
        for (const LevelVolume& trigger : machine.stations[machine.rest].triggers)
            called = called || (!machine.needs_use && touched(trigger));
    });
    return called;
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
    return ticks_ * work_per_tick + detail::MoverAccess::context(mover_).facets.work() + queries_.work() +
           penetration_.work();
}
} // namespace amble::navigation
