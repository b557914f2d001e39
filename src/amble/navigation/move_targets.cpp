#include "amble/navigation/move_targets.hpp"

#include <algorithm>
#include <set>

#include "amble/navigation/cells.hpp"

namespace amble::navigation {
namespace {
// In radii of the body.
constexpr double spacing = 2;
constexpr double just_clear = 1.02;
constexpr double ledge_inset = 0.5;
constexpr double widest_gap = 4; // Wider than this, the search gets through without aiming.

constexpr double sideways = 0.7; // An edge that faces less steeply up or down than this is a wall's side.

class TargetFinder {
public:
    TargetFinder(GeometryQueries& queries, const DBounds& tile)
        : queries_(queries), level_(queries.level()), tile_(tile), radius_(level_.body().radius) {}

    // The sample points depend only on the edge, and include its middle, where a tight hole has most room.
    void survey(const Edge& edge) {
        const DVec3 span = edge.to - edge.from;
        const double count = 2 * std::floor(length(span) / (2 * spacing * radius_) + 0.5) + 1;
        const double nearest = dot(tile_.center() - edge.from, span) / length_squared(span) * count;
        const double reach = length(tile_.size()) / 2 / length(span) * count + 1;
        const auto last = static_cast<std::int64_t>(std::clamp(nearest + reach, 0.0, count));
        for (auto i = static_cast<std::int64_t>(std::clamp(nearest - reach, 0.0, count)); i < last; ++i) {
            const DVec3 point = edge.from + span * ((static_cast<double>(i) + 0.5) / count);
            if (!tile_.contains(point)) continue;
            if (edge.of_floor)
                survey_floor(point, unit_or_zero(horizontal(edge.outward)));
            else if (edge.outward.y > sideways)
                offer(MoveTarget::TargetKind::ledge, point);
            else if (edge.outward.y > -sideways)
                survey_side(point, edge.outward);
        }
    }

    void survey(const LevelVolume& goal) {
        const DVec3 under = horizontal(goal.bounds.center()) + upward(goal.bounds.min.y);
        if (!tile_.contains(under)) return;
        targets_.push_back({under, MoveTarget::TargetKind::ledge, false});
        // Touching the goal with the head is enough.
        targets_.push_back({under - upward(level_.body().standing_height()), MoveTarget::TargetKind::ledge, false});
    }

    [[nodiscard]] std::vector<MoveTarget> take() { return std::move(targets_); }

private:
    void survey_floor(const DVec3& point, const DVec3& outward) {
        // An edge with a wall on it is neither a ledge nor a drop.
        if (!queries_.is_clear({point + upward(2 * radius_), 0, radius_ / 2})) return;
        const DVec3 beyond = point + outward * (just_clear * radius_);
        if (queries_.fitted({beyond, 0, radius_})) offer(MoveTarget::TargetKind::drop, beyond - upward(radius_));
        // A seam between two floors is not a ledge.
        if (queries_.is_clear({point + outward * (radius_ / 4), 0, radius_ / 16}))
            offer(MoveTarget::TargetKind::ledge, point - outward * (ledge_inset * radius_));
    }

    void survey_side(const DVec3& point, const DVec3& outward) {
        if (queries_.is_clear({point + outward * ((widest_gap + 1) / 2 * radius_), 0, (widest_gap - 1) / 2 * radius_}))
            return;
        offer(MoveTarget::TargetKind::gap,
              point + outward * (just_clear * radius_) - upward(level_.body().crouching_height() / 2));
    }

    void offer(MoveTarget::TargetKind kind, const DVec3& feet) {
        Cell taken = cube_at(feet, spacing * radius_);
        taken.level = static_cast<int>(kind);
        if (taken_.contains(taken)) return;
        const std::optional<UprightCapsule> body = queries_.fitted(level_.body_at(feet, true));
        if (!body) return;
        taken_.insert(taken);
        const DVec3 fitted = body->base - upward(radius_);
        targets_.push_back({fitted, kind, !queries_.is_clear(level_.body_at(fitted, false))});
    }

    GeometryQueries& queries_;
    const SearchLevel& level_;
    DBounds tile_;
    double radius_;
    std::set<Cell> taken_;
    std::vector<MoveTarget> targets_;
};
} // namespace

std::vector<MoveTarget> find_targets(GeometryQueries& queries, const DBounds& tile) {
    std::vector<Facet> facets;
    queries.each_in({tile}, [&](const Facet& facet) {
        facets.push_back(facet);
        return true;
    });
    TargetFinder surveyor(queries, tile);
    for (const Edge& edge : sharp_edges(facets, queries.level().body())) surveyor.survey(edge);
    for (const LevelVolume& goal : queries.level().goals()) surveyor.survey(goal);
    return surveyor.take();
}
} // namespace amble::navigation
