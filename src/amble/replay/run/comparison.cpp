#include "amble/replay/run/comparison.hpp"

#include <algorithm>
#include <deque>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "amble/replay/format/statement_text.hpp"
#include "amble/replay/record/fingerprints.hpp"
#include "amble/replay/record/recording_writer.hpp"
#include "amble/support/error.hpp"
#include "amble/support/text.hpp"

namespace amble::detail {
namespace {
// A body that creeps within the tolerance may reach a trigger this much earlier or later.
constexpr Tick event_slack = ticks_per_second / 2;

std::string distance_text(double metres) {
    return metres < 1 ? fmt::format("{:.1f} mm", metres * 1000) : fmt::format("{:.2f} m", metres);
}

std::string happening(const WalkEvent& event) {
    const char* verb =
        event.trigger ? (event.enter ? "entering" : "leaving") : (event.enter ? "touching" : "parting from");
    return fmt::format("{} {} {}", quote(event.first), verb, quote(event.second));
}
} // namespace

Comparison::Comparison(const Walk& walk, Sandbox& fresh, double tolerance)
    : walk_(walk), sandbox_(fresh), tolerance_(tolerance), serializer_(fresh.world()),
      fingerprints_(fingerprints_of(fresh)), player_(serializer_.key_of(fresh.player().object())),
      expected_(serializer_.capture(fresh.world())), checked_(expected_, walk.recording, tolerance) {
    // Compare only the objects that the recording mentions. Their expected state starts as their current state.
    std::set<std::string_view> mentioned;
    for (const Checkpoint& checkpoint : walk.recording.checkpoints)
        for (const auto& [key, object] : checkpoint.changes) mentioned.insert(key);
    std::erase_if(expected_, [&](const auto& entry) {
        return !mentioned.contains(entry.first) || walk.recording.start.contains(entry.first);
    });
}

void Comparison::after_tick(const WalkRunner& runner) {
    const Recording& recording = walk_.recording;
    const Tick tick = runner.tick();
    if (tick > std::ssize(recording.path)) return;
    if (lines_.empty() || lines_.back().second != runner.line()) lines_.emplace_back(tick, runner.line());
    for (WalkEvent& event : recorded_events(sandbox_, serializer_, tick)) events_.push_back(std::move(event));

    const DVec3& expected = recording.path[tick - 1];
    const DVec3& actual = sandbox_.player().mover().feet();
    if (astray_) {
        failures_.back().last_tick = tick;
    } else if (distance(on_path_grid(actual), expected) > tolerance_) {
        part(runner, fmt::format("the path is {} from the recorded one\nexpected {}\nactual   {}\n{}",
                                 distance_text(distance(actual, expected)), point_text(expected), point_text(actual),
                                 touched()));
    }
    if (next_checkpoint_ < recording.checkpoints.size() && recording.checkpoints[next_checkpoint_].tick == tick)
        at_checkpoint(runner, recording.checkpoints[next_checkpoint_++]);
}

void Comparison::part(const WalkRunner& runner, const std::string& how) {
    astray_ = true;
    exact_ = false;
    // A divergence straight after a resynchronisation extends the previous failure.
    if (failures_.empty() || failures_.back().last_tick + 1 < runner.tick())
        failures_.push_back({runner.line(), runner.tick(), how});
    failures_.back().last_tick = runner.tick();
}

void Comparison::at_checkpoint(const WalkRunner& runner, const Checkpoint& checkpoint) {
    apply_changes(expected_, checkpoint.changes);
    const WorldState actual = serializer_.capture(sandbox_.world());
    const bool was_exact = std::exchange(exact_, exact_ && hash_of(actual) == checkpoint.hash);
    const std::string fields_astray = checked_.at(checkpoint, actual);
    if (exact_) return;
    if (!astray_) {
        if (const std::string how = object_astray(actual); !how.empty())
            part(runner, how);
        else if (!fields_astray.empty())
            part(runner, fields_astray);
        else if (was_exact && tolerance_ == 0)
            part(runner, "the state is not the recorded one, bit for bit");
    }
    if (astray_) rejoin(actual);
}

std::string Comparison::object_astray(const WorldState& actual) const {
    for (const auto& [key, expected] : expected_) {
        const auto found = actual.find(key);
        const bool gone = found == actual.end() || found->second.gone;
        if (key == player_ || (gone && expected.gone)) continue;
        if (expected.gone) return quote(key) + " is still there; in the recording it was gone";
        if (gone && expected.position())
            return quote(key) + " is not there, or has not moved, as it had in the recording";
        if (gone) continue;
        const std::optional<DVec3> place = rounded(found->second).position();
        const std::optional<DVec3> recorded = rounded(expected).position();
        if (place && recorded && distance(*place, *recorded) > tolerance_)
            return fmt::format("{} is {} from where it was recorded\nexpected {}\nactual   {}", quote(key),
                               distance_text(distance(*place, *recorded)), point_text(*recorded), point_text(*place));
    }
    return {};
}

void Comparison::rejoin(const WorldState& actual) {
    // Restore only the objects that differ, since the recorded values are rounded.
    WorldState differing = expected_;
    std::erase_if(differing, [&](const auto& entry) {
        const auto found = actual.find(entry.first);
        if (entry.first == player_ || found == actual.end()) return false;
        ObjectState merged = found->second;
        for (const auto& [name, values] : entry.second.fields) merged.fields[name] = values;
        for (const auto& [name, text] : entry.second.texts) merged.texts[name] = text;
        return !entry.second.gone && rounded(merged) == rounded(found->second);
    });
    try {
        serializer_.restore(sandbox_.world(), differing);
    } catch (const std::exception& error) {
        throw Error(walk_.path, fmt::format("cannot restore the recording's state: {}", error.what()));
    }
    sandbox_.player().move_clear();
    // A missing object cannot be restored, so it is reported once and then ignored.
    const WorldState restored = serializer_.capture(sandbox_.world());
    std::erase_if(expected_, [&](const auto& entry) {
        const auto found = restored.find(entry.first);
        return found == restored.end() || found->second.gone;
    });
    astray_ = false;
}

std::string Comparison::touched() const {
    std::vector<std::string> things;
    for (const MoverContact& contact : sandbox_.player().mover().contacts()) {
        const GameObject* object = sandbox_.world().object_of(contact.facet);
        things.push_back(
            fmt::format("{} triangle {}", quote(object != nullptr ? object->name() : "?"), contact.facet.triangle));
    }
    return things.empty() ? "touching nothing" : fmt::format("touching {}", fmt::join(things, ", "));
}

bool Comparison::during_stretch(Tick tick) const {
    const auto after = std::ranges::upper_bound(failures_, tick + event_slack, {}, &Failure::tick);
    return after != failures_.begin() && std::prev(after)->last_tick + event_slack >= tick;
}

// Solid things may be grazed or not within any tolerance, so only triggers are held to the recording.
void Comparison::compare_events(Tick ticks) {
    const auto counts = [&](const WalkEvent& event) { return event.trigger || tolerance_ == 0; };
    std::vector<Failure> found;
    const auto complain = [&](Tick tick, const std::string& message) {
        if (during_stretch(tick) || tick > ticks) return;
        const auto after = std::ranges::upper_bound(lines_, tick, {}, &std::pair<Tick, std::size_t>::first);
        found.push_back({after == lines_.begin() ? 0 : std::prev(after)->second, tick, message});
    };

    std::map<std::string, std::deque<Tick>> awaited;
    for (const WalkEvent& event : walk_.recording.events)
        if (counts(event)) awaited[happening(event)].push_back(event.tick);
    for (const WalkEvent& event : events_) {
        if (!counts(event)) continue;
        std::deque<Tick>& times = awaited[happening(event)];
        for (; !times.empty() && times.front() < event.tick - event_slack; times.pop_front())
            complain(times.front(), "the recording has " + happening(event) + ", which did not happen");
        if (!times.empty() && times.front() <= event.tick + event_slack)
            times.pop_front();
        else
            complain(event.tick, happening(event) + " is not in the recording");
    }
    for (const auto& [what, times] : awaited)
        for (const Tick tick : times) complain(tick, "the recording has " + what + ", which did not happen");
    failures_.insert(failures_.end(), found.begin(), found.end());
}

std::vector<Failure> Comparison::finish(const WalkRunner& runner) {
    const auto recorded = std::ssize(walk_.recording.path);
    compare_events(std::min(runner.tick(), recorded));
    if (runner.tick() < recorded || (runner.tick() > recorded && walk_.recording.complete))
        failures_.push_back({runner.line(), std::min(runner.tick(), recorded),
                             fmt::format("the walk ran {} ticks, and the recording has {}", runner.tick(), recorded)});
    exact_ = exact_ && failures_.empty();
    return failures_;
}

std::string Comparison::what_changed() const {
    if (!walk_.recording.fingerprints) return "the recording has no fingerprints, so what has changed is not known";
    const Fingerprints& then = *walk_.recording.fingerprints;
    const bool same_simulation =
        then.simulation == fingerprints_.simulation && (!then.bodies || then.bodies == fingerprints_.bodies);
    if (same_simulation && then.level == fingerprints_.level && then.settings == fingerprints_.settings)
        return "the level's collision and the settings are as recorded, so the change is in amble's simulation, "
               "in a component, or in this file";
    const auto verdict = [](bool same) { return same ? "same" : "changed"; };
    return fmt::format("since the recording: level {}, settings {}, amble's simulation {}{}",
                       verdict(then.level == fingerprints_.level), verdict(then.settings == fingerprints_.settings),
                       verdict(same_simulation),
                       same_simulation && !then.bodies ? " for the player (format 1 does not say for bodies)" : "");
}
} // namespace amble::detail
