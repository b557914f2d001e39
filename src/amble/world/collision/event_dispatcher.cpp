#include "amble/world/collision/event_dispatcher.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "amble/world/collision/collider_access.hpp"

namespace amble::detail {
namespace {
CollisionEvent as_heard(CollisionEvent event, bool swapped) {
    if (!swapped) return event;
    std::swap(event.own, event.other);
    event.normal = -event.normal;
    return event;
}

// A listener still gets the leave events of its own object's destruction. It gets none once it has been removed, or if
// its object was destroyed and the collider's was not.
bool still_listens(const ListenerRef& ref, const Collider& heard) {
    return std::ranges::count(ref.object->components(), ref.component) > 0 &&
           (!ref.object->destroyed() || heard.object().destroyed());
}
} // namespace

EventDispatcher::PairKey EventDispatcher::key_of(const CollisionEvent& event) {
    return std::minmax({ColliderAccess::serial(*event.own), ColliderAccess::serial(*event.other)});
}

void EventDispatcher::flush_destroyed(const std::vector<std::shared_ptr<void>>& destroyed) {
    dispatch();
    if (!dispatched_.empty()) retained_for_events_ = destroyed;
}

void EventDispatcher::dispatch() {
    while (has_pending()) {
        std::vector<CollisionEvent> events = std::exchange(queue_, {});
        if (std::exchange(resuming_, false)) confirm_resumed(events);
        cancel_reentries(events);
        for (const CollisionEvent& event : events) event.entered ? enter(event) : leave(event);
        if (std::exchange(new_listeners_, false))
            for (auto& [key, touch] : touching_) subscribe_listeners(touch);
        count_left_pairs();
    }
}

std::vector<CollisionEvent> EventDispatcher::touching() const {
    std::map<std::uint64_t, CollisionEvent> by_age;
    for (const auto& [key, touch] : touching_) by_age.emplace(touch.order, touch.event);
    std::vector<CollisionEvent> events;
    events.reserve(by_age.size());
    for (const auto& [order, event] : by_age) events.push_back(event);
    return events;
}

void EventDispatcher::resume(Collider& first, Collider& second) {
    const CollisionEvent event{&first, &second, true, first.is_trigger() || second.is_trigger()};
    const auto [entry, is_new] = touching_.try_emplace(key_of(event), TouchingPair{event, round_, pairs_begun_++});
    resuming_ = true;
    if (is_new) subscribe_listeners(entry->second, true);
}

// A fresh simulation reports every pair that touches as entering. So far, all of `touching_` comes from resume().
void EventDispatcher::confirm_resumed(std::vector<CollisionEvent>& events) {
    std::set<PairKey> confirmed;
    for (CollisionEvent& event : events) {
        const auto found = event.entered ? touching_.find(key_of(event)) : touching_.end();
        if (found == touching_.end() || !confirmed.insert(found->first).second) continue;
        found->second.event = as_heard(event, event.own != found->second.event.own);
        event.own = nullptr;
    }
    std::erase_if(events, [](const CollisionEvent& event) { return event.own == nullptr; });

    std::vector<CollisionEvent> parted;
    for (const auto& [key, touch] : touching_)
        if (!confirmed.contains(key))
            parted.push_back({touch.event.own, touch.event.other, false, touch.event.trigger});
    events.insert(events.begin(), parted.begin(), parted.end());
}

void EventDispatcher::count_left_pairs() {
    for (const auto& [subscription, event] : std::exchange(left_pairs_, {})) {
        const auto pairs = pairs_by_body_.find({subscription.ref.listener, subscription.body});
        if (--pairs->second > 0) continue;
        pairs_by_body_.erase(pairs);
        if (still_listens(subscription.ref, *event.own)) subscription.ref.listener->on_object_leave(event);
    }
}

// A collider that changes body leaves the simulation and comes back. If it touches the same things, nothing happened.
void EventDispatcher::cancel_reentries(std::vector<CollisionEvent>& events) const {
    std::map<PairKey, CollisionEvent*> left;
    for (CollisionEvent& event : events) {
        const PairKey key = key_of(event);
        if (!event.entered) {
            if (touching_.contains(key)) left[key] = &event;
        } else if (const auto found = left.find(key); found != left.end()) {
            if (found->second->trigger == event.trigger) found->second->own = event.own = nullptr;
            left.erase(found);
        }
    }
    std::erase_if(events, [](const CollisionEvent& event) { return event.own == nullptr; });
}

void EventDispatcher::enter(const CollisionEvent& event) {
    if (!event.own->enabled() || !event.other->enabled()) return; // An earlier listener has disabled one of them.
    dispatched_.push_back(event);
    subscribe_listeners(
        touching_.try_emplace(key_of(event), TouchingPair{event, round_, pairs_begun_++}).first->second);
}

void EventDispatcher::subscribe_listeners(TouchingPair& touch, bool resumed) {
    for (const bool swapped : {false, true}) {
        const CollisionEvent event = as_heard(touch.event, swapped);
        if (!event.own->enabled()) continue;
        for (const ListenerRef& ref : ColliderAccess::listeners(*event.own)) {
            const bool knows = std::ranges::any_of(touch.subscriptions, [&](const Subscription& subscription) {
                return subscription.ref.listener == ref.listener;
            });
            if (knows || !still_listens(ref, *event.own)) continue;
            const ObjectId body = event.other->body_object().id();
            touch.subscriptions.push_back({ref, swapped, ref.listener->wants_stay(), body});
            const bool is_first = ++pairs_by_body_[{ref.listener, body}] == 1;
            stay_subscriptions_ += touch.subscriptions.back().stays ? 1 : 0;
            if (resumed && has_state(*ref.component)) {
                ref.listener->on_collision_resume(event);
                continue;
            }
            ref.listener->on_collision_enter(event);
            if (is_first && still_listens(ref, *event.own)) ref.listener->on_object_enter(event);
        }
    }
}

void EventDispatcher::leave(const CollisionEvent& event) {
    const auto node = touching_.extract(key_of(event));
    if (node.empty()) return;
    const CollisionEvent& entry = node.mapped().event;
    const CollisionEvent parting{entry.own, entry.other, false, entry.trigger};
    dispatched_.push_back(parting);
    for (const Subscription& subscription : node.mapped().subscriptions) {
        stay_subscriptions_ -= subscription.stays ? 1 : 0;
        const CollisionEvent heard = as_heard(parting, subscription.swapped);
        left_pairs_.emplace_back(subscription, heard);
        if (still_listens(subscription.ref, *heard.own)) subscription.ref.listener->on_collision_leave(heard);
    }
}

void EventDispatcher::dispatch_stays() {
    for (const auto& [key, touch] : touching_) {
        for (const Subscription& subscription : touch.subscriptions) {
            const CollisionEvent heard = as_heard(touch.event, subscription.swapped);
            if (subscription.stays && touch.round != round_ && heard.own->enabled() && heard.other->enabled() &&
                subscription.ref.component->enabled())
                subscription.ref.listener->on_collision_stay(heard);
        }
    }
}
} // namespace amble::detail
