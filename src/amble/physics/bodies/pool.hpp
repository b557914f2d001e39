#pragma once
#include <cstddef>
#include <cstdint>
#include <vector>

namespace amble::bodies {
using Index = std::uint32_t;
constexpr Index none = ~Index{0};

/// Asks the processor for an item, or its first bytes, ahead of their use. In a large scene most items are not cached.
template <class Item>
[[gnu::always_inline]] inline void prefetch(const Item& item, std::size_t bytes = sizeof(Item)) {
    constexpr std::size_t cache_line = 64;
    const auto* first = reinterpret_cast<const char*>(&item);
#pragma GCC unroll 8
    for (std::size_t offset = 0; offset < bytes; offset += cache_line) __builtin_prefetch(first + offset);
    __builtin_prefetch(first + bytes - 1);
    asm volatile(""); // Otherwise g++ drops calls to a function that only prefetches, as having no effect.
}

/// Items that keep their index for as long as they live. The index of a removed item is given out again.
template <class Item>
class Pool {
public:
    /// May move the other items in memory.
    Index add(Item item) {
        if (free_.empty()) {
            items_.push_back(std::move(item));
            return static_cast<Index>(items_.size() - 1);
        }
        const Index index = free_.back();
        free_.pop_back();
        items_[index] = std::move(item);
        return index;
    }
    /// Leaves the item as it is until its index is given out again.
    void remove(Index index) { free_.push_back(index); }

    Item& operator[](Index index) { return items_[index]; }
    const Item& operator[](Index index) const { return items_[index]; }

    /// One more than the highest index ever given out.
    [[nodiscard]] std::size_t extent() const { return items_.size(); }

private:
    std::vector<Item> items_;
    std::vector<Index> free_;
};
} // namespace amble::bodies
