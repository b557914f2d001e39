#include "amble/replay/report/coverage.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "amble/replay/report/buildings.hpp"
#include "amble/replay/report/storeys.hpp"
#include "amble/support/text.hpp"
#include "amble/world/components/collider.hpp"
#include "amble/world/play/route.hpp"

namespace amble::detail {
namespace {
constexpr std::uint64_t survey_budget = 150'000'000; // A few seconds.
constexpr double cell_size = 0.5;                    // Metres.
constexpr int cells_in_reach = 2;                    // Ground this near to a path counts as visited.
constexpr double most_squares = 200'000;
constexpr std::size_t most_storey_plans = 8;
constexpr std::size_t most_marked_triggers = 30; // On one plan.

// Cuts large patches up, so that a path covers only a part of one.
std::vector<DBounds> squares_of(std::span<const DBounds> patches) {
    double area = 0;
    for (const DBounds& patch : patches) area += patch.size().x * patch.size().z;
    const double side = std::max(cell_size, std::sqrt(area / most_squares));
    std::vector<DBounds> squares;
    for (const DBounds& patch : patches) {
        const DVec3 count = glm::max(glm::round(horizontal(patch.size()) / side), 1.0);
        const DVec3 step = patch.size() / count;
        for (int i = 0; i < count.x; ++i)
            for (int k = 0; k < count.z; ++k) {
                const DVec3 corner = patch.min + step * DVec3(i, 0, k);
                squares.push_back({corner, corner + step});
            }
    }
    return squares;
}

std::array<std::int64_t, 3> cell_at(const DVec3& place) {
    const glm::i64vec3 cell = glm::floor(place / cell_size);
    return {cell.x, cell.z, cell.y};
}
} // namespace

void Coverage::add_plans(const Sandbox& fresh, const std::string& title, const std::vector<DBounds>& patches) {
    const MoverSettings& body = fresh.player().settings().mover;
    const std::vector<Storey> storeys = storeys_of(patches, body.standing_height());
    for (std::size_t i = 0; i < storeys.size() && plans_.size() < most_storey_plans; ++i) {
        DBounds area = storeys[i].bounds.grown(1 + length(storeys[i].bounds.size()) / 25);
        area.min.y = storeys[i].floor;
        area.max.y = storeys[i].top;
        plans_.push_back({fmt::format("{} {} of {}", title, i + 1, storeys.size()), area,
                          squares_of(storeys[i].patches), FloorPlan(fresh.world().obstacles(), area, body)});
    }
}

void Coverage::survey(const Sandbox& fresh) {
    ReachSearch search(fresh.player());
    whole_ = search.advance(survey_budget);
    const std::vector<DBounds> patches = search.ground();
    ground_ = squares_of(patches);
    const std::vector<BuildingGround> buildings =
        buildings_among(patches, fresh.world(), fresh.player().settings().mover.standing_height());
    add_plans(fresh, buildings.empty() ? "Storey" : "The whole level, plan", patches);
    for (std::size_t i = 0; i < buildings.size(); ++i)
        add_plans(fresh, fmt::format("Building {}, storey", i + 1), buildings[i].patches);

    const StateSerializer serializer(fresh.world());
    fresh.world().each<Collider>([&](const Collider& collider) {
        if (!collider.is_trigger()) return;
        std::string key = serializer.key_of(collider.object());
        if (triggers_.empty() || triggers_.back().first != key)
            triggers_.emplace_back(std::move(key), bounds_of(collider.placed()).center());
    });
    name_ = fresh.level() ? fresh.level()->path().filename().string() : fresh.options().scene;
}

void Coverage::add(const Visits& visits) {
    const std::scoped_lock lock(mutex_);
    for (const DVec3& feet : visits.path) walked_.insert(cell_at(feet));
    entered_.insert(visits.triggers.begin(), visits.triggers.end());
}

bool Coverage::is_visited(const DVec3& place) const {
    const Cell cell = cell_at(place);
    for (int i = -cells_in_reach; i <= cells_in_reach; ++i)
        for (int k = -cells_in_reach; k <= cells_in_reach; ++k) {
            const auto found = walked_.lower_bound({cell[0] + i, cell[1] + k, cell[2] - 1});
            if (found != walked_.end() && *found <= Cell{cell[0] + i, cell[1] + k, cell[2] + cells_in_reach})
                return true;
        }
    return false;
}

std::string Coverage::figure(const StoreyPlan& storey, std::span<const std::pair<std::string, DVec3>> missed) const {
    std::array<std::vector<DBounds>, 2> squares;
    for (const DBounds& square : storey.patches) squares[is_visited(square.center()) ? 1 : 0].push_back(square);
    FloorPlan plan = storey.plan;
    for (const DBounds& box : merged_patches(squares[0], storey.area)) plan.draw_box(box, "missed");
    for (const DBounds& box : merged_patches(squares[1], storey.area)) plan.draw_box(box, "reached");
    constexpr double above_floor = 2.5; // Metres within which a trigger belongs to a storey.
    const DBounds space{storey.area.min - upward(cell_size), storey.area.max + upward(above_floor)};
    std::size_t marked = 0;
    for (const auto& [key, place] : missed)
        if (space.contains(place) && ++marked <= most_marked_triggers) plan.draw_marker(place, "fault", key);
    return fmt::format(
        "<figure>{}<figcaption>{}. A walk passes within about a metre of the green, and none of the red. "
        "Dots are triggers that no walk enters.</figcaption></figure>\n",
        plan.svg(), storey.title);
}

std::string Coverage::html() const {
    if (!name_) return {};
    double area = 0, visited = 0;
    for (const DBounds& square : ground_) {
        const double size = square.size().x * square.size().z;
        area += size;
        visited += is_visited(square.center()) ? size : 0;
    }
    std::string html = fmt::format(
        "<h2>Coverage of {}</h2>\n<p>The walks visit {:.0f}% of the {:.0f} m² that the player can reach from "
        "where the first of them begins.{}</p>\n",
        escape_markup(name_->empty() ? "the scene" : *name_), area > 0 ? 100 * visited / area : 0, area,
        whole_ ? "" : " The search for that ground ran out of time, so there is more.");
    std::vector<std::pair<std::string, DVec3>> missed = triggers_;
    std::erase_if(missed, [&](const auto& trigger) { return entered_.contains(trigger.first); });
    if (!triggers_.empty()) {
        html += fmt::format("<p>They enter {} of {} triggers.{}", triggers_.size() - missed.size(), triggers_.size(),
                            missed.empty() ? "" : " None enters:");
        for (const auto& trigger : missed)
            html += fmt::format("{} <b>{}</b>", &trigger == missed.data() ? "" : ",", escape_markup(trigger.first));
        html += "</p>\n";
    }
    for (const StoreyPlan& storey : plans_) html += figure(storey, missed);
    return html;
}
} // namespace amble::detail
