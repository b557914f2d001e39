#include <algorithm>

#include "amble/geometry/angles.hpp"
#include "amble/world/level/start/flood.hpp"
#include "amble/world/level/start/start.hpp"
#include "amble/world/level/start/survey.hpp"

namespace amble::planning {
namespace {
constexpr int grid_side = 15;             // Columns across the level's core. Odd, so that one is in the middle.
constexpr std::size_t flat_columns = 200; // More over sampled floors, for levels of narrow corridors.
constexpr std::size_t floors_probed = 40; // Only the most promising are probed, which costs more.
constexpr std::size_t floors_probed_in_vain = 10 * floors_probed; // While the body has fitted on none.

// Areas of floor, in squares of the body's height, which are 3.2 square metres for the default body.
namespace floor_area {
constexpr double cramped = 2;   // A pillar's top, or a cupboard.
constexpr double pen = 12;      // A larger place with no roof is a yard or an arena, even if it has no gate.
constexpr double house = 100;   // A larger one under a roof is an interior.
constexpr double block = 4'000; // The inside of a block is followed this far.
} // namespace floor_area

// The weights of the terms in a candidate's score. They were set by looking at the results on real levels.
namespace worth {
constexpr double company = 3; // Walls and props stand around it, as they do not on a roof or under a terrain.
constexpr double central = 2;
constexpr double ceiling = 0.5;
constexpr double level = 4; // Times the cosine of its slope.
constexpr double open = 4;
constexpr double enclosed = 1;      // Walls, not drops or the horizon, end the ways out.
constexpr double upstairs = -2.5;   // A roof, or a storey that stairs may not reach.
constexpr double inside_out = -1.2; // For the back of a floor, and again for that of a ceiling: inside a solid.
} // namespace worth

struct StartCandidate {
    DVec3 floor;
    double score = 0;
};

class FloorSearch {
public:
    FloorSearch(const Obstacles& level, const MoverSettings& body, const Survey& survey)
        : level_(level), body_(body), survey_(survey),
          radius_(std::max(glm::length(horizontal(survey.core.size())) / 2, body.standing_height())) {}

    // The most promising first. The columns `also` are searched as well as its own.
    std::vector<StartCandidate> run(std::span<const DVec3> also = {}) && {
        for (const DVec3& place : also) add_column(place);
        for (int row = 0; row < grid_side; ++row)
            for (int column = 0; column < grid_side; ++column)
                add_column(survey_.core.min +
                           survey_.core.size() * DVec3(column + 0.5, 0, row + 0.5) / double{grid_side});
        for (const DVec3& flat : std::span(survey_.flats).first(std::min(survey_.flats.size(), flat_columns)))
            add_column(flat);
        std::ranges::stable_sort(candidates_, std::greater{}, &StartCandidate::score);
        return std::move(candidates_);
    }

private:
    // Scores from 0 to 1 the fraction of the level's walls that are nearby, between this floor and `top`.
    [[nodiscard]] double company(const DVec3& floor, double top) const {
        constexpr double good_many = 0.1;
        const double knee = floor.y + body_.standing_height() / 4;
        const auto near = std::ranges::count_if(survey_.walls, [&](const DBounds& wall) {
            return wall.max.y > knee && wall.min.y < top - (knee - floor.y) &&
                   length_squared(horizontal(wall.center() - floor)) < radius_ * radius_;
        });
        return std::min(1.0, static_cast<double>(near) / (good_many * static_cast<double>(survey_.walls.size()) + 1));
    }

    void add_column(const DVec3& place) {
        constexpr std::size_t most_storeys = 32;
        const std::vector<Crossing> crossings =
            crossings_at(level_, {place.x, survey_.bounds.min.y - 1, place.z}, survey_.bounds.max.y + 1);
        const double height = body_.standing_height();
        const double central = 1 / (1 + 2 * glm::length(horizontal(place - survey_.middle)) / radius_);
        double lived_in_below = 0;
        for (std::size_t i = 0, storeys = 0; i < crossings.size() && storeys < most_storeys; ++i) {
            const Crossing* above = i + 1 < crossings.size() ? &crossings[i + 1] : nullptr;
            const DVec3 floor(place.x, crossings[i].height, place.z);
            if (!crossings[i].walkable(body_) || (above != nullptr && above->height - floor.y < height)) continue;
            const double around =
                company(floor, above != nullptr ? above->height : floor.y + std::max(radius_, 3 * height));
            double score = worth::company * around + worth::central * central + worth::upstairs * lived_in_below;
            score += worth::level * std::abs(crossings[i].rise);
            if (!crossings[i].faces_up()) score += worth::inside_out;
            if (above != nullptr) score += above->faces_up() ? worth::inside_out : worth::ceiling;
            candidates_.push_back({floor, score});
            // Between two surfaces that both face outward is most likely the inside of a block.
            const bool block = above != nullptr && above->faces_up() && !crossings[i].faces_up();
            lived_in_below = std::max(lived_in_below, block ? around / 2 : around);
            ++storeys;
        }
    }

