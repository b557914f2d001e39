#include "amble/navigation/move.hpp"

#include <algorithm>

#include "amble/geometry/angles.hpp"

namespace amble::navigation {
namespace {
constexpr double afloat_speed = 0.05; // Metres a second: a swimmer who is slower is at rest.
constexpr double least_headway = 0.1; // Of the gait's speed. Slower than this, the way is blocked.
constexpr int blocked_ticks = 3;
constexpr int swerve_tick = 12; // Of a flight: by then the body is clear of where it left.
constexpr int longest_flight = 30 * ticks_per_second;
constexpr double slowest_headway = 0.3; // Of the gait's speed, over a whole move.
} // namespace

MovePerformer::MovePerformer(const Move& move, const MoverSettings& body, const MoverState& state)
    : move_(move), speed_(body.speed), pace_(speed_of(move.gait, body)), braking_(body.braking_per_tick()),
      air_control_(body.air_control_per_tick()), leap_due_(move.leap != Leap::none) {
    const DVec3 way = horizontal(move.target - state.feet);
    face(yaw_of(way));
    if (way == DVec3(0) || pace_ == 0)
        phase_ = Phase::stopping;
    else
        patience_ = ticks_per_second * (1 + length(way) / (pace_ * slowest_headway));
}

std::optional<Controls> MovePerformer::next(const MoverState& state, bool swimming) {
    if (last_feet_ && !note_tick(state, swimming)) {
        outcome_.ending = Ending::unsettled;
        return std::nullopt;
    }
    const Controls controls = choose(state);
    const bool at_rest =
        swimming ? length(state.velocity) < afloat_speed : state.ground && (move_.flowing || state.stride == DVec3(0));
    if (phase_ == Phase::stopping && at_rest) return std::nullopt;
    last_feet_ = state.feet;
    last_rise_ = state.velocity.y;
    return controls;
}

// Tenths of a degree keep a walk file readable.
void MovePerformer::face(double yaw) {
    yaw_ = static_cast<float>(std::round(wrap_degrees(yaw) * 10) / 10 + 0.0);
    ahead_ = look_direction(yaw_);
}

// Returns false if the body is not going to come to rest.
bool MovePerformer::note_tick(const MoverState& state, bool swimming) {
    --patience_;
    const double headway = dot(state.feet - *last_feet_, ahead_) * ticks_per_second;
    slow_ticks_ = state.ground && headway < least_headway * pace_ ? slow_ticks_ + 1 : 0;
    if (!state.ground) {
        if (++outcome_.air_ticks == swerve_tick && move_.swerve != 0) {
            face(yaw_ + move_.swerve);
            committed_ = true;
        }
        if (state.feet == *last_feet_ && state.velocity == DVec3(0) && !swimming) return false; // It hangs on a ladder.
        if (!swimming && state.velocity.y >= last_rise_) note_lift(state, state.velocity.y > last_rise_);
    }
    resting_ticks_ += phase_ == Phase::stopping ? 1 : 0;
    return outcome_.air_ticks < longest_flight && resting_ticks_ < longest_flight;
}

// The body is not falling freely: it is on a ladder, or has just been thrown.
void MovePerformer::note_lift(const MoverState& state, bool sudden) {
    if (!sudden && state.velocity.y > 0) {
        committed_ = true;
        patience_ = std::max<double>(patience_, ticks_per_second);
    }
    // One who strolls onto a jump pad lets it choose where to land.
    const bool strolling = move_.gait == Gait::walk && move_.leap == Leap::none && !move_.brake;
    if (sudden && strolling && state.velocity.y > speed_) phase_ = Phase::stopping;
}

Controls MovePerformer::choose(const MoverState& state) {
    if (phase_ == Phase::going) phase_ = state.ground ? phase_on_ground(state) : phase_in_air(state);
    if (phase_ == Phase::braking && (state.ground || dot(state.velocity, ahead_) <= 0)) phase_ = Phase::stopping;
    if (phase_ == Phase::stopping) return {.yaw = yaw_};
    const bool jump = leap_due_ && (move_.leap == Leap::at_once || !state.ground || slow_ticks_ > 0);
    if (jump) {
        leap_due_ = false;
        slow_ticks_ = 0;
    }
    return {.yaw = yaw_, .forward = phase_ == Phase::going ? 1 : -1, .gait = move_.gait, .jump = jump};
}

// Whether the body, slowing by `braking` each tick from now on, would still reach the target.
bool MovePerformer::would_arrive(const MoverState& state, double braking) const {
    const double speed = std::max(dot(state.velocity, ahead_), 0.0);
    return dot(move_.target - state.feet, ahead_) * 2 * braking * ticks_per_second <= speed * speed;
}

MovePerformer::Phase MovePerformer::phase_on_ground(const MoverState& state) {
    if (leap_due_ && move_.leap == Leap::at_once) return Phase::going;
    outcome_.blocked = slow_ticks_ >= blocked_ticks;
    const bool landed = move_.leap != Leap::none && !leap_due_ && outcome_.air_ticks > 0;
    const bool over = outcome_.blocked || landed || committed_ || patience_ <= 0 || would_arrive(state, braking_);
    return over ? Phase::stopping : Phase::going;
}

MovePerformer::Phase MovePerformer::phase_in_air(const MoverState& state) const {
    if (patience_ <= 0) return Phase::stopping;
    if (committed_ || leap_due_) return Phase::going;
    if (move_.brake) return would_arrive(state, air_control_) ? Phase::braking : Phase::going;
    return dot(move_.target - state.feet, ahead_) <= 0 ? Phase::stopping : Phase::going;
}

double speed_of(Gait gait, const MoverSettings& body) {
    return gait == Gait::sprint ? body.sprinting_speed() : gait == Gait::crouch ? body.crouching_speed() : body.speed;
}
} // namespace amble::navigation
