#include "amble/audit/findings/escape.hpp"

#include <algorithm>
#include <numeric>
#include <set>

namespace amble::findings {
namespace {
using Way = SearchAnswer::Way;

constexpr Work least_escape_work = 2'000'000; // Thousands of jumps, even in a tiny pit.
// A small trap is searched again in smaller cells, since its way out may start from one exact foothold.
constexpr std::size_t small_trap = 400; // Places.
constexpr double second_fineness = 3;
constexpr double within_reach = 8;      // Radii.
constexpr std::size_t most_stacked = 3; // Loose bodies that a player is taken to be able to pile up.
constexpr std::size_t most_doubts = 5;

// Tells which boxes a search has come near.
class Vicinity {
public:
    explicit Vicinity(const Search& search) : reach_(within_reach * search.level().body().radius) {
        std::set<Cell> cubes;
        for (const Place& place : search.graph().places) {
            const Cell cube = cube_at(place.state.feet, reach_);
            if (cubes.insert(cube).second) visited_.push_back(bounds_of(cube, reach_).grown(reach_));
        }
    }

    [[nodiscard]] bool has(const DBounds& box) const {
        return std::ranges::any_of(visited_, [&](const DBounds& cube) { return cube.overlaps(box); });
    }

private:
    double reach_;
    std::vector<DBounds> visited_;
};

// The most that the loose bodies which the search came near could add to a jump.
double pile_height(const Search& search, const WorldLevel& level) {
    if (level.survey().portable.empty()) return 0;
    const Vicinity vicinity(search);
    std::vector<double> heights;
    for (const DBounds& body : level.survey().portable)
        if (vicinity.has(body)) heights.push_back(std::max({body.size().x, body.size().y, body.size().z}));
    std::ranges::sort(heights, std::greater());
    heights.resize(most_stacked);
    return std::accumulate(heights.begin(), heights.end(), 0.0);
}

/// Says from a Search so far whether a way has been found, and by which move.
using Finish = std::function<std::optional<Attempt>(const Search&)>;

struct Question {
    const WorldLevel::SearchStart& start;
    const QuestionLimits& limits;
    std::function<Finish()> new_finish;
    Work least_work;
    bool tries_finer_cells;
};

SearchAnswer answer(const WorldLevel& level, const Question& question, bool with_piles) {
    for (double fineness = 1;; fineness = second_fineness) {
        const Finish finish = question.new_finish();
        std::optional<Attempt> last;
        const Cells cells(level, fineness);
        Search search(level, cells, question.start.state,
                      {.budget = question.limits.budget,
                       .least_work = question.least_work,
                       .is_over = [&](const Search& so_far) { return (last = finish(so_far)).has_value(); },
                       .is_cancelled = question.limits.is_cancelled,
                       .arrangement = question.start.arrangement});
        const SearchEnd end = search.run();
        if (last) {
            std::vector<Leg> legs = legs_to(search.graph(), *last);
            if (level.machines().empty()) return {Way::found};
            legs = shortened(level, question.start.state, question.start.arrangement, std::move(legs), {});
            return {.way = Way::found, .legs = depends_on_machines(legs) ? legs : std::vector<Leg>()};
        }
        if (end != SearchEnd::dry)
            return {Way::unknown, end == SearchEnd::asked ? "it was interrupted" : "it ran out of budget"};
        if (question.tries_finer_cells && fineness == 1 && search.graph().places.size() <= small_trap) continue;

        if (const std::vector<std::string> doubts = unmodelled_near(search, level); !doubts.empty())
            return {Way::unknown, doubts.front()};
        MoverSettings stronger = level.body();
        stronger.jump_height += with_piles ? pile_height(search, level) : 0;
        if (stronger != level.body() && answer(WorldLevel(level.world(), stronger), question, false).way != Way::none)
            return {Way::unknown, "loose bodies might be moved and climbed"};
        return {Way::none};
    }
}
} // namespace

DVec3 resting_place(const SearchLevel& level, const DVec3& home) {
    const ArrangedLevel obstacles(level);
    Mover mover(obstacles, level.body());
    if (!mover.spawn(home)) return home;
    TrialMover trial(level);
    return trial.attempt(mover.state(), {}, {mover.feet()}).ending == Ending::rested ? trial.state().feet : home;
}

bool is_safe_place(const Search& search, const Place& place, const DVec3& home) {
    const SearchLevel& level = search.level();
    const double apart = distance(place.state.feet, home);
    return apart < 2 * level.body().radius || level.in_fall_zone(level.body_at(place.state.feet, false)) ||
           (apart < 2 * search.cells().width(place.cell.level) &&
            search.cells().at(place.state.feet) == search.cells().at(home));
}

SearchAnswer find_escape(const WorldLevel& level, const WorldLevel::SearchStart& start, const DVec3& home,
                         const QuestionLimits& limits, const std::function<bool(const DVec3&)>& is_free) {
    const DVec3 resting = resting_place(level, home);
    const auto new_finish = [&]() -> Finish {
        return [&, judged = std::size_t{0}](const Search& search) mutable -> std::optional<Attempt> {
            const ReachGraph& graph = search.graph();
            for (; judged < graph.places.size(); ++judged) {
                const Place& place = graph.places[judged];
                if (is_safe_place(search, place, resting) || (is_free && is_free(place.state.feet)))
                    return place.arrival;
            }
            if (graph.fall_sources.empty()) return std::nullopt;
            return graph.places[graph.fall_sources.front()].arrival;
        };
    };
    return answer(level, {start, limits, new_finish, least_escape_work, true}, true);
}

SearchAnswer find_way_to(const WorldLevel& level, const WorldLevel::SearchStart& start, std::size_t goal,
                         const QuestionLimits& limits) {
    const auto new_finish = [goal]() -> Finish {
        return [goal](const Search& search) { return search.graph().goal_attempts[goal]; };
    };
    return answer(level, {start, limits, new_finish, 0, false}, true);
}

std::vector<std::string> unmodelled_near(const Search& search, const WorldLevel& level) {
    std::vector<std::string> met;
    if (level.survey().unmodelled.empty()) return met;
    const Vicinity vicinity(search);
    for (const detail::Unmodelled& thing : level.survey().unmodelled)
        if (met.size() < most_doubts && std::ranges::count(met, thing.what) == 0 && vicinity.has(thing.bounds))
            met.push_back(thing.what);
    return met;
}

bool depends_on_machines(std::span<const Leg> legs) {
    return std::ranges::any_of(legs, [](const Leg& leg) { return leg.move.operation || leg.ends_on != no_machine; });
}
} // namespace amble::findings
