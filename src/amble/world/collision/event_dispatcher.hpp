#pragma once
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "amble/world/collision/listener.hpp"

namespace amble {
class Component;
class GameObject;

namespace detail {
/// A listener, and what keeps it in memory.
struct ListenerRef {
    std::shared_ptr<GameObject> object;
    std::shared_ptr<Component> component;
    CollisionListener* listener;
};

/// Remembers which colliders touch and who has been told, so that each listener hears one enter and one leave.
class EventDispatcher {
public:
    /// Queues an enter or a leave. Its colliders must stay in memory until dispatch() has returned.
    void add(const CollisionEvent& event) { queue_.push_back(event); }
    /// Has the next dispatch() look for listeners that have yet to hear of pairs that already touch.
    void look_for_new_listeners() { new_listeners_ = true; }

    [[nodiscard]] bool has_pending() const { return !queue_.empty() || new_listeners_ || resuming_; }
    /// Calls the listeners for all that is queued, and for all that they then cause.
    void dispatch();
    /// Calls those that want it for the pairs that entered before the last clear_dispatched().
    void dispatch_stays();
    [[nodiscard]] bool has_stay_subscriptions() const { return stay_subscriptions_ > 0; }

    /// Sends leave events for destroyed colliders, and keeps those alive until the next clear_dispatched().
    void flush_destroyed(const std::vector<std::shared_ptr<void>>& destroyed);

    /// The enter event of each pair that touches, oldest first.
    [[nodiscard]] std::vector<CollisionEvent> touching() const;
    /// Before a World's first step, takes a pair as already touching. If that step finds that they do touch, there is
    /// no enter event; if not, there is a leave event.
    void resume(Collider& first, Collider& second);

    /// The enters and leaves since clear_dispatched().
    [[nodiscard]] std::span<const CollisionEvent> dispatched() const { return dispatched_; }
    void clear_dispatched() {
        dispatched_.clear();
        retained_for_events_.clear();
        ++round_;
    }

private:
    using PairKey = std::pair<std::uint64_t, std::uint64_t>;
    struct Subscription {
        ListenerRef ref;
        bool swapped; ///< Whether it hears the event's `other`.
        bool stays;
        std::uint32_t body; ///< The id of the other collider's body object.
    };
    struct TouchingPair {
        CollisionEvent event;
        std::uint64_t round;
        std::uint64_t order; ///< How many pairs had begun to touch before it.
        std::vector<Subscription> subscriptions;
    };

    static PairKey key_of(const CollisionEvent& event);
    void cancel_reentries(std::vector<CollisionEvent>& events) const;
    void enter(const CollisionEvent& event);
    void leave(const CollisionEvent& event);
    void count_left_pairs();
    void confirm_resumed(std::vector<CollisionEvent>& events);
    void subscribe_listeners(TouchingPair& touch, bool resumed = false);

    std::map<PairKey, TouchingPair> touching_;
    /// How many pairs join each listener to each body. It is only looked up, so its order does not matter.
    std::map<std::pair<const CollisionListener*, std::uint32_t>, int> pairs_by_body_;
    /// Leaves are counted after a whole batch, so that moving from one part into the next is not leaving.
    std::vector<std::pair<Subscription, CollisionEvent>> left_pairs_;
    std::vector<CollisionEvent> queue_;
    std::vector<CollisionEvent> dispatched_;
    std::vector<std::shared_ptr<void>> retained_for_events_;
    std::uint64_t round_ = 0;
    std::uint64_t pairs_begun_ = 0;
    int stay_subscriptions_ = 0;
    bool new_listeners_ = false;
    bool resuming_ = false; ///< From resume() until the next dispatch().
};
} // namespace detail
} // namespace amble
