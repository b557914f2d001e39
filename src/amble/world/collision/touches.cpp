#include "amble/world/collision/touches.hpp"

#include <algorithm>
#include <utility>

#include "amble/world/components/collider.hpp"

namespace amble::detail {
namespace {
CollisionEvent as_heard(CollisionEvent event, bool swapped) {
    if (!swapped) return event;
    std::swap(event.own, event.other);
    event.normal = -event.normal;
    return event;
}

// A listener hears of its own object's end, but nothing once it has been taken off, or has gone before its collider.
bool still_listens(const Hearer& hearer, const Collider& heard) {
    return std::ranges::count(hearer.object->components(), hearer.component) > 0 &&
           (!hearer.object->destroyed() || heard.object().destroyed());
}
} // namespace

Touches::Key Touches::key_of(const CollisionEvent& event) {
    return std::minmax(event.own->serial_, event.other->serial_);
}

void Touches::tell() {
    while (has_news()) {
        std::vector<CollisionEvent> events = std::exchange(queue_, {});
        cancel_returns(events);
        for (const CollisionEvent& event : events) event.entered ? enter(event) : leave(event);
        if (!std::exchange(newcomers_, false)) continue;
        for (auto& [key, touch] : touching_) welcome(touch);
    }
}

// A collider that changes body leaves the simulation and comes back. If it touches the same things, nothing happened.
void Touches::cancel_returns(std::vector<CollisionEvent>& events) const {
    std::map<Key, CollisionEvent*> left;
    for (CollisionEvent& event : events) {
        const Key key = key_of(event);
        if (!event.entered) {
            if (touching_.contains(key)) left[key] = &event;
        } else if (const auto found = left.find(key); found != left.end()) {
            if (found->second->trigger == event.trigger) found->second->own = event.own = nullptr;
            left.erase(found);
        }
    }
    std::erase_if(events, [](const CollisionEvent& event) { return event.own == nullptr; });
}

void Touches::enter(const CollisionEvent& event) {
    if (!event.own->enabled() || !event.other->enabled()) return; // An earlier listener has seen to one of them.
    told_.push_back(event);
    welcome(touching_.try_emplace(key_of(event), Touch{event, round_}).first->second);
}

void Touches::welcome(Touch& touch) {
    for (const bool swapped : {false, true}) {
        const CollisionEvent event = as_heard(touch.event, swapped);
        if (!event.own->enabled()) continue;
        for (const Hearer& hearer : event.own->hearers()) {
            const bool knows = std::ranges::any_of(
                touch.audience, [&](const Audience& told) { return told.hearer.listener == hearer.listener; });
            if (knows || !still_listens(hearer, *event.own)) continue;
            touch.audience.push_back({hearer, swapped, hearer.listener->wants_stay()});
            stayers_ += touch.audience.back().stays ? 1 : 0;
            hearer.listener->on_collision_enter(event);
        }
    }
}

void Touches::leave(const CollisionEvent& event) {
    const auto node = touching_.extract(key_of(event));
    if (node.empty()) return;
    const CollisionEvent& entry = node.mapped().event;
    const CollisionEvent parting{entry.own, entry.other, false, entry.trigger};
    told_.push_back(parting);
    for (const Audience& told : node.mapped().audience) {
        stayers_ -= told.stays ? 1 : 0;
        const CollisionEvent heard = as_heard(parting, told.swapped);
        if (still_listens(told.hearer, *heard.own)) told.hearer.listener->on_collision_leave(heard);
    }
}

void Touches::tell_staying() {
    for (const auto& [key, touch] : touching_) {
        for (const Audience& told : touch.audience) {
            const CollisionEvent heard = as_heard(touch.event, told.swapped);
            if (told.stays && touch.round != round_ && heard.own->enabled() && heard.other->enabled() &&
                told.hearer.component->enabled())
                told.hearer.listener->on_collision_stay(heard);
        }
    }
}
} // namespace amble::detail
