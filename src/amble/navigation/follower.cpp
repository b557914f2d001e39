#include "amble/navigation/follower.hpp"

#include <utility>

#include "amble/geometry/angles.hpp"

namespace amble::navigation {
namespace {
constexpr int most_retries = 3;                   // Of a leg that something has blocked.
constexpr int retry_pause = ticks_per_second / 2; // So that what is in the way can move on.
constexpr double at_station = 0.005;              // Metres.
constexpr double passing_distance = 1;            // Metres: a machine that draws away from nearer than this has passed.
constexpr double spare_seconds = 5;
} // namespace

std::optional<Controls> RouteFollower::next(const SearchLevel& level, const MoverState& state, bool swimming,
                                            float yaw) {
    while (leg_ < legs_.size() && !strayed_) {
        if (pause_ > 0) {
            --pause_;
            return Controls{.yaw = yaw};
        }
        if (!std::exchange(begun_, true))
            if (const std::optional<Controls> call = begin_leg(level, state, yaw)) return call;
        if (wait_ && keep_waiting(level)) return Controls{.yaw = yaw};
        if (strayed_) break;
        if (const Move& move = legs_[leg_].move; !move.operation) {
            if (!performer_) performer_.emplace(move, level.body(), state);
            if (const std::optional<Controls> controls = performer_->next(state, swimming)) return controls;
        }
        end_leg(level, state);
    }
    return std::nullopt;
}

// Returns the press of `use`, if the leg begins with one.
std::optional<Controls> RouteFollower::begin_leg(const SearchLevel& level, const MoverState& state, float yaw) {
    const Leg& leg = legs_[leg_];
    const bool boards = leg.ends_on != no_machine && leg.ends_on != level.machine_under(state);
    const MachineAt at = leg.move.operation || !boards
                             ? leg.move.operation
                             : MachineAt{leg.ends_on, level.station_of(leg.ends_on, arrangement_)};
    if (!at) return std::nullopt;
    const Machine& machine = level.machines()[at.machine];
    if (machine.drive == Machine::Drive::loose) return std::nullopt;

    // One that runs by itself and is already there may be about to leave.
    const double away = level.distance_from(at);
    const bool is_stale = machine.drive == Machine::Drive::running && at != just_arrived_ && away < at_station;
    if (!leg.move.operation && at == just_arrived_ && away < passing_distance) return std::nullopt;
    wait_ = Wait{at, is_stale, 0, away};
    const StationId from = level.station_of(at.machine, arrangement_);
    const bool under_way = !machine.stations[from].stop || (machine.drive == Machine::Drive::held && from != 0);
    if (!leg.move.operation || !machine.needs_use || under_way || away < at_station) return std::nullopt;

    Controls press{.yaw = yaw, .use = true};
    if (machine.aimed_at && level.machine_under(state) != at.machine) {
        const UprightCapsule body = level.body_at(state.feet, state.crouched);
        const DVec3 way = leg.move.target - body.base - upward(body.shaft);
        press.yaw = static_cast<float>(yaw_of(way));
        press.pitch = static_cast<float>(arc_tangent(way.y, length(horizontal(way))));
    }
    return press;
}

bool RouteFollower::keep_waiting(const SearchLevel& level) {
    const Machine& machine = level.machines()[wait_->at.machine];
    const double away = level.distance_from(wait_->at);
    const double before = std::exchange(wait_->last_distance, away);
    const bool never_stops =
        machine.drive == Machine::Drive::running || !machine.stations[wait_->at.station].stop || machine.circuit;
    if (wait_->must_leave) {
        wait_->must_leave =
            away < std::min(passing_distance,
                            length(machine.bounds.size() - machine.stations[0].bounds.size()) / 2 + at_station);
    } else if (away < at_station || (never_stops && wait_->closing && away > before && before < passing_distance)) {
        just_arrived_ = wait_->at;
        wait_.reset();
        return false;
    }
    wait_->closing = away < before;
    strayed_ = ++wait_->ticks > (2 * machine.seconds + spare_seconds) * ticks_per_second;
    return !strayed_;
}

void RouteFollower::end_leg(const SearchLevel& level, const MoverState& state) {
    const Leg& leg = legs_[leg_];
    performer_.reset();
    begun_ = false;
    // A rider ends wherever the machine has got to.
    const bool rides = leg.ends_on != no_machine && leg.ends_on == level.machine_under(state);
    if (leg_ + 1 == legs_.size() || rides || distance(state.feet, leg.end) < 2 * level.body().radius) {
        arrangement_ = leg.arrangement;
        retries_ = 0;
        ++leg_;
        return;
    }
    strayed_ = leg.move.operation || ++retries_ > most_retries;
    pause_ = retry_pause;
}
} // namespace amble::navigation
