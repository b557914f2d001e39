#include "amble/replay/run/comparison.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "amble/replay/format/statement_text.hpp"
#include "amble/replay/record/recording_writer.hpp"
#include "amble/replay/run/blame.hpp"
#include "amble/support/error.hpp"
#include "amble/support/text.hpp"
#include "amble/world/collision/collider_access.hpp"
#include "amble/world/object_path.hpp"

namespace amble::detail {
namespace {
// A turn counts as the distance that it moves a point this many metres from the axis. A small ball that rolls within
// the tolerance then stays within it.
constexpr double turning_arm = 0.05;

std::string distance_text(double metres) {
    return metres < 1 ? fmt::format("{:.1f} mm", metres * 1000) : fmt::format("{:.2f} m", metres);
}

// The chord of the turn between two states, for a radius of 1.
double turn_between(const ObjectState& a, const ObjectState& b) {
    const auto first = a.fields.find("rotation"), second = b.fields.find("rotation");
    if (first == a.fields.end() || second == b.fields.end() || first->second.size() != second->second.size()) return 0;
    double apart = 0, opposed = 0; // A quaternion and its negative are one rotation.
    for (std::size_t i = 0; i < first->second.size(); ++i) {
        const double x = first->second[i], y = second->second[i];
        apart += (x - y) * (x - y);
        opposed += (x + y) * (x + y);
    }
    return 2 * std::sqrt(std::min(apart, opposed));
}
} // namespace

Comparison::Comparison(const Walk& walk, Sandbox& sandbox, const StateSerializer& serializer,
                       const ChangesSince& changes, double tolerance)
    : walk_(walk), sandbox_(sandbox), serializer_(serializer), changes_(changes), tolerance_(tolerance),
      player_(serializer.key_of(sandbox.player().object())), expected_(serializer.capture(sandbox.world())),
      checked_(expected_, walk.recording, tolerance) {
    if (!walk.comparing.everything && !has_game_components(sandbox)) {
        Influence influence(sandbox);
        sandbox.world().each_object([&](const GameObject& object) {
            if (!influence.can_move(object) || influence.reached(object)) return;
            const std::string key = serializer.key_of(object);
            if (auto state = expected_.extract(key))
                unreached_.insert(std::move(state));
            else
                unreached_[key];
        });
    }
    // Compare only the objects that the recording mentions. Their expected state starts as their current state.
    std::set<std::string_view> mentioned;
    for (const Checkpoint& checkpoint : walk.recording.checkpoints)
        for (const auto& [key, object] : checkpoint.changes) mentioned.insert(key);
    std::erase_if(expected_, [&](const auto& entry) { return !mentioned.contains(entry.first); });
}

void Comparison::after_tick(const WalkRunner& runner) {
    const Recording& recording = walk_.recording;
    const Tick tick = runner.tick();
    if (tick > std::ssize(recording.path)) return;
    if (lines_.empty() || lines_.back().second != runner.line()) lines_.emplace_back(tick, runner.line());
    // Solid things may be grazed or not within any tolerance, so only triggers are held to the recording.
    for (WalkEvent& event : recorded_events(sandbox_, serializer_, tick)) {
        const bool optional =
            event.first != player_ && (unreached_.contains(event.first) || unreached_.contains(event.second));
        if (event.trigger || tolerance_ == 0) events_.push_back({std::move(event), optional});
    }
    compare_path(runner);
    if (next_checkpoint_ < recording.checkpoints.size() && recording.checkpoints[next_checkpoint_].tick == tick)
        at_checkpoint(runner, recording.checkpoints[next_checkpoint_++]);
}

void Comparison::compare_path(const WalkRunner& runner) {
    const DVec3& expected = walk_.recording.path[runner.tick() - 1];
    const DVec3& actual = sandbox_.player().mover().feet();
    const double deviation = distance(on_path_grid(actual), expected);
    if (deviation > tolerance_ && !astray_) {
        // A divergence straight after a resynchronisation extends the previous failure.
        const bool goes_on = !failures_.empty() && failures_.back().last_tick + 1 == runner.tick() &&
                             failures_.back().deviation > 0 && !failures_.back().object;
        if (!goes_on) {
            part(runner, {});
            explained_ = 0;
        }
        astray_ = true;
    }
    if (!astray_) return;
    Failure& failure = failures_.back();
    failure.last_tick = runner.tick();
    if (deviation <= failure.deviation) return;
    // What the player first runs into is the cause, unless something else later puts it much farther off.
    const bool is_first = failure.deviation == 0;
    const std::string cause = cause_of(actual - expected);
    const bool is_blocked = cause.starts_with("blocked");
    constexpr double much_farther = 20;
    if (is_first ||
        (is_blocked && (!failure.cause.starts_with("blocked") || deviation > much_farther * explained_ + 1))) {
        failure.cause = cause;
        explained_ = deviation;
    }
    failure.deviation = deviation;
    failure.message =
        fmt::format("the path is {} from the recorded one{}{}\nexpected {}\nactual   {} (tick {}, the worst)\n{}",
                    distance_text(distance(actual, expected)), failure.cause.empty() ? "" : ": ", failure.cause,
                    point_text(expected), point_text(actual), runner.tick(), touched());
}

std::string Comparison::cause_of(const DVec3& off) const {
    if (!changes_.settings().empty() && changes_.same_solids()) return changes_.settings();
    if (const GameObject* blocker = blocker_of(sandbox_, off)) return "blocked by " + quote(object_path(*blocker));
    if (std::abs(off.y) > length(horizontal(off))) {
        if (const GameObject* ground = sandbox_.player().ground_object())
            return fmt::format("{} is {}", quote(object_path(*ground)), off.y > 0 ? "higher" : "lower");
        if (off.y < 0 && changes_.settings().empty()) return "the ground is lower or missing";
    }
    return changes_.settings();
}

void Comparison::part(const WalkRunner& runner, Failure failure) {
    astray_ = true;
    exact_ = false;
    failure.line = runner.line();
    failure.tick = failure.last_tick = runner.tick();
    failure.differs = true;
    failures_.push_back(std::move(failure));
}

void Comparison::at_checkpoint(const WalkRunner& runner, const Checkpoint& checkpoint) {
    for (const auto& [key, change] : checkpoint.changes) expected_.insert(unreached_.extract(key));
    apply_changes(expected_, checkpoint.changes);
    const WorldState actual = serializer_.capture(sandbox_.world());
    const bool was_exact = std::exchange(exact_, exact_ && hash_of(actual) == checkpoint.hash);
    const std::string fields_astray = checked_.at(checkpoint, actual, unreached_);
    if (exact_) return;
    if (!astray_) {
        if (std::optional<Failure> failure = object_astray(actual))
            part(runner, std::move(*failure));
        else if (!fields_astray.empty())
            part(runner, {.message = fields_astray});
        else if (was_exact && tolerance_ == 0)
            part(runner, {.message = "the state is not the recorded one, bit for bit"});
    }
    if (astray_) rejoin(actual);
}

// The object that is farthest from its recorded place.
std::optional<Failure> Comparison::object_astray(const WorldState& actual) {
    std::optional<Failure> worst;
    std::string worst_key;
    for (const auto& [key, expected] : expected_) {
        const auto found = actual.find(key);
        const bool gone = found == actual.end() || found->second.gone;
        if (key == player_ || (gone && expected.gone)) continue;
        const auto failure = [&, &name = key](const std::string& how) {
            return Failure{.message = quote(name) + how, .cause = quote(name) + " is not where it was"};
        };
        if (gone && is_missing(key)) {
            const std::string cause = "the level no longer has " + quote(key);
            return Failure{.message = cause + ", which the player's actions reached", .cause = cause};
        }
        if (expected.gone) return failure(" is still there; in the recording it was gone");
        if (gone && expected.position()) return failure(" is not there, or has not moved, as it had in the recording");
        if (gone) continue;
        const ObjectState now = rounded(found->second), then = rounded(expected);
        const std::optional<DVec3> place = now.position(), recorded = then.position();
        if (!place || !recorded) continue;
        const double away = distance(*place, *recorded), turn = turn_between(now, then);
        const double deviation = std::max(away, turn * turning_arm);
        if (deviation <= std::max(tolerance_, worst ? worst->deviation : 0)) continue;
        worst = failure(away > tolerance_
                            ? fmt::format(" is {} from where it was recorded\nexpected {}\nactual   {}",
                                          distance_text(away), point_text(*recorded), point_text(*place))
                            : fmt::format(" is turned {:.0f} degrees from how it was recorded, at {}",
                                          glm::degrees(4 * std::asin(std::min(turn / 4, 1.0))), point_text(*place)));
        worst->deviation = deviation;
        worst->object = {*recorded, *place, DVec3(0)};
        worst_key = key;
    }
    if (worst) locate(worst_key, *worst->object);
    return worst;
}

// A state may have a position in its parent's space, and a plan needs the world's.
void Comparison::locate(const std::string& key, Failure::Misplaced& misplaced) const {
    sandbox_.world().each_object([&](const GameObject& object) {
        if (serializer_.key_of(object) != key) return;
        if (distance(misplaced.actual, object.world_position()) > 2 * Recording::path_unit)
            misplaced.expected = object.parent()->placement() * misplaced.expected;
        DBounds bounds;
        ColliderAccess::each_below(object, [&](const Collider& collider) { bounds.add(bounds_of(collider.placed())); });
        if (bounds.empty()) bounds.add(object.world_position());
        misplaced = {misplaced.expected + bounds.center() - object.world_position(), bounds.center(), bounds.size()};
    });
}

bool Comparison::is_missing(const std::string& key) {
    const bool missing = !serializer_.knows(key);
    lost_objects_ = lost_objects_ || missing;
    return missing;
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
        things.push_back(fmt::format("{} triangle {}", quote(object != nullptr ? object_path(*object) : "?"),
                                     contact.facet.triangle));
    }
    return things.empty() ? "touching nothing" : fmt::format("touching {}", fmt::join(things, ", "));
}

