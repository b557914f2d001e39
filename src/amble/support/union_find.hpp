#pragma once
#include <numeric>
#include <vector>

namespace amble {
/// Union-find over the numbers from 0 to `count` - 1.
class UnionFind {
public:
    explicit UnionFind(std::size_t count) : first_(count) { std::iota(first_.begin(), first_.end(), std::size_t{0}); }

    void join(std::size_t a, std::size_t b) {
        a = first_of(a);
        b = first_of(b);
        first_[std::max(a, b)] = std::min(a, b);
    }

    /// The lowest number in the group of `member`.
    std::size_t first_of(std::size_t member) {
        while (first_[member] != member) member = first_[member] = first_[first_[member]];
        return member;
    }

    /// All the groups, each sorted, in the order of their first members.
    [[nodiscard]] std::vector<std::vector<std::size_t>> all() {
        std::vector<std::vector<std::size_t>> groups(first_.size());
        for (std::size_t member = 0; member < first_.size(); ++member) groups[first_of(member)].push_back(member);
        std::erase_if(groups, [](const auto& group) { return group.empty(); });
        return groups;
    }

private:
    std::vector<std::size_t> first_;
};
} // namespace amble
