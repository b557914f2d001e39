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
struct Hearer {
    std::shared_ptr<GameObject> object;
    std::shared_ptr<Component> component;
    CollisionListener* listener;
};

/// Remembers which colliders touch and who has been told, so that each listener hears one enter and one leave.
class Touches {
public:
    /// Queues an enter or a leave. Its colliders must stay in memory until tell() has returned.
    void add(const CollisionEvent& event) { queue_.push_back(event); }
    /// Has the next tell() look for listeners that have yet to hear of pairs that already touch.
    void look_for_newcomers() { newcomers_ = true; }

    [[nodiscard]] bool has_news() const { return !queue_.empty() || newcomers_; }
    /// Calls the listeners for all that is queued, and for all that they then cause.
    void tell();
    /// Calls those that want it for the pairs that entered before the last forget_told().
    void tell_staying();
    [[nodiscard]] bool has_stayers() const { return stayers_ > 0; }

    /// The enters and leaves since forget_told().
    [[nodiscard]] std::span<const CollisionEvent> told() const { return told_; }
    void forget_told() {
        told_.clear();
        ++round_;
    }

private:
    using Key = std::pair<std::uint64_t, std::uint64_t>;
    struct Audience {
        Hearer hearer;
        bool swapped; ///< Whether it hears the event's `other`.
        bool stays;
    };
    struct Touch {
        CollisionEvent event;
        std::uint64_t round;
        std::vector<Audience> audience;
    };

    static Key key_of(const CollisionEvent& event);
    void cancel_returns(std::vector<CollisionEvent>& events) const;
    void enter(const CollisionEvent& event);
    void leave(const CollisionEvent& event);
    void welcome(Touch& touch);

    std::map<Key, Touch> touching_;
    std::vector<CollisionEvent> queue_;
    std::vector<CollisionEvent> told_;
    std::uint64_t round_ = 0;
    int stayers_ = 0;
    bool newcomers_ = false;
};
} // namespace detail
} // namespace amble
