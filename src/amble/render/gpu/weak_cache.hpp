#pragma once
#include <memory>
#include <unordered_map>

namespace amble::gpu {
/// A Value for each shared Source, kept for as long as the Source lives. Values stay where they are.
template <class Source, class Value>
class WeakCache {
public:
    /// Calls `make()` if there is no Value yet.
    template <class Make>
    Value& get(const std::shared_ptr<const Source>& source, Make&& make) {
        auto found = entries_.find(source.get());
        if (found != entries_.end() && !found->second.source.expired()) return found->second.value;
        // A new Source can have a dead one's address.
        return entries_.insert_or_assign(source.get(), CacheSlot{source, make()}).first->second.value;
    }

    /// Destroys the Values whose Sources are gone.
    void sweep() {
        std::erase_if(entries_, [](const auto& entry) { return entry.second.source.expired(); });
    }

    template <class Visitor>
    void for_each(Visitor&& visitor) const {
        for (const auto& [address, entry] : entries_) visitor(entry.value);
    }

private:
    struct CacheSlot {
        std::weak_ptr<const Source> source;
        Value value;
    };
    std::unordered_map<const Source*, CacheSlot> entries_;
};
} // namespace amble::gpu
