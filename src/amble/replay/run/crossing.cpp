#include "amble/replay/run/crossing.hpp"

#include <algorithm>

#include "amble/physics/coupling/solids.hpp"
#include "amble/physics/mover/move_context.hpp"
#include "amble/world/character/character_body.hpp"

namespace amble::detail {
namespace {
constexpr int most_chords = 4096; // That one leg is cut into, to follow a turning collider.
constexpr double rounding = 1e-4; // Metres.
// Radii. Within a tick, a collider may move this far into the body before the body is pushed out again.
constexpr double passing_overlap = 0.6;

bool ray_crosses(const DVec3& from, const DVec3& to, const PlacedShape& shape) {
    if (from == to) return false;
    const std::optional<ShapeHit> hit = cast_ray({from, to - from, distance(from, to)}, shape);
    return hit && !hit->from_inside;
}

// With either side of a mesh.
std::optional<Collision> overlap_with(const UprightCapsule& body, const PlacedShape& mesh) {
    return check_collision(shape_of(body), {TriangleMesh{std::get<TriangleMesh>(mesh.shape).mesh}, mesh.pose});
}

bool is_on_a_front_face(const Collision& overlap, const PlacedShape& one_sided) {
    constexpr double square_on = 0.999; // The cosine of 2.6 degrees. At an edge, the normal is not the face's.
    const double reach = overlap.depth + rounding;
    const Ray inwards{overlap.points.front() + overlap.normal * reach, -overlap.normal, 2 * reach};
    const std::optional<ShapeHit> hit = cast_ray(inwards, one_sided);
    return hit && dot(hit->normal, overlap.normal) > square_on;
}

// A body that is put down deep in a surface is on neither side of it, and so may come out on either.
bool was_put_astride(const Trail::Waypoint& place, const UprightCapsule& body, const PlacedShape& mesh) {
    if (place.leg != Trail::Passage::teleport) return false;
    const std::optional<Collision> overlap = overlap_with({place.center, body.shaft, body.radius}, mesh);
    return overlap && overlap->depth > body.radius / 2;
}

// Where a point of the world was at `time`, as the collider sees it from where that is now.
DVec3 seen_from(const StepMotion& motion, ColliderId id, const DVec3& point, double time) {
    if (time == 1 || !motion.moved(motion.simulation().body_of(id))) return point;
    return motion.simulation().placed(id).pose * (inverse(motion.pose_at(id, time)) * point);
}
} // namespace

CrossingCheck::CrossingCheck(const Character& character) : character_(character) {
    MoverAccess::context(character.mover()).trail = &trail_;
    before_tick();
}

CrossingCheck::~CrossingCheck() {
    MoverAccess::context(character_.mover()).trail = nullptr;
}

void CrossingCheck::before_tick() {
    start_ = character_.mover().body();
    was_flying_ = character_.mover().state().flying;
    trail_.restart(start_.base);
}

std::optional<ColliderId> CrossingCheck::after_tick() {
    const auto* capsule = character_.object().get<CharacterBody>();
    if (was_flying_ || character_.mover().state().flying || capsule == nullptr) return std::nullopt;
    trail_.wait(character_.mover().body().base, 1);
    DBounds visited;
    for (const Trail::Waypoint& point : trail_.points()) visited.add(point.center);

    const Physics& physics = capsule->physics();
    const Simulation& simulation = physics.simulation();
    const StepMotion motion(simulation, physics.moved_machines());
    std::optional<ColliderId> crossed;
    motion.visit(visited.grown(start_.radius), capsule->filter(), [&](ColliderId id) {
        if (is_loose(simulation, id) || is_character(simulation, id) ||
            std::ranges::count(physics.jumped_in_tick(), id) > 0)
            return;
        const auto* mesh = std::get_if<TriangleMesh>(&simulation.placed(id).shape);
        if (mesh != nullptr && mesh->one_sided ? sank_through(motion, id) : crosses(motion, id))
            crossed = std::min(id, crossed.value_or(id));
    });
    return crossed;
}

bool CrossingCheck::crosses(const StepMotion& motion, ColliderId id) const {
    const Simulation& simulation = motion.simulation();
    const BodyId body = simulation.body_of(id);
    const bool is_level = is_mesh(simulation, id) && motion_of(simulation, id) == Motion::fixed;
    const std::vector<Trail::Waypoint>& points = trail_.points();
    for (std::size_t i = 1; i < points.size(); ++i) {
        const Trail::Waypoint& from = points[i - 1];
        const Trail::Waypoint& to = points[i];
        if (to.leg == Trail::Passage::teleport) continue;
        if (to.leg == Trail::Passage::relocation &&
            (!is_level || was_put_astride(from, character_.mover().body(), simulation.placed(id))))
            continue;
        const double travel = motion.travel_near(body, from.center, 0) * (to.time - from.time);
        const int chords = static_cast<int>(std::min<double>(travel / start_.radius, most_chords)) + 1;
        DVec3 last = seen_from(motion, id, from.center, from.time);
        for (int chord = 1; chord <= chords; ++chord) {
            const double share = static_cast<double>(chord) / chords;
            const DVec3 next =
                seen_from(motion, id, glm::mix(from.center, to.center, share), std::lerp(from.time, to.time, share));
            if (ray_crosses(std::exchange(last, next), next, simulation.placed(id))) return true;
        }
    }
    return false;
}

// One may jump up into a one-sided floor and fall back. But a body that is clear of it must not enter it from the
// front.
bool CrossingCheck::sank_through(const StepMotion& motion, ColliderId id) const {
    const Simulation& simulation = motion.simulation();
    const Shape& mesh = simulation.placed(id).shape;
    const UprightCapsule end = character_.mover().body();
    // A body that changes size may move to find room, and only a small ball is swept along that way.
    const bool resized = start_.radius != end.radius || start_.shaft != end.shaft;
    const double radius = resized ? std::min(start_.radius, end.radius) / 2 : end.radius;
    const double shaft = resized ? 0 : end.shaft;
    bool was_clear = !overlap_with(start_, {mesh, motion.pose_at(id, 0)});
    const auto enters = [&](const UprightCapsule& body, double time, double allowed) {
        const PlacedShape placed{mesh, motion.pose_at(id, time)};
        const std::optional<Collision> overlap = overlap_with(body, placed);
        // An overlap of a whole radius means that the axis pierces the mesh, as after growing up through a floor.
        if (was_clear && overlap && overlap->depth < body.radius && is_on_a_front_face(*overlap, placed))
            return overlap->depth > allowed;
        was_clear = !overlap && (was_clear || (time == 0 && !resized));
        return false;
    };

    const std::vector<Trail::Waypoint>& points = trail_.points();
    for (std::size_t i = 1; i < points.size(); ++i) {
        const Trail::Waypoint& from = points[i - 1];
        const Trail::Waypoint& to = points[i];
        if (to.leg != Trail::Passage::swept) return false;
        const double travel =
            distance(from.center, to.center) +
            motion.travel_near(simulation.body_of(id), from.center, shaft + radius) * (to.time - from.time);
        const int chords = static_cast<int>(std::min<double>(4 * travel / radius, most_chords)) + 1;
        for (int chord = 1; chord <= chords; ++chord) {
            const double share = static_cast<double>(chord) / chords;
            const UprightCapsule body{glm::mix(from.center, to.center, share), shaft, radius};
            if (enters(body, std::lerp(from.time, to.time, share), passing_overlap * radius)) return true;
        }
    }
    return enters(end, 1, rounding);
}
} // namespace amble::detail
