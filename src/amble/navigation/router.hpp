#pragma once
#include <queue>

#include "amble/navigation/graph_builder.hpp"
#include "amble/navigation/shortener.hpp"

namespace amble::navigation {
/// Finds a way to one place by weighted A*, and explores the level only where that search leads. It keeps the moves
/// that it has made, so that later queries are quick. It is a value: a copy goes on exactly as the original does.
class Router {
public:
    enum class Style {
        /// For the player: tries every kind of move, and gives legs that repeat to the bit. For one query only.
        exact,
        /// For crowds: tries only the cheap kinds, and any state in a cell stands for all of it.
        shared,
    };

    /// `level` and `cells` must outlive it.
    Router(const SearchLevel& level, const Cells& cells, Style style);

    /// Drops any query under way. This one gives up after `budget`.
    void begin(const MoverState& start, const Arrangement& arrangement, const Destination& destination, Work budget);
    /// Goes on for about that much work. Returns true once the query has ended.
    bool advance(Work work);

    [[nodiscard]] bool found() const { return found_; }
    /// Whether it stopped with moves left to try.
    [[nodiscard]] bool gave_up() const { return !found_ && (!open_.empty() || builder_.graph().overflow); }
    /// Where the feet came nearest to the destination.
    [[nodiscard]] const DVec3& nearest() const { return builder_.graph().places[nearest_].state.feet; }
    /// To the destination, or else to the nearest place.
    [[nodiscard]] std::vector<Leg> legs() const;
    [[nodiscard]] std::size_t places() const { return builder_.graph().places.size(); }
    [[nodiscard]] Work work() const { return builder_.work() + own_work_; }

private:
    struct RouteLink {
        PlaceId to;
        Move move;
    };
    struct RouteNode {
        std::vector<RouteLink> links;
        std::optional<bool> on_rim; ///< Known once it has been asked.
        unsigned tried = 0;         ///< A bit for each TaskKind that has been carried out from here.
        std::uint32_t query = 0;    ///< The last that came here. The rest is of that one.
        double cost = 0;
        PlaceId parent = 0;
        std::uint32_t via = 0; ///< Among the parent's links.
    };
    struct OpenTask {
        double priority;
        std::uint64_t order; ///< Breaks ties.
        Task task;

        bool operator<(const OpenTask& other) const {
            return std::tie(other.priority, other.order) < std::tie(priority, order);
        }
    };

    void visit(PlaceId place, double cost, PlaceId parent, std::uint32_t via);
    [[nodiscard]] bool is_on_rim(PlaceId place);
    void follow_link(PlaceId from, std::uint32_t link);
    void take(const OpenTask& open);

    Style style_;
    GraphBuilder builder_;
    std::vector<RouteNode> nodes_; ///< By PlaceId.
    std::priority_queue<OpenTask> open_;
    Destination destination_;
    Cell destination_cell_;
    std::uint32_t query_ = 0;
    std::uint64_t pushed_ = 0;
    PlaceId start_ = 0;
    PlaceId nearest_ = 0;
    Work own_work_ = 0;
    Work began_at_ = 0;
    Work budget_ = 0;
    bool found_ = false;
};
} // namespace amble::navigation