    const Obstacles& level_;
    const MoverSettings& body_;
    const Survey& survey_;
    double radius_; ///< Of the core.
    std::vector<StartCandidate> candidates_;
};

// Probes eight ways. Returns a score for the free space, and the direction to face.
std::pair<double, float> look_around(const Obstacles& level, const MoverSettings& body, const DVec3& floor,
                                     const DVec3& middle) {
    constexpr int ways = 8;
    constexpr double roomy = 0.4, clear = 0.15; // Shares of a probe: on average, and in the worst direction.
    std::array<WalkReach, ways> probes;
    for (int way = 0; way < ways; ++way) probes[way] = probe(level, body, floor, look_direction(360.0 * way / ways));

    double mean = 0, least = 1, walled = 0, best_view = -1, yaw = 0;
    for (int way = 0; way < ways; ++way) {
        mean += probes[way].reach / ways;
        least = std::min(least, probes[way].reach);
        walled += probes[way].walled ? 1.0 / ways : 0;
        const double sides = probes[(way + 1) % ways].reach + probes[(way + ways - 1) % ways].reach;
        const double inward = glm::dot(look_direction(360.0 * way / ways), unit_or_zero(horizontal(middle - floor)));
        // Far ahead counts most, then room to the sides; facing the middle only breaks ties.
        if (const double view = probes[way].reach + sides / 4 + inward / 20; view > best_view) {
            best_view = view;
            yaw = wrap_degrees(360.0 * way / ways);
        }
    }
    const double open = (std::min(1.0, mean / roomy) + std::min(1.0, least / clear)) / 2;
    return {worth::open * open + worth::enclosed * std::min(1.0, 2 * walled), static_cast<float>(yaw)};
}

Start best_start(const Obstacles& level, const MoverSettings& body, const Survey& survey,
                 std::span<const StartCandidate> candidates) {
    Mover mover(level, body);

    Start best{{survey.middle.x, survey.bounds.max.y, survey.middle.z}, 0, Start::Reason::no_floor};
    double best_score = std::numeric_limits<double>::lowest();
    std::vector<DVec3> probed;
    for (const StartCandidate& candidate : candidates) {
        const std::size_t enough = best.reason == Start::Reason::found ? floors_probed : floors_probed_in_vain;
        if (probed.size() >= enough || candidate.score + worth::open + worth::enclosed <= best_score) break;
        const auto same_spot = [&](const DVec3& other) {
            return glm::distance(other, candidate.floor) < body.standing_height() / 3;
        };
        if (std::ranges::any_of(probed, same_spot)) continue;
        probed.push_back(candidate.floor);
        const auto [room, yaw] = look_around(level, body, candidate.floor, survey.middle);
        if (candidate.score + room <= best_score || !stand_at(mover, candidate.floor)) continue;
        best_score = candidate.score + room;
        best = {mover.feet(), yaw, Start::Reason::found};
    }
    return best;
}

// The share of the level's walls whose middles pass `test`.
template <class Test>
double share_of_walls(const Survey& survey, Test test) {
    const auto count = std::ranges::count_if(survey.walls, test, &DBounds::center);
    return static_cast<double>(count) / static_cast<double>(survey.walls.size() + 1);
}

// Judges the ground that a start is on, and finds the level's main ground for one that is shut in.
class GroundSearch {
public:
    GroundSearch(const World& world, const MoverSettings& body, const Survey& survey)
        : world_(world), body_(body), survey_(survey), unit_(body.standing_height() * body.standing_height()) {}