bool Comparison::during_stretch(Tick tick) const {
    const auto after = std::ranges::upper_bound(failures_, tick + event_slack, {}, &Failure::tick);
    return after != failures_.begin() && std::prev(after)->last_tick + event_slack >= tick;
}

void Comparison::add_event_failures(Tick ticks) {
    std::vector<WalkEvent> recorded = walk_.recording.events;
    std::erase_if(recorded,
                  [&](const WalkEvent& event) { return event.tick > ticks || (!event.trigger && tolerance_ > 0); });
    std::vector<Failure> found =
        compare_events(recorded, events_, [&](const std::string& key) { return is_missing(key); });
    std::erase_if(found, [&](const Failure& failure) { return during_stretch(failure.tick); });
    for (Failure& failure : found) {
        const auto after = std::ranges::upper_bound(lines_, failure.tick, {}, &std::pair<Tick, std::size_t>::first);
        failure.line = after == lines_.begin() ? 0 : std::prev(after)->second;
    }
    failures_.insert(failures_.end(), found.begin(), found.end());
}

std::vector<Failure> Comparison::finish(const WalkRunner& runner) {
    const Tick recorded = std::ssize(walk_.recording.path);
    add_event_failures(std::min(runner.tick(), recorded));
    if (runner.tick() < recorded || (runner.tick() > recorded && walk_.recording.complete))
        failures_.push_back(
            {.line = runner.line(),
             .tick = std::min(runner.tick(), recorded),
             .message = fmt::format("the walk ran {} ticks, and the recording has {}", runner.tick(), recorded),
             .differs = true});
    exact_ = exact_ && failures_.empty();
    return failures_;
}
} // namespace amble::detail
