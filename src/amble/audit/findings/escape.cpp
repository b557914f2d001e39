#include "amble/audit/findings/escape.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "amble/navigation/operation.hpp"
#include "amble/replay/format/statement_text.hpp"
#include "amble/world/play/hands.hpp"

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

// Whether a player's hands could take the body from some place that the search reached.
bool is_at_hand(const detail::PortableBody& body, const Search& search) {
    const SearchLevel& level = search.level();
    const double reach = Hands::Definition{}.reach + level.body().radius;
    const DBounds around = body.bounds.grown(reach);
    return std::ranges::any_of(search.graph().places, [&](const Place& place) {
        const UprightCapsule player = level.body_at(place.state.feet, place.state.crouched);
        const DVec3 head = player.base + upward(player.shaft);
        return around.contains(head) && visible_point(level, place.cell.arrangement, body.solids, head, reach);
    });
}

// The most that the loose bodies at hand could add to a jump. A rod cannot be stood on end, and what is narrower than
// the player's radius cannot be piled up and climbed.
double pile_height(const Search& search, const WorldLevel& level) {
    const double radius = level.body().radius;
    std::vector<std::pair<double, const detail::PortableBody*>> bodies;
    for (const detail::PortableBody& body : level.survey().portable) {
        std::array sides{body.size.x, body.size.y, body.size.z};
        std::ranges::sort(sides);
        bodies.emplace_back(sides[1] < radius / 2 ? sides[1] : sides[2], &body);
    }
    if (bodies.empty()) return 0;
    std::ranges::stable_sort(bodies, std::greater(), [](const auto& entry) { return entry.first; });
    const Vicinity vicinity(search);
    double pile = 0;
    std::size_t count = 0;
    for (const auto& [height, body] : bodies) {
        if (!vicinity.has(body->bounds) || !is_at_hand(*body, search)) continue;
        pile += height;
        if (height < radius || ++count == most_stacked) break;
    }
    return pile;
}

/// Says from a Search so far whether a way has been found, and by which move.
using Finish = std::function<std::optional<Attempt>(const Search&)>;

struct Question {
    const WorldLevel::SearchStart& start;
    const QuestionLimits& limits;
    std::function<Finish()> new_finish;
    Work least_work;
    bool tries_finer_cells;
    const LevelVolume* goal = nullptr;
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
            if (!depends_on_machines(legs)) return {Way::found};
            // A way that wanders may miss a door that a straight one would catch.
            const auto ends_alike = [&, end = legs.back().end](TrialMover& trial, const Outcome& outcome) {
                return outcome.ending == Ending::rested &&
                       (question.goal != nullptr ? trial.touched(*question.goal)
                                                 : distance(trial.state().feet, end) < level.body().radius);
            };
            return {.way = Way::found,
                    .legs = shortened(level, question.start.state, question.start.arrangement, legs, ends_alike)};
        }
        if (end != SearchEnd::dry)
            return {Way::unknown, end == SearchEnd::asked ? "it was interrupted" : out_of_budget_doubt};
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
                         const QuestionLimits& limits, const std::function<bool(const Place&)>& is_free) {
    const DVec3 resting = resting_place(level, home);
    const auto new_finish = [&]() -> Finish {
        return [&, judged = std::size_t{0}](const Search& search) mutable -> std::optional<Attempt> {
            const ReachGraph& graph = search.graph();
            for (; judged < graph.places.size(); ++judged) {
                const Place& place = graph.places[judged];
                if (is_safe_place(search, place, resting) || (is_free && is_free(place))) return place.arrival;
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
    return answer(level, {start, limits, new_finish, 0, false, &level.goals()[goal]}, true);
}

std::vector<std::string> unmodelled_near(const Search& search, const WorldLevel& level) {
    std::vector<std::string> met;
    if (const std::optional<PlaceId> place = search.graph().overflow)
        met.push_back(fmt::format("more than {} machines can be moved at once near {}", Arrangement::capacity,
                                  detail::point_text(search.graph().places[*place].state.feet)));
    if (level.survey().unmodelled.empty()) return met;
    const Vicinity vicinity(search);
    for (const detail::Unmodelled& thing : level.survey().unmodelled)
        if (met.size() < most_doubts && std::ranges::count(met, thing.what) == 0 && vicinity.has(thing.bounds))
            met.push_back(thing.what);
    return met;
}

bool depends_on_machines(std::span<const Leg> legs) {
    return std::ranges::any_of(
        legs, [](const Leg& leg) { return leg.move.operation || leg.ends_on != no_machine || leg.sets_off; });
}
} // namespace amble::findings