    // The flood from there if it is cramped, or sealed and not the level's own interior.
    [[nodiscard]] std::optional<FloorFlood> confinement(const DVec3& feet) const {
        FloorFlood flood(world_, body_, feet, floor_area::cramped * unit_);
        if (flood.complete()) return flood.area() > 0 ? std::optional(std::move(flood)) : std::nullopt;
        // By stages, since most starts are soon seen to be free.
        for (double limit = floor_area::pen; !flood.complete(); limit *= 2) {
            const bool followed = flood.is_inside_out()
                                      ? limit < floor_area::block
                                      : limit < (flood.is_roofed() ? floor_area::house : floor_area::pen + 1);
            if (flood.has_exit() || !followed) return std::nullopt;
            flood.extend(limit * unit_);
        }
        constexpr double furnished = 1.0 / 3;
        if (flood.has_exit() ||
            share_of_walls(survey_, [&](const DVec3& at) { return flood.surrounds(at); }) > furnished)
            return std::nullopt;
        return flood;
    }

    // The candidates on the largest other ground; none unless that is clearly the better place.
    [[nodiscard]] std::vector<StartCandidate> main_ground(const FloorFlood& confined) const {
        const double roomy = std::max(confined.area(), floor_area::cramped * unit_);
        const bool in_block = confined.is_inside_out() && !confined.has_exit();
        // A ledge round a room is no ground to start on, but any fair ground beats the inside of a block.
        double largest = in_block ? std::min(roomy / 3, floor_area::pen * unit_) : 1.5 * roomy;
        const double enough = std::max(2 * floor_area::house * unit_, 1.5 * largest);
        // Ground on top of the start is a roof, unless the level stands on it and the start is inside its base.
        const bool in_base =
            in_block && share_of_walls(survey_, [&](const DVec3& at) { return at.y > confined.top(); }) > 0.25;

        std::vector<StartCandidate> open = FloorSearch(world_.obstacles(), body_, survey_).run(ring_round(confined));
        std::erase_if(open, [&](const StartCandidate& candidate) { return confined.contains(candidate.floor); });
        std::vector<StartCandidate> best;
        constexpr int most_floods = 40, most_floodings = 6; // The second bounds their whole area, in units of `enough`.
        double flooded = 0;
        for (int floods = 0; floods < most_floods && flooded < most_floodings * enough && !open.empty(); ++floods) {
            const DVec3 seed = open.front().floor;
            const FloorFlood flood(world_, body_, seed, enough);
            flooded += flood.area();
            const auto others = std::ranges::stable_partition(open, [&](const StartCandidate& candidate) {
                return candidate.floor != seed && !flood.contains(candidate.floor);
            });
            const bool is_roof =
                flood.is_above_a_storey() && seed.y > confined.bounds().min.y + body_.standing_height();
            const bool is_block = flood.is_inside_out() && !flood.has_exit();
            if (flood.area() > largest && !is_block && (in_base || !is_roof)) {
                best.assign(others.begin(), others.end());
                largest = flood.area();
                if (!flood.complete()) break;
            }
            open.erase(others.begin(), others.end());
        }
        return best;
    }

private:
    // The level's core may be all inside the one building, so these columns are just outside it.
    [[nodiscard]] std::vector<DVec3> ring_round(const FloorFlood& flood) const {
        std::vector<DVec3> ring;
        for (const double margin : {1.0, 3.0}) {
            const DBounds box = flood.bounds().grown(margin * body_.standing_height());
            for (const double x : {box.min.x, box.center().x, box.max.x})
                for (const double z : {box.min.z, box.center().z, box.max.z}) ring.emplace_back(x, 0, z);
        }
        return ring;
    }

    const World& world_;
    const MoverSettings& body_;
    const Survey& survey_;
    double unit_; ///< Of `floor_area`, in square metres.
};
} // namespace

Start find_start(const World& world, const MoverSettings& body) {
    const Obstacles& level = world.obstacles();
    const Survey survey = survey_of(level);
    if (survey.bounds.empty()) return {.reason = Start::Reason::no_floor};
    // Typed walks begin at this first choice, so it is given up only if it is of no use.
    const Start first = best_start(level, body, survey, FloorSearch(level, body, survey).run());
    if (first.reason != Start::Reason::found) return first;

    const GroundSearch grounds(world, body, survey);
    const std::optional<FloorFlood> confined = grounds.confinement(first.feet);
    if (!confined) return first;
    const Start second = best_start(level, body, survey, grounds.main_ground(*confined));
    return second.reason == Start::Reason::found ? second : first;
}
} // namespace amble::planning
