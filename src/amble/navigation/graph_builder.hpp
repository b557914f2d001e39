#pragma once
#include <functional>

#include "amble/navigation/explorer.hpp"

namespace amble::navigation {
/// `operate` keeps to the usual number of displaced machines, and `combine` goes past it.
enum class TaskKind { spread, operate, combine, pass, aim, wander };

/// One job for an Explorer.
struct Task {
    TaskKind kind;
    PlaceId place = 0;
    Cell tile; ///< For `aim`, in place of `place`.
};

/// Grows a ReachGraph by the Tasks that a search chooses. Explorers read the graph in parallel, and then their results
/// are added in a fixed order, so the graph does not depend on the number of threads. A copy shares only what is
/// constant.
class GraphBuilder {
public:
    using LinkListener = std::function<void(const Attempt&, PlaceId to)>;

    /// Both must outlive it.
    GraphBuilder(const SearchLevel& level, const Cells& cells, std::uint64_t seed);

    /// The place in the cell of that state, which is added if there is none.
    PlaceId start_at(const MoverState& state, const Arrangement& arrangement = {});
    /// Whether the place is one that was also reached with every machine at rest, and on the same ground. It is then
    /// only on the way to where a displaced machine makes a difference, and is not worth the costly kinds of Task.
    [[nodiscard]] bool is_repeat(PlaceId place) const;
    /// Lists the place for the next `aim` of its tile. Returns that Task, unless one is already due or none is needed.
    [[nodiscard]] std::optional<Task> enlist_for_aim(PlaceId place);
    /// `on_link` hears each move that came to rest in another cell.
    void carry_out(std::span<const Task> tasks, unsigned jobs, const LinkListener& on_link = {});

    [[nodiscard]] const ReachGraph& graph() const { return graph_; }
    [[nodiscard]] const SearchLevel& level() const { return *level_; }
    [[nodiscard]] const Cells& cells() const { return *cells_; }
    [[nodiscard]] Work work() const { return work_; }

    std::optional<Destination> destination; ///< If set, Explorers try for it, and note the first move that arrives.
    /// Once this returns true, the Tasks that have not begun are dropped. It is called on any thread.
    std::function<bool()> is_cancelled;

private:
    void survey_around(std::span<const Task> tasks, unsigned jobs);
    [[nodiscard]] ExplorerResult explore(const Task& task, std::uint64_t seed) const;
    void take_in(const ExplorerResult& seen, const LinkListener& on_link);
    PlaceId admit(const Place& place);

    const SearchLevel* level_;
    const Cells* cells_;
    double tile_width_;
    Random random_;
    ReachGraph graph_;
    Work work_ = 0;
    CellMap<std::vector<PlaceId>> yet_to_aim_; ///< By tile.
    CellMap<std::vector<MoveTarget>> targets_; ///< By tile.
};
} // namespace amble::navigation
