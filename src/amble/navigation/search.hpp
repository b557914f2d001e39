#pragma once
#include <deque>
#include <functional>
#include <map>
#include <set>

#include "amble/navigation/graph_builder.hpp"

namespace amble::navigation {
class Search;

struct SearchOptions {
    std::uint64_t seed = 0;
    Work budget = 0;
    Work least_work = 0; ///< A search that runs out of moves sooner tries random ones until it has done this much.
    unsigned jobs = 1;
    /// Called between rounds, on the caller's thread. It ends the search by returning true.
    std::function<bool(const Search&)> is_over;
    std::function<bool()> is_cancelled; ///< Likewise, but it is called at any time and on any thread.
    Arrangement arrangement;            ///< At the start.
    std::size_t round_size = 2048;      ///< In tasks: enough to keep many cores busy, and few enough to stop soon.
};

enum class SearchEnd { dry, out_of_budget, out_of_room, asked };

/// Explores all of a SearchLevel that can be reached from one state, keeping the first state to rest in each cell and
/// going on from the least explored.
class Search {
public:
    static constexpr std::size_t most_places = 1'000'000; ///< Their links and waiting tasks take memory too.

    Search(const SearchLevel& level, const Cells& cells, const MoverState& start, SearchOptions options);

    /// After it has been asked to end, another call goes on from there.
    SearchEnd run();

    [[nodiscard]] const ReachGraph& graph() const { return builder_.graph(); }
    [[nodiscard]] const SearchLevel& level() const { return builder_.level(); }
    [[nodiscard]] const Cells& cells() const { return builder_.cells(); }
    [[nodiscard]] Work work() const { return builder_.work(); }
    [[nodiscard]] const SearchOptions& options() const { return options_; }
    /// The places that the search has not yet spread from.
    [[nodiscard]] std::vector<PlaceId> unfinished() const;
    /// Horizontal rectangles that together cover where the feet came to rest.
    [[nodiscard]] std::vector<DBounds> reached_ground() const;

private:
    struct Combination {
        bool useful = false;
        std::vector<PlaceId> waiting; ///< For a `combine`.
    };

    std::vector<Task> next_round();
    void schedule_new_places();
    void schedule_combining(PlaceId place, bool near_a_machine);

    SearchOptions options_;
    GraphBuilder builder_;
    PlaceId scheduled_ = 0;
    std::uint64_t generation_ = 0;
    std::map<std::uint64_t, std::deque<Task>> due_; ///< By generation.
    std::set<Cell> reached_displaced_;              ///< Cells, less their arrangement, that were not reached at rest.
    std::map<Arrangement, Combination> combinations_;
};
} // namespace amble::navigation
