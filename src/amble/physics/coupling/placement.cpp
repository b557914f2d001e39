#include "amble/physics/coupling/placement.hpp"

#include <algorithm>
#include <utility>

#include "amble/physics/bodies/facets.hpp"
#include "amble/physics/coupling/scene_view.hpp"
#include "amble/physics/coupling/solids.hpp"
#include "amble/physics/mover/depenetration.hpp"

namespace amble::detail {
namespace {
// The least distance at which `blocked` is false, found with growing strides and then by bisection.
template <class Blocked>
std::optional<double> first_free(double stride, double limit, Blocked&& blocked) {
    constexpr double precision = 0.001; // Metres.
    constexpr double growth = 1.1;      // Slow enough not to stride over a gap that is near.
    double inside = 0;
    double outside = stride;
    while (blocked(outside)) {
        if (outside > limit) return std::nullopt;
        inside = std::exchange(outside, outside * growth + stride);
    }
    while (outside - inside > precision) {
        const double middle = (inside + outside) / 2;
        (blocked(middle) ? inside : outside) = middle;
    }
    return outside;
}

// A FacetSink that ends the search at the first facet that blocks a swept sphere.
class BallStopper final : public FacetSink {
public:
    BallStopper(const UprightCapsule& ball, const DVec3& motion) : ball_(ball), motion_(motion) {}

