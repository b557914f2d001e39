#include "amble/replay/run/event_comparison.hpp"

#include <algorithm>
#include <deque>
#include <set>

#include <fmt/format.h>

#include "amble/support/text.hpp"

namespace amble::detail {
namespace {
std::string happening(const WalkEvent& event) {
    const char* verb =
        event.trigger ? (event.enter ? "entering" : "leaving") : (event.enter ? "touching" : "parting from");
    return fmt::format("{} {} {}", quote(event.first), verb, quote(event.second));
}

struct Unmatched {
    std::vector<const WalkEvent*> missed;
    std::vector<const WalkEvent*> extra;
};

Unmatched match(std::span<const WalkEvent> recorded, std::span<const ReplayedEvent> replayed) {
    Unmatched left;
    std::map<std::string, std::deque<const WalkEvent*>> awaited;
    for (const WalkEvent& event : recorded) awaited[happening(event)].push_back(&event);
    for (const auto& [event, optional] : replayed) {
        std::deque<const WalkEvent*>& queue = awaited[happening(event)];
        for (; !queue.empty() && queue.front()->tick < event.tick - event_slack; queue.pop_front())
            left.missed.push_back(queue.front());
        if (!queue.empty() && queue.front()->tick <= event.tick + event_slack)
            queue.pop_front();
        else if (!optional)
            left.extra.push_back(&event);
    }
    for (const auto& [what, queue] : awaited) left.missed.insert(left.missed.end(), queue.begin(), queue.end());
    std::ranges::sort(left.missed); // They are in one array, in order of time.
    return left;
}

// The object that `stayed` meets in its place at about the same time.
const std::string* stand_in(const WalkEvent& missed, const std::string& stayed,
                            std::span<const WalkEvent* const> extra) {
    for (const WalkEvent* event : extra)
        if (event->enter == missed.enter && std::abs(event->tick - missed.tick) <= event_slack &&
            (event->first == stayed || event->second == stayed))
            return event->first == stayed ? &event->second : &event->first;
    return nullptr;
}
} // namespace

std::vector<Failure> compare_events(std::span<const WalkEvent> recorded, std::span<const ReplayedEvent> replayed,
                                    const std::function<bool(const std::string&)>& is_missing) {
    const Unmatched left = match(recorded, replayed);
    std::vector<Failure> failures;
    const auto fail = [&](const WalkEvent& event, std::string message, std::string cause) {
        failures.push_back(
            {.tick = event.tick, .message = std::move(message), .cause = std::move(cause), .differs = true});
    };
    std::set<std::string> lost, stand_ins;
    for (const WalkEvent* event : left.missed) {
        const bool lacks_second = is_missing(event->second);
        if (!lacks_second && !is_missing(event->first)) {
            fail(*event, "the recording has " + happening(*event) + ", which did not happen",
                 quote(event->second) + " is not met as it was");
            continue;
        }
        const std::string& name = lacks_second ? event->second : event->first;
        if (!lost.insert(name).second) continue;
        const std::string cause = "the level no longer has " + quote(name);
        std::string message = fmt::format("{}, and the recording has {}", cause, happening(*event));
        if (const std::string* other = stand_in(*event, lacks_second ? event->first : event->second, left.extra)) {
            message += fmt::format("; {} is there now, so if it was renamed, run --update", quote(*other));
            stand_ins.insert(*other);
        }
        fail(*event, message, cause);
    }
    for (const WalkEvent* event : left.extra)
        if (!stand_ins.contains(event->first) && !stand_ins.contains(event->second))
            fail(*event, happening(*event) + " is not in the recording",
                 quote(event->second) + " is not met as it was");
    return failures;
}
} // namespace amble::detail
