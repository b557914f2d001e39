#include "amble/audit/search/escape.hpp"

namespace amble::search {
namespace {
constexpr Work escape_budget = 100'000'000;   // Enough to exhaust a few thousand square metres of rooms.
constexpr Work least_escape_work = 2'000'000; // Thousands of jumps, even in a tiny pit.
// A small trap is searched again in smaller cells, since its way out may start from one exact foothold.
constexpr std::size_t small_trap = 400; // Places.
constexpr double second_fineness = 3;
} // namespace

DVec3 resting_home(const StaticLevel& level) {
    const DVec3& home = level.sandbox().player().home();
    Mover mover(level, level.body());
    if (!mover.spawn(home)) return home;
    TrialMover trial(level);
    return trial.attempt(mover.state(), {mover.feet()}).ending == Ending::rested ? trial.state().feet : home;
}

bool is_safe_place(const Search& search, const Place& place, const DVec3& home) {
    const double apart = distance(place.state.feet, home);
    return apart < 2 * search.level().body().radius || search.level().is_refuge(place.state.feet) ||
           (apart < 2 * search.cells().width(place.cell.level) && place.cell == search.cells().at(home));
}

bool is_trapped(const StaticLevel& level, const MoverState& start, const std::function<bool(const DVec3&)>& is_free) {
    const DVec3 home = resting_home(level);
    for (const double fineness : {1.0, second_fineness}) {
        std::size_t judged = 0;
        const auto is_out = [&](const Search& search) {
            const ReachGraph& graph = search.graph();
            for (; judged < graph.places.size(); ++judged) {
                const Place& place = graph.places[judged];
                if (is_safe_place(search, place, home) || (is_free && is_free(place.state.feet))) return true;
            }
            return !graph.fall_sources.empty();
        };
        const Cells cells(level, fineness);
        Search search(level, cells, start,
                      {.budget = escape_budget, .least_work = least_escape_work, .is_over = is_out});
        if (search.run() != SearchEnd::dry) return false;
        if (search.graph().places.size() > small_trap) break;
    }
    return true;
}
} // namespace amble::search
