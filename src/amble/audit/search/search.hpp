#pragma once
#include <functional>

#include "amble/audit/search/explorer.hpp"

namespace amble::search {
class Search;

struct SearchOptions {
    std::uint64_t seed = 0;
    Work budget = 0;
    Work least_work = 0; ///< A search that runs out of moves sooner tries random ones until it has done this much.
    unsigned jobs = 1;
    /// Called between rounds, on the caller's thread. It ends the search by returning true.
    std::function<bool(const Search&)> is_over;
};

enum class SearchEnd { dry, out_of_budget, out_of_room, asked };

/// Explores a StaticLevel from one state, keeping the first state to rest in each cell and going on from the least
/// explored. It works in rounds: Explorers read the ReachGraph in parallel, and then their results are added in a fixed
/// order. The result therefore does not depend on the number of threads.
class Search {
public:
    static constexpr std::size_t most_places = 1'000'000; ///< Their links and waiting tasks take memory too.

    Search(const StaticLevel& level, const Cells& cells, const MoverState& start, SearchOptions options);

    SearchEnd run();

    [[nodiscard]] const ReachGraph& graph() const { return graph_; }
    [[nodiscard]] const StaticLevel& level() const { return level_; }
    [[nodiscard]] const Cells& cells() const { return cells_; }
    [[nodiscard]] Work work() const { return work_; }
    /// The places that the search has not yet spread from.
    [[nodiscard]] std::vector<PlaceId> unfinished() const;

private:
    enum class TaskKind { spread, aim, wander };
    struct Task {
        TaskKind kind;
        PlaceId place = 0;
        Cell tile;
        std::vector<PlaceId> sources; ///< For `aim`, filled as its round begins.
    };

    std::vector<Task> next_round();
    void survey_around(std::span<const Task> tasks);
    [[nodiscard]] ExplorerResult carry_out(const Task& task, std::uint64_t seed) const;
    void take_in(const ExplorerResult& seen);
    PlaceId admit(const Place& place);

    const StaticLevel& level_;
    const Cells& cells_;
    SearchOptions options_;
    double tile_width_;
    Random random_;
    ReachGraph graph_;
    Work work_ = 0;
    std::uint64_t generation_ = 0;
    std::map<std::uint64_t, std::deque<Task>> due_; ///< By generation.
    CellMap<std::vector<PlaceId>> yet_to_aim_;      ///< By tile.
    CellMap<std::vector<MoveTarget>> targets_;      ///< By tile.
};
} // namespace amble::search
