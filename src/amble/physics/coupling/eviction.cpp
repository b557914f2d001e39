#include "amble/physics/coupling/eviction.hpp"

#include <algorithm>

#include "amble/physics/coupling/solids.hpp"
#include "amble/physics/mover/depenetration.hpp"

namespace amble::detail {
namespace {
constexpr double resting_depth = 0.01; // Metres that a body may be sunk in a wall or floor; contacts undo that much.
constexpr double search_growth = 1.4;
constexpr double search_margin = 2; // Metres beyond the body's own size.

class Eviction {
public:
    Eviction(const Simulation& simulation, BodyId body) : simulation_(simulation), body_(body) {
        simulation.visit_colliders(body, [&](ColliderId id) {
            if (simulation.definition(id).trigger) return;
            parts_.push_back(id);
            bounds_.add(simulation.bounds(id));
        });
    }

    [[nodiscard]] std::optional<Pose> find_place(const Collision& overlap) const {
        const Pose& now = simulation_.pose(body_);
        const Pose& before = simulation_.last_pose(body_);
        const std::array<DVec3, 26> others = search_directions();
        std::vector<DVec3> directions{overlap.normal, unit_or_zero(horizontal(overlap.normal))};
        directions.insert(directions.end(), others.begin(), others.end());

        // Undoing the last step is tried as soon as the search has gone as far as that step did.
        bool may_undo = before != now;
        const double farthest = overlap.depth + length(bounds_.size()) + search_margin;
        for (double distance = overlap.depth; distance < farthest; distance *= search_growth) {
            if (may_undo && distance * search_growth >= simulation_.last_travel(body_)) {
                may_undo = false;
                if (fits(before)) return before;
            }
            for (const DVec3& direction : directions)
                if (const Pose pose{now.position + direction * distance, now.rotation}; fits(pose)) return pose;
        }
        return may_undo && fits(before) ? std::optional(before) : std::nullopt;
    }

private:
    [[nodiscard]] bool fits(const Pose& pose) const {
        const Pose shift = pose * inverse(simulation_.pose(body_));
        return std::ranges::all_of(parts_, [&](ColliderId part) { return part_fits(part, shift); });
    }

    [[nodiscard]] bool part_fits(ColliderId part, const Pose& shift) const {
        const PlacedShape& now = simulation_.placed(part);
        const PlacedShape moved{now.shape, shift * now.pose};
        const DVec3 middle = simulation_.bounds(part).center();
        const DVec3 way = shift * middle - middle;
        DBounds region = bounds_of(moved);
        region.add(middle);

        const ColliderDefinition& own = simulation_.definition(part);
        bool fits = true;
        simulation_.visit_near(region, {own.collides_with, false, body_, own.layers}, [&](ColliderId id) {
            if (!fits || is_loose(simulation_, id)) return;
            const PlacedShape& other = simulation_.placed(id);
            const double depth = depth_of(moved, other);
            if (is_character(simulation_, id))
                fits = depth <= loose_allowance;
            else
                fits = (depth <= resting_depth || depth <= depth_of(now, other)) && !crosses(middle, way, other);
        });
        return fits;
    }

    static double depth_of(const PlacedShape& a, const PlacedShape& b) {
        const std::optional<Collision> overlap = check_collision(a, b);
        return overlap ? overlap->depth : 0;
    }

    static bool crosses(const DVec3& from, const DVec3& way, const PlacedShape& shape) {
        if (way == DVec3(0)) return false;
        const std::optional<ShapeHit> hit = cast_ray({from, way, length(way)}, shape);
        return hit && !hit->from_inside;
    }

    const Simulation& simulation_;
    BodyId body_;
    std::vector<ColliderId> parts_;
    DBounds bounds_;
};
} // namespace

bool evict(Simulation& simulation, BodyId body, const Collision& overlap, const DVec3& velocity) {
    const std::optional<Pose> place = Eviction(simulation, body).find_place(overlap);
    if (!place) return false;
    const DVec3 own = simulation.velocity(body);
    const double closing = std::max(dot(velocity - own, overlap.normal), 0.0);
    simulation.teleport(body, *place);
    simulation.set_velocity(body, own + overlap.normal * closing, simulation.spin(body));
    return true;
}
} // namespace amble::detail
