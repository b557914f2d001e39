#include "amble/audit/search/move.hpp"

#include <algorithm>

#include "amble/geometry/angles.hpp"

namespace amble::search {
namespace {
constexpr double afloat_speed = 0.05; // Metres a second: a swimmer who is slower is at rest.
constexpr double least_headway = 0.1; // Of the gait's speed. Slower than this, the way is blocked.
constexpr int blocked_ticks = 3;
constexpr int swerve_tick = 12; // Of a flight: by then the body is clear of where it left.
constexpr int longest_flight = 30 * ticks_per_second;
constexpr double slowest_headway = 0.3; // Of the gait's speed, over a whole move.

class MovePerformer {
public:
    MovePerformer(const Move& move, Controllable& body)
        : move_(move), body_(body), state_(body.state()), speed_(body.settings().speed),
          pace_(speed_of(move.gait, body.settings())), leap_due_(move.leap != Leap::none) {
        const DVec3 way = horizontal(move.target - state_.feet);
        face(yaw_of(way));
        if (way == DVec3(0) || pace_ == 0)
            phase_ = Phase::stopping;
        else
            patience_ = ticks_per_second * (1 + length(way) / (pace_ * slowest_headway));
    }

    Outcome run() {
        for (int resting_ticks = 0; outcome_.air_ticks < longest_flight && resting_ticks < longest_flight;) {
            const Keys keys = next_keys();
            if (phase_ == Phase::stopping && is_done()) return outcome_;
            const DVec3 from = state_.feet;
            const double rise_before = state_.velocity.y;
            if (const std::optional<Ending> ending = body_.step({keys, yaw_})) return end(*ending);
            note_tick(dot(state_.feet - from, ahead_) * ticks_per_second);
            if (!state_.ground && state_.feet == from && state_.velocity == DVec3(0)) break; // It hangs on a ladder.
            if (!state_.ground && !body_.swimming() && state_.velocity.y >= rise_before)
                note_lift(state_.velocity.y > rise_before);
            resting_ticks += phase_ == Phase::stopping ? 1 : 0;
        }
        return end(Ending::unsettled);
    }

private:
    enum class Phase { going, braking, stopping };

    // Tenths of a degree keep a walk file readable.
    void face(double yaw) {
        yaw_ = static_cast<float>(std::round(wrap_degrees(yaw) * 10) / 10 + 0.0);
        ahead_ = look_direction(yaw_);
    }

    Outcome end(Ending ending) {
        outcome_.ending = ending;
        return outcome_;
    }

    [[nodiscard]] bool is_done() const {
        if (body_.swimming()) return length(state_.velocity) < afloat_speed;
        return state_.ground && (move_.flowing || state_.stride == DVec3(0));
    }

    void note_tick(double headway) {
        --patience_;
        slow_ticks_ = state_.ground && headway < least_headway * pace_ ? slow_ticks_ + 1 : 0;
        if (state_.ground) return;
        if (++outcome_.air_ticks == swerve_tick && move_.swerve != 0) {
            face(yaw_ + move_.swerve);
            committed_ = true;
        }
    }

    // Gravity is not having its way: the body is on a ladder, or has just been thrown.
    void note_lift(bool sudden) {
        if (!sudden && state_.velocity.y > 0) {
            committed_ = true;
            patience_ = std::max<double>(patience_, ticks_per_second);
        }
        // One who strolls onto a jump pad lets it choose where to land.
        const bool strolling = move_.gait == Gait::walk && move_.leap == Leap::none && !move_.brake;
        if (sudden && strolling && state_.velocity.y > speed_) phase_ = Phase::stopping;
    }

    Keys next_keys() {
        if (phase_ == Phase::going) phase_ = state_.ground ? phase_on_ground() : phase_in_air();
        if (phase_ == Phase::braking && (state_.ground || dot(state_.velocity, ahead_) <= 0)) phase_ = Phase::stopping;
        Keys keys;
        if (phase_ == Phase::stopping) return keys;
        keys.set(phase_ == Phase::going ? Key::forward : Key::back);
        keys.set(Key::crouch, move_.gait == Gait::crouch);
        keys.set(Key::sprint, move_.gait == Gait::sprint);
        if (leap_due_ && (move_.leap == Leap::at_once || !state_.ground || slow_ticks_ > 0)) {
            keys.set(Key::jump);
            leap_due_ = false;
            slow_ticks_ = 0;
        }
        return keys;
    }

    // Whether the body, slowing by `braking` each tick from now on, would still reach the target.
    [[nodiscard]] bool would_arrive(double braking) const {
        const double speed = std::max(dot(state_.velocity, ahead_), 0.0);
        return dot(move_.target - state_.feet, ahead_) * 2 * braking * ticks_per_second <= speed * speed;
    }

    Phase phase_on_ground() {
        if (leap_due_ && move_.leap == Leap::at_once) return Phase::going;
        outcome_.blocked = slow_ticks_ >= blocked_ticks;
        const bool landed = move_.leap != Leap::none && !leap_due_ && outcome_.air_ticks > 0;
        const bool over = outcome_.blocked || landed || committed_ || patience_ <= 0 ||
                          would_arrive(body_.settings().braking_per_tick());
        return over ? Phase::stopping : Phase::going;
    }

    [[nodiscard]] Phase phase_in_air() const {
        if (patience_ <= 0) return Phase::stopping;
        if (committed_ || leap_due_) return Phase::going;
        if (move_.brake) return would_arrive(body_.settings().air_control_per_tick()) ? Phase::braking : Phase::going;
        return dot(move_.target - state_.feet, ahead_) <= 0 ? Phase::stopping : Phase::going;
    }

    const Move& move_;
    Controllable& body_;
    const MoverState& state_;
    double speed_;
    double pace_;
    bool leap_due_;
    bool committed_ = false; ///< After a swerve or up a ladder, it goes on until it lands, wherever the target is.
    Phase phase_ = Phase::going;
    float yaw_ = 0;
    DVec3 ahead_{0};
    double patience_ = 0; ///< Ticks for which it will go on pressing.
    int slow_ticks_ = 0;
    Outcome outcome_;
};
} // namespace

Outcome perform(const Move& move, Controllable& body) {
    return MovePerformer(move, body).run();
}

double speed_of(Gait gait, const MoverSettings& body) {
    return gait == Gait::sprint ? body.sprinting_speed() : gait == Gait::crouch ? body.crouching_speed() : body.speed;
}
} // namespace amble::search