    bool add(const Facet& facet) override {
        // A ball that starts against the facet could not even slide along it, so a smaller one is tried there.
        const double room = sphere_vs_triangle({ball_.base, 0, 0}, facet).gap;
        const UprightCapsule ball{ball_.base, 0, std::clamp(room / 2, 0.0, ball_.radius)};
        return !sweep_sphere_vs_triangle(ball, motion_, facet, BarycentricFrame(facet.corners), 0);
    }

private:
    UprightCapsule ball_;
    DVec3 motion_;
};
} // namespace

Placement::Placement(const Simulation& simulation, const QueryFilter& filter, const Mover& mover,
                     SolidMeshes solid_meshes)
    : simulation_(simulation), still_(simulation, false), filter_(filter), context_(MoverAccess::context(mover)),
      solid_meshes_(std::move(solid_meshes)) {}

std::optional<DVec3> Placement::spawn_point(const DVec3& feet) {
    const auto is_fixed = [&](ColliderId id) { return motion_of(simulation_, id) == Motion::fixed; };
    // A body that is put into static colliders, and nothing else, may come out on either side of them.
    passable_ = simulation_.overlapping(shape_of(context_.body_at(feet)), filter_);
    if (!std::ranges::all_of(passable_, is_fixed)) passable_.clear();
    const std::optional<DVec3> shortest = shortest_way_out(feet, {});
    if (shortest && !is_engulfed(*shortest) && can_reach(feet, *shortest)) {
        note(feet, *shortest);
        return shortest;
    }
    passable_.clear();
    const auto is_level = [&](ColliderId id) { return is_fixed(id) && is_mesh(simulation_, id); };
    const std::optional<DVec3> off_meshes = shortest_way_out(feet, is_level);
    if (!off_meshes) return std::nullopt;
    if (const std::optional<DVec3> room = any_room(*off_meshes)) return room;

    // If moving colliders enclose the body, search again and allow the path to cross them.
    through_machines_ = true;
    if (const std::optional<DVec3> room = any_room(*off_meshes)) return room;

    // If there is still no room, start again from the nearest point outside all fixed solids.
    const std::optional<DVec3> off_solids = shortest_way_out(feet, is_fixed);
    return off_solids && off_solids != off_meshes ? any_room(*off_solids) : std::nullopt;
}

// The search is coarser the farther it reaches, so it is widened in stages.
std::optional<DVec3> Placement::any_room(const DVec3& feet) {
    for (const double heights : {2, 8, 32}) {
        if (const std::optional<DVec3> room = nearest_room(feet, heights * height())) {
            note(feet, *room);
            return room;
        }
    }
    return std::nullopt;
}

std::optional<DVec3> Placement::nearest_room(const DVec3& feet, double reach) {
    const SceneView view(still_, filter_);
    const ScopedObstacles scope(context_, view);
    return nearest_clear(context_, feet, reach,
                         [&](const DVec3& place) { return can_reach(feet, place) && !is_engulfed(place); });
}

void Placement::note(const DVec3& from, const DVec3& to) const {
    if (context_.trail == nullptr) return;
    context_.trail->add(context_.body_at(from).base, Trail::Passage::teleport);
    context_.trail->add(context_.body_at(to).base, Trail::Passage::relocation);
}

bool Placement::engulfs(ColliderId collider, const DVec3& feet) const {
    const UprightCapsule body = context_.body_at(feet);
    const PlacedShape& shape = simulation_.placed(collider);
    if (!is_mesh(simulation_, collider)) return meets_axis(shape, body);
    if (motion_of(simulation_, collider) == Motion::fixed || std::get<TriangleMesh>(shape.shape).one_sided)
        return false;
    return meets_axis(shape, body) || (solid_meshes_ && solid_meshes_(collider) && encloses(shape, body.base));
}

bool Placement::is_engulfed(const DVec3& feet) const {
    bool engulfed = false;
    simulation_.visit_near(bounds_around(context_.body_at(feet)), filter_,
                           [&](ColliderId id) { engulfed = engulfed || engulfs(id, feet); });
    return engulfed;
}

// A ball, unlike a ray, cannot slip through a crack.
bool Placement::can_reach(const DVec3& from, const DVec3& to) const {
    if (from == to) return true;
    const UprightCapsule ball{context_.body_at(from).base, 0, context_.rules.radius / 2};
    const DVec3 end = context_.body_at(to).base;
    const Region way{{glm::min(ball.base, end), glm::max(ball.base, end)}, ball.radius};
    BallStopper stopper(ball, to - from);
    bool open = true;
    simulation_.visit_near(way.box.grown(way.reach), filter_, [&](ColliderId id) {
        if (!open || is_loose(simulation_, id) || is_character(simulation_, id)) return;
        if (std::ranges::count(passable_, id) > 0) return;
        if (through_machines_ && motion_of(simulation_, id) != Motion::fixed) return;
        const PlacedShape& placed = simulation_.placed(id);
        open = gather_shape(placed.shape, placed.pose, id, way, stopper) || engulfs(id, from);
    });
    return open;
}

// Leaving a surface by the shortest way may lead into a solid, so there are two tries.
std::optional<DVec3> Placement::shortest_way_out(const DVec3& feet, const Choice& chosen) {
    const SceneView view(still_, filter_, chosen);
    const ScopedObstacles scope(context_, view);
    const std::optional<DVec3> first = nearest_clear(context_, out_of_solids(feet, chosen), 2 * height());
    if (!first) return std::nullopt;
    const DVec3 outside = out_of_solids(*first, chosen);
    return outside == *first ? first : nearest_clear(context_, outside, 2 * height());
}

bool Placement::overlaps_solid(const UprightCapsule& body, const Choice& chosen) const {
    const PlacedShape shape = shape_of(body);
    bool found = false;
    simulation_.visit_near(bounds_of(shape), filter_, [&](ColliderId id) {
        found = found || (!is_mesh(simulation_, id) && (!chosen || chosen(id)) &&
                          check_collision(shape, simulation_.placed(id)));
    });
    return found;
}

// The nearest place, upwards or sideways, that is outside all solids; `feet` itself if the axis is in none.
DVec3 Placement::out_of_solids(const DVec3& feet, const Choice& chosen) const {
    constexpr double axis_radius = 0.001; // Metres.
    constexpr double lift = 0.002;        // Metres, so that the floor under the body does not count.
    if (!overlaps_solid({context_.body_at(feet).base, context_.shaft, axis_radius}, chosen)) return feet;

    DVec3 best = feet;
    double limit = Mover::farthest / 2;
    for (const DVec3& direction : {upward(1), DVec3(1, 0, 0), DVec3(-1, 0, 0), DVec3(0, 0, 1), DVec3(0, 0, -1)}) {
        const std::optional<double> free = first_free(context_.rules.radius / 2, limit, [&](double distance) {
            return overlaps_solid(context_.body_at(feet + direction * distance + upward(lift)), chosen);
        });
        if (!free || *free >= limit) continue;
        limit = *free;
        best = feet + direction * *free + upward(direction.y * lift);
    }
    return best;
}
} // namespace amble::detail
