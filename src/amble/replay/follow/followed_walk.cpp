#include "amble/replay/follow/followed_walk.hpp"

#include <algorithm>
#include <deque>

#include "amble/geometry/angles.hpp"
#include "amble/navigation/trial_mover.hpp"
#include "amble/support/error.hpp"

namespace amble::detail {
namespace {
class WalkSlicer {
public:
    WalkSlicer(const Walk& recorded, double tolerance, const NamedInputs& inputs)
        : recorded_(recorded), path_(recorded.recording.path), tolerance_(tolerance), inputs_(inputs),
          feet_(path_.front()) {}

    std::vector<Statement> slice() {
        for (const Statement& statement : recorded_.statements) {
            if (tick_ == path_.size() && statement.ticks > 0 && !recorded_.recording.complete) break;
            add(statement);
        }
        end_slice();
        if (tick_ < path_.size())
            throw Error(recorded_.path, "its statements end before its recording does; record it anew with --update");
        return std::move(statements_);
    }

private:
    using Verb = Statement::Verb;

    void add(const Statement& statement) {
        const Vec3 values = statement.numbers;
        switch (statement.verb) {
        case Verb::look:
            command_.yaw = values.x;
            command_.pitch = values.y;
            if (track_.points.empty()) statements_.push_back(statement); // It may be a spawn's facing.
            return;
        case Verb::stick:
            command_.stick_forward = values.x;
            command_.stick_right = values.y;
            return;
        case Verb::axis: return inputs_.set_axis(command_.named, statement.axis, values.x);
        case Verb::change: return changes_.push_back(statement.change);
        case Verb::hold:
        case Verb::go_to:
        case Verb::route:
        case Verb::follow: return add_move(statement);
        case Verb::spawn:
            if (&statement != recorded_.first_spawn() || recorded_.recording.start.empty()) feet_ = statement.numbers;
            break;
        case Verb::always: watched_ = true; break;
        case Verb::launch:
        case Verb::expect: break;
        }
        end_slice();
        statements_.push_back(statement);
    }

    void add_move(const Statement& statement) {
        line_ = track_.points.empty() ? statement.line : line_;
        command_.keys = statement.keys;
        command_.named.set_actions(statement.actions);
        if (statement.verb == Verb::hold) add_ticks(statement.ticks);
        for (const RouteStretch& stretch : statement.stretches) {
            command_.keys = stretch.keys;
            command_.yaw = stretch.yaw;
            command_.pitch = stretch.pitch;
            add_ticks(stretch.ticks);
        }
        if (statement.verb == Verb::go_to) {
            command_.keys.set(Key::forward);
            for (Tick left = ticks_of(statement); left > 0 && tick_ < path_.size(); --left) {
                const DVec3 way = horizontal((statement.goal.empty() ? statement.numbers : path_[tick_]) - feet_);
                if (way != DVec3(0)) command_.yaw = static_cast<float>(yaw_of(way));
                add_ticks(1);
            }
        }
        if (statement.verb == Verb::follow || !statement.goal.empty()) {
            // A typed path is followed as it is, and a named goal must still be where the path ends.
            end_slice();
            statements_.push_back(statement);
            statements_.back().stretches.clear();
        }
        if (statement.verb == Verb::follow) {
            tick_ = std::min(tick_ + static_cast<std::size_t>(ticks_of(statement)), path_.size());
            if (tick_ > 0) feet_ = path_[tick_ - 1];
        }
        if (std::exchange(watched_, false)) end_slice();
    }

    [[nodiscard]] Tick ticks_of(const Statement& statement) const {
        if (statement.took) return *statement.took;
        if (statement.verb != Verb::go_to || !statement.goal.empty())
            throw Error(recorded_.path, statement.line,
                        "this statement is not in the recording; record it anew with --update");
        const navigation::Destination goal{statement.numbers};
        Tick ticks = 0;
        for (DVec3 feet = feet_;
             ticks < statement.ticks && tick_ + ticks < path_.size() && !goal.is_reached_by({feet, 0, 0});)
            feet = path_[tick_ + ticks++];
        return ticks;
    }

    void add_ticks(Tick ticks) {
        for (; ticks > 0 && tick_ < path_.size(); --ticks) {
            if (track_.points.empty()) track_.points.push_back({feet_, static_cast<std::uint32_t>(tick_)});
            if (!changes_.empty()) {
                command_.change = changes_.front();
                changes_.pop_front();
            }
            const bool teleports = is_teleport();
            feet_ = path_[tick_++];
            track_.points.push_back({feet_, static_cast<std::uint32_t>(tick_), teleports});
            track_.commands.push_back(command_);
            command_.keys = command_.keys.held();
            command_.named.clear_presses();
            command_.change.reset();
        }
    }

    // Whether the next tick is a respawn or a game's own teleport.
    [[nodiscard]] bool is_teleport() const {
        constexpr double longest_stride = 0.3; // Metres in a tick that need no explaining.
        const DVec3 move = path_[tick_] - feet_;
        const DVec3 before = track_.points.size() > 1 ? feet_ - track_.points[track_.points.size() - 2].feet : DVec3(0);
        const DVec3 after = tick_ + 1 < path_.size() ? path_[tick_ + 1] - path_[tick_] : DVec3(0);
        const bool respawns = command_.keys.has(Key::respawn) && length(move) > tolerance_;
        return respawns || (length(move) > tolerance_ && is_sudden(before, move, after, longest_stride));
    }

    void end_slice() {
        if (track_.points.empty()) return;
        statements_.push_back({.verb = Verb::follow,
                               .line = line_,
                               .numbers = {tolerance_, 0, 0},
                               .ticks = 1,
                               .track = std::make_shared<const Track>(std::exchange(track_, {}))});
    }

    const Walk& recorded_;
    const std::vector<DVec3>& path_;
    double tolerance_;
    const NamedInputs& inputs_;
    std::vector<Statement> statements_;
    Track track_;
    std::size_t line_ = 0; ///< On which the present slice began.
    std::size_t tick_ = 0;
    DVec3 feet_;
    Command command_;
    std::deque<SettingValue> changes_;
    bool watched_ = false; ///< Whether an `always` waits for the next move.
};
} // namespace

Walk followed_walk(const Walk& recorded, double tolerance, const NamedInputs& inputs) {
    Walk walk = recorded;
    walk.statements = WalkSlicer(recorded, tolerance, inputs).slice();
    return walk;
}
} // namespace amble::detail
