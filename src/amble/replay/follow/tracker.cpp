#include "amble/replay/follow/tracker.hpp"

#include <algorithm>

#include "amble/geometry/angles.hpp"
#include "amble/physics/mover/paces.hpp"
#include "amble/world/play/ladder.hpp"

namespace amble::detail {
namespace {
constexpr double correction_time = 0.15; // Seconds in which the steering would close an error.
constexpr double slowest_heading = 0.3;  // Metres a second below which a velocity has no useful direction.
constexpr int patience = ticks_per_second / 2;
constexpr int longest_fall = 20 * ticks_per_second;
constexpr std::size_t longest_skip =
    std::size_t{20} * ticks_per_second; // A lift may leave that much earlier than it did.

// Shares of the tolerance.
constexpr double comfortable_lag = 0.3;
constexpr double taut = 0.97;

bool has_presses(Command command) {
    command.keys.set(Key::jump, false);
    NamedInputState kept = command.named;
    kept.clear_presses();
    return command.keys != command.keys.held() || command.change || command.named != kept;
}

void set_stick(Command& command, const DVec3& direction) {
    const DVec3 ahead = look_direction(command.yaw);
    const DVec3 stick = no_longer_than(horizontal(direction), 1.0);
    command.stick_forward = static_cast<float>(dot(stick, ahead));
    command.stick_right = static_cast<float>(dot(stick, DVec3{-ahead.z, 0, ahead.x}));
}

// In the air the keys only accelerate, and with no air brake it takes the opposite key to slow down.
DVec3 air_wish(const DVec3& wanted, const DVec3& velocity, const MoverSettings& body) {
    const DVec3 change = horizontal(wanted - velocity);
    const bool is_launched = length(horizontal(velocity)) > body.sprinting_speed();
    if (length(change) < (is_launched ? body.speed / 2 : body.air_control_per_tick() / 2)) return DVec3(0);
    const bool brakes = dot(change, wanted) <= 0 && (!body.air_brake || length(horizontal(wanted)) < slowest_heading);
    return brakes ? unit_or_zero(change) * body.sprinting_speed() : wanted;
}
} // namespace

void TrackStep::prepare(Sandbox& sandbox) const {
    if (!teleport) return;
    Character& player = sandbox.player();
    player.teleport(*teleport);
    if (!player.mover().grounded()) player.launch(velocity);
}

Tracker::Tracker(const Track& track, double tolerance, const Sandbox& sandbox, std::span<const Ladder* const> ladders)
    : track_(&track), tolerance_(tolerance), sandbox_(&sandbox), ladders_(ladders) {}

void Tracker::adopt(const Tactic& tactic, std::size_t until) {
    tactic_ = tactic;
    tactic_until_ = until;
    held_ = 0;
}

DVec3 Tracker::position() const {
    const Character& player = sandbox_->player();
    const auto lift = [&](double height) { return height_of(track_->body_point, player.settings(), height); };
    return player.mover().feet() +
           upward(lift(player.mover().height()) - lift(player.settings().mover.standing_height()));
}

const Command* Tracker::recorded_command() const {
    return at_ < track_->commands.size() ? &track_->commands[at_] : nullptr;
}

// Whether the next 0.3 s of the path are an arc that begins as a jump does.
bool Tracker::path_takes_off() const {
    constexpr std::size_t half = 9;
    constexpr double seconds = half * tick_seconds;
    const MoverSettings& body = sandbox_->player().settings().mover;
    const double from = track_->points[at_].feet.y;
    const double first = track_->ahead(at_, half).y - from;
    const double second = track_->ahead(at_, 2 * half).y - from;
    const double speed = (4 * first - second) / (2 * seconds);
    const double pull = (2 * first - second) / (seconds * seconds);
    return pull > 0.5 * body.gravity && pull < 1.6 * body.gravity && second > 0 &&
           speed > 0.7 * std::sqrt(2 * body.gravity * body.jump_height);
}

// Whether the player and the path have both dropped out of the level, on the way to a respawn.
bool Tracker::falls_out() const {
    const double below = sandbox_->world().lowest() - 1;
    if (position().y > below || track_->points[at_].feet.y > below) return false;
    std::size_t last = at_;
    while (track_->goes_on(last) && track_->points[last + 1].feet.y < track_->points[last].feet.y) ++last;
    return !track_->goes_on(last) && last + 1 < track_->points.size();
}

DVec3 Tracker::wanted_velocity() const {
    const Character& player = sandbox_->player();
    const DVec3& here = track_->points[at_].feet;
    DVec3 along = (track_->ahead(at_, 2) - here) / (2 * tick_seconds);
    DVec3 error = here - position();
    if (tactic_.side != 0) {
        constexpr std::size_t stretch = 10;
        const DVec3 heading = unit_or_zero(horizontal(track_->ahead(at_, stretch) - here));
        error += DVec3{-heading.z, 0, heading.x} * (tactic_.side * tolerance_);
    }
    if (tactic_.pace == Tactic::Pace::sprint && length(horizontal(along)) > slowest_heading) {
        const DVec3 heading = normalize(horizontal(along));
        along = heading * player.settings().mover.sprinting_speed() + upward(along.y);
        error -= heading * dot(error, heading);
    }
    return along + error / correction_time - player.carrier_velocity();
}

// The ladder that the player is on, or that it stands at while the path leads up.
const Ladder* Tracker::ladder_for(const DVec3& wanted) const {
    const Character& player = sandbox_->player();
    if (!player.climbing() && wanted.y < std::max(length(horizontal(wanted)), slowest_heading)) return nullptr;
    const DVec3& feet = player.mover().feet();
    double nearest = player.climbing() ? Mover::farthest : 3 * player.settings().mover.radius;
    const Ladder* found = nullptr;
    for (const Ladder* ladder : ladders_) {
        const DVec3 foot = ladder->foot();
        const double away =
            distance(feet, DVec3{foot.x, std::clamp(feet.y, foot.y, std::max(foot.y, ladder->top().y)), foot.z});
        if (away >= nearest || (!player.climbing() && feet.y >= ladder->top().y)) continue;
        nearest = away;
        found = ladder;
    }
    return found;
}

void Tracker::steer(Command& command, bool keeps_look) const {
    const Character& player = sandbox_->player();
    const Mover& mover = player.mover();
    const MoverSettings& body = player.settings().mover;
    DVec3 wanted = wanted_velocity();
    if (const Ladder* ladder = ladder_for(wanted)) {
        command.yaw = static_cast<float>(ladder->yaw());
        command.pitch = 0;
        const DVec3 inward = look_direction(command.yaw);
        set_stick(command, (wanted + inward * wanted.y) / (body.speed * climb_share));
        return;
    }
    if (!keeps_look && length(horizontal(wanted)) > slowest_heading) command.yaw = static_cast<float>(yaw_of(wanted));

    if (mover.state().flying || player.swimming()) {
        const bool fast = mover.state().flying && length(wanted) > body.speed * fly_share;
        const double top = body.speed * (fast ? fast_fly_share : mover.state().flying ? fly_share : swim_share);
        if (!has_presses(command)) command.pitch = 0;
        command.keys.set(Key::sprint, fast);
        command.keys.set(Key::rise, wanted.y > top / 3);
        command.keys.set(Key::crouch, wanted.y < -top / 3);
        set_stick(command, wanted / top);
        return;
    }
    if (!mover.grounded()) wanted = air_wish(wanted, mover.velocity(), body);
    const bool sprints = length(horizontal(wanted)) > body.speed && body.sprinting_speed() > body.speed;
    command.keys.set(Key::sprint, sprints);
    const bool crouched = command.keys.has(Key::crouch) || mover.state().crouched;
    set_stick(command, wanted / (crouched ? body.crouching_speed() : sprints ? body.sprinting_speed() : body.speed));
}

TrackStep Tracker::next_step() {
    const Character& player = sandbox_->player();
    last_position_ = position();
    respawns_ = player.respawns();
    TrackStep step{.command = {.yaw = player.command().yaw}};
    if (std::exchange(teleport_due_, false)) {
        step.teleport = last_position_ = track_->points[at_].feet;
        step.velocity = (track_->ahead(at_, 1) - last_position_) / tick_seconds;
        return step;
    }
    Command& command = step.command;
    if (tactic_.pace == Tactic::Pace::wait) {
        command.keys.set(Key::crouch, player.mover().state().crouched);
        return step;
    }

    const bool is_fresh = std::exchange(unpressed_, at_ + 1) <= at_;
    const Command* recorded = recorded_command();
    if (recorded != nullptr) {
        command = *recorded;
        if (!is_fresh) {
            command.keys = command.keys.held();
            command.named.clear_presses();
            command.change.reset();
        }
        // Where an edit has made no difference yet, the recorded Command is the surest.
        const double off = length(horizontal(last_position_ - track_->points[at_].feet));
        if (is_fresh && tactic_until_ == 0 && off < 5 * Recording::path_unit) return step;
        for (const Key key : {Key::forward, Key::back, Key::left, Key::right}) command.keys.set(key, false);
    } else {
        command.keys.set(Key::crouch, track_->points[at_].crouched);
        command.keys.set(Key::jump, player.mover().grounded() && path_takes_off());
    }
    if (tactic_.pace != Tactic::Pace::path) command.keys.set(Key::crouch, tactic_.pace == Tactic::Pace::crouch);
    if (tactic_.no_jump) command.keys.set(Key::jump, false);
    if (std::exchange(tactic_.jump, false)) command.keys.set(Key::jump);
    if (std::exchange(tactic_.use, false)) command.keys.set(Key::use);
    steer(command, recorded != nullptr);
    return step;
}

// If the World has just put the player where the path's next teleport leads, goes on from there.
bool Tracker::follow_teleport(const DVec3& feet) {
    const bool respawned = sandbox_->player().respawns() != respawns_;
    if (!respawned && distance(feet, last_position_) <= tolerance_) return false;
    const bool fell = respawned && last_position_.y < sandbox_->world().lowest() &&
                      track_->points[at_].feet.y < sandbox_->world().lowest();
    std::size_t last = at_;
    while (track_->goes_on(last) && last < at_ + (fell ? longest_fall : patience)) ++last;
    if (track_->goes_on(last) || last + 1 == track_->points.size()) return false;
    const bool is_there = distance(feet, track_->points[last + 1].feet) <= tolerance_;
    if (!is_there && (track_->recorded() || !respawned)) return false;
    at_ = last + 1;
    teleport_due_ = !is_there;
    return true;
}

void Tracker::move_point(const DVec3& feet) {
    const auto lag = [&](std::size_t i, const DVec3& from) {
        return length(horizontal(track_->points[i].feet - from));
    };
    const auto gap = [&](std::size_t i) { return track_->gap(i, feet); };
    if (track_->goes_on(at_) && tactic_.pace != Tactic::Pace::wait) {
        // The point waits for a player who is catching up. For one who is held up, it goes on as far as it may.
        constexpr double closing = 1e-3;
        const bool catches_up = lag(at_ + 1, feet) > std::max(comfortable_lag * tolerance_, lag(at_, feet)) &&
                                lag(at_, feet) < lag(at_, last_position_) - closing;
        if (!catches_up && gap(at_ + 1) <= std::max(taut * tolerance_, gap(at_))) ++at_;
    }
    if (gap(at_) <= comfortable_lag * tolerance_) return;

    // The player may be ahead, so look for a nearer point. No press and no distant part of the path is passed over.
    const double reach = tolerance_ + distance(feet, last_position_);
    double nearest = gap(at_) - tolerance_ / 100;
    const std::size_t limit = at_ + longest_skip;
    for (std::size_t i = at_; i < limit && track_->goes_on(i) && gap(i + 1) <= reach; ++i) {
        if (i >= unpressed_ && i < track_->commands.size() && has_presses(track_->commands[i])) break;
        if (gap(i + 1) >= nearest) continue;
        nearest = gap(i + 1);
        at_ = i + 1;
    }
}

// To fall or jump through the end of a path does not show that the ground there still exists.
bool Tracker::has_arrived() const {
    if (at_ + 1 < track_->points.size() || teleport_due_) return false;
    const Character& player = sandbox_->player();
    const bool is_held = player.mover().grounded() || player.mover().state().flying || player.climbing() ||
                         player.swimming() || player.settings().mover.gravity == 0;
    return is_held || !track_->ends_level();
}

Tracker::Outcome Tracker::after_step() {
    const DVec3 feet = position();
    const std::size_t before = at_;
    if (!follow_teleport(feet)) move_point(feet);
    held_ = at_ != before || tactic_.pace == Tactic::Pace::wait ? 0 : held_ + 1;
    if (falls_out()) return held_ > longest_fall ? Outcome::stalled : Outcome::under_way;
    if (!teleport_due_ && track_->gap(at_, feet) > tolerance_) return Outcome::strayed;
    if (has_arrived()) return Outcome::arrived;
    if (at_ + 1 < track_->points.size() && !track_->goes_on(at_) && !track_->recorded() && !teleport_due_) {
        ++at_;
        teleport_due_ = true;
    }
    if (tactic_until_ != 0 && at_ > tactic_until_ && sandbox_->player().mover().grounded() &&
        tactic_.pace != Tactic::Pace::wait)
        adopt({}, 0);
    return held_ > patience ? Outcome::stalled : Outcome::under_way;
}
} // namespace amble::detail
