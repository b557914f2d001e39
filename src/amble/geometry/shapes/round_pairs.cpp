#include <algorithm>
#include <optional>

#include "amble/geometry/shapes/pairs.hpp"

// The pairs with a sphere or a capsule in them, which come down to the nearest points of a point or a segment.
namespace amble::convex {
namespace {
// Metres: the line between points nearer than this has no direction that can be trusted.
constexpr float coincident = 1e-5f;
// The sine of 3 degrees: a capsule this nearly level with something lies on it at two points.
constexpr float level_slope = 0.05f;

Vec3 nearest_on(const Segment& segment, const Vec3& point) {
    const Vec3 run = segment.to - segment.from;
    const float along = dot(point - segment.from, run);
    if (along <= 0) return segment.from;
    if (along >= length_squared(run)) return segment.to;
    return segment.from + run * (along / length_squared(run));
}

Manifold one_point(const Vec3& on_b, const Vec3& normal, float separation, float margin) {
    Manifold manifold;
    manifold.normal = normal;
    manifold.separation = separation;
    if (separation <= margin) manifold.add(on_b, separation);
    return manifold;
}

// The part of `segment` where `inside`, which is linear, is not negative.
template <class Inside>
std::optional<Segment> trim(const Segment& segment, Inside&& inside) {
    const float from = inside(segment.from);
    const float to = inside(segment.to);
    if (from >= 0 && to >= 0) return segment;
    if (from < 0 && to < 0) return std::nullopt;
    const Vec3 crossing = segment.from + (segment.to - segment.from) * (from / (from - to));
    return from < 0 ? Segment{crossing, segment.to} : Segment{segment.from, crossing};
}

std::optional<Segment> part_over_face(const Polyhedron& solid, int face, const Segment& segment) {
    std::optional<Segment> part = segment;
    const Topology::Loop& loop = solid.topology->faces[face];
    for (std::size_t i = 0, previous = loop.size() - 1; i < loop.size() && part; previous = i++) {
        const Vec3& corner = solid.corner[loop[i]];
        const Vec3 inwards = cross(solid.normal[face], corner - solid.corner[loop[previous]]);
        part = trim(*part, [&](const Vec3& point) { return dot(point - corner, inwards); });
    }
    return part;
}

// If `a` lies along `rail`, which is `rail_radius` under the surface of b, holds it at both ends of their overlap.
void lay_along(const PlacedCapsule& a, const Segment& rail, float rail_radius, float margin, Manifold& manifold) {
    const Vec3 run = rail.to - rail.from;
    const Vec3 shaft = a.to - a.from;
    const float limit = level_slope * level_slope * length_squared(run) * length_squared(shaft);
    if (manifold.count == 0 || length_squared(cross(run, shaft)) >= limit) return;
    std::optional<Segment> part = trim({a.from, a.to}, [&](const Vec3& p) { return dot(p - rail.from, run); });
    if (part) part = trim(*part, [&](const Vec3& p) { return dot(rail.to - p, run); });
    if (!part) return;

    std::array<Manifold::Point, 3> candidates{manifold.point[0]};
    std::size_t count = 1;
    for (const Vec3& end : {part->from, part->to}) {
        const Vec3 under = nearest_on(rail, end);
        const float separation = length(end - under) - a.radius - rail_radius;
        if (separation <= margin) candidates[count++] = {under + manifold.normal * rail_radius, separation};
    }
    manifold.choose_points({candidates.data(), count});
}

// The feature of a polyhedron that is nearest to a segment: a face, or else an edge.
struct Approach {
    Vec3 normal{0};
    float distance = std::numeric_limits<float>::lowest();
    int face = -1;
    Segment edge{};
};

Approach furthest_face(const Polyhedron& solid, const Segment& core) {
    Approach best;
    for (int face = 0; face < solid.face_count(); ++face) {
        const float height = std::min(solid.height(face, core.from), solid.height(face, core.to));
        if (height > best.distance) best = {solid.normal[face], height, face};
    }
    return best;
}

// The rest of the separating axis test: the segment against the edges of the outline that is seen along it.
Approach furthest_axis(const Polyhedron& solid, const Segment& core, Approach best) {
    const Vec3 run = core.to - core.from;
    for (const Topology::HullEdge& edge : solid.topology->edges) {
        const float left = dot(solid.normal[edge.left], run);
        if (left * dot(solid.normal[edge.right], run) >= 0) continue;
        const Segment side{solid.corner[edge.from], solid.corner[edge.to]};
        const Vec3 normal = unit_or_zero(cross(side.to - side.from, left > 0 ? run : -run));
        const float distance = dot(normal, core.from - solid.corner[solid.support(normal)]);
        if (normal != Vec3(0) && distance > best.distance + coincident) best = {normal, distance, -1, side};
    }
    return best;
}

// For a segment that is outside the polyhedron, or no deeper in it than `coincident`.
Approach nearest_feature(const Polyhedron& solid, const Segment& core) {
    Approach best{.distance = std::numeric_limits<float>::max()};
    for (const Topology::HullEdge& edge : solid.topology->edges) {
        const Segment side{solid.corner[edge.from], solid.corner[edge.to]};
        const NearestPoints points = nearest_points(core, side);
        const float distance = length(points.on_a - points.on_b);
        if (distance < best.distance) best = {unit_or_zero(points.on_a - points.on_b), distance, -1, side};
    }
    for (const Vec3& end : {core.from, core.to}) {
        const Approach over = furthest_face(solid, {end, end});
        if (over.distance >= -coincident && over.distance < best.distance &&
            part_over_face(solid, over.face, {end, end}))
            best = over;
    }
    return best;
}

Manifold on_face(const PlacedCapsule& a, const Polyhedron& b, const Approach& approach, float margin) {
    Manifold manifold;
    manifold.normal = approach.normal;
    manifold.separation = approach.distance - a.radius;
    manifold.on_face_of_b = true;
    const std::optional<Segment> part = part_over_face(b, approach.face, {a.from, a.to});
    if (!part) return manifold;
    for (const Vec3& end : {part->from, part->to}) {
        const float height = b.height(approach.face, end);
        if (height - a.radius <= margin) manifold.add(end - approach.normal * height, height - a.radius);
        if (part->from == part->to) break;
    }
    return manifold;
}
} // namespace

// After Ericson, Real-Time Collision Detection, 5.1.9.
NearestPoints nearest_points(const Segment& a, const Segment& b) {
    const Vec3 run_a = a.to - a.from;
    const Vec3 across = cross(run_a, b.to - b.from);
    float along = 0;
    if (length_squared(across) > 0)
        along = std::clamp(dot(cross(b.from - a.from, b.to - b.from), across) / length_squared(across), 0.0f, 1.0f);
    const Vec3 on_b = nearest_on(b, a.from + run_a * along);
    return {nearest_on(a, on_b), on_b};
}

Vec3 any_perpendicular(const Vec3& v) {
    const Vec3 across = unit_or_zero(std::abs(v.x) > std::abs(v.z) ? Vec3(-v.y, v.x, 0) : Vec3(0, -v.z, v.y));
    return across == Vec3(0) ? Vec3(0, 1, 0) : across;
}

Manifold collide(const PlacedSphere& a, const PlacedSphere& b, Tolerance tolerance) {
    const float distance = length(a.from - b.from);
    const Vec3 normal = distance > 0 ? (a.from - b.from) / distance : Vec3(0, 1, 0);
    return one_point(b.from + normal * b.radius, normal, distance - a.radius - b.radius, tolerance.margin);
}

Manifold collide(const PlacedSphere& a, const PlacedBox& b, Tolerance tolerance) {
    const Vec3 local = (a.from - b.center) * b.axes;
    const Vec3 beyond = abs(local) - b.half;
    const int axis = beyond.x > beyond.y ? (beyond.x > beyond.z ? 0 : 2) : (beyond.y >= beyond.z ? 1 : 2);
    const bool over_face = beyond[(axis + 1) % 3] <= 0 && beyond[(axis + 2) % 3] <= 0;
    float distance = beyond[axis];
    Vec3 normal = local[axis] < 0 ? -b.axes[axis] : b.axes[axis];
    if (!over_face) {
        const Vec3 outside = local - glm::clamp(local, -b.half, b.half);
        distance = length(outside);
        normal = b.axes * (outside / distance);
    }
    Manifold manifold = one_point(a.from - normal * distance, normal, distance - a.radius, tolerance.margin);
    manifold.on_face_of_b = over_face;
    return manifold;
}

Manifold collide(const PlacedSphere& a, const PlacedTriangle& b, Tolerance tolerance) {
    const float height = dot(a.from - b.corner[0], b.normal);
    Vec3 normal = height < 0 ? -b.normal : b.normal;
    float distance = std::abs(height);
    if (distance - a.radius > tolerance.margin) return one_point({}, normal, distance - a.radius, tolerance.margin);

    bool over_face = true;
    for (int i = 0; i < 3; ++i) {
        const Segment side{b.corner[i], b.corner[(i + 1) % 3]};
        if (dot(cross(side.to - side.from, a.from - side.from), b.normal) >= 0) continue;
        const Vec3 away = a.from - nearest_on(side, a.from);
        if (length(away) < coincident || (!over_face && length(away) >= distance)) continue;
        distance = length(away);
        normal = away / distance;
        over_face = false;
    }
    Manifold manifold = one_point(a.from - normal * distance, normal, distance - a.radius, tolerance.margin);
    manifold.on_face_of_b = std::abs(dot(normal, b.normal)) > same_direction;
    return manifold;
}

Manifold collide(const PlacedCapsule& a, const PlacedCapsule& b, Tolerance tolerance) {
    const NearestPoints points = nearest_points({a.from, a.to}, {b.from, b.to});
    const float distance = length(points.on_a - points.on_b);
    Vec3 normal = unit_or_zero(distance > coincident ? points.on_a - points.on_b : cross(a.to - a.from, b.to - b.from));
    if (normal == Vec3(0)) normal = any_perpendicular(a.to == a.from ? b.to - b.from : a.to - a.from);
    Manifold manifold =
        one_point(points.on_b + normal * b.radius, normal, distance - a.radius - b.radius, tolerance.margin);
    lay_along(a, {b.from, b.to}, b.radius, tolerance.margin, manifold);
    return manifold;
}

Manifold collide(const PlacedCapsule& a, const Polyhedron& b, Tolerance tolerance) {
    const Segment core{a.from, a.to};
    const Approach face = furthest_face(b, core);
    if (face.distance - a.radius > tolerance.margin)
        return one_point({}, face.normal, face.distance - a.radius, tolerance.margin);

    Approach best = face.distance > 0 ? face : furthest_axis(b, core, face);
    if (best.distance > -coincident) {
        const Approach nearest = nearest_feature(b, core);
        // A core that is barely inside is about that far from an edge that it crosses, but on the wrong side of it.
        if (nearest.distance > (best.distance > 0 ? coincident : 2 * coincident)) best = nearest;
    }
    // A capsule that lies across the rim of a face rests on the face, at two points.
    const bool across_rim = a.from != a.to && face.distance >= best.distance - tolerance.face_preference &&
                            (best.distance < 0 || dot(face.normal, best.normal) > 1 - level_slope * level_slope);
    if (best.face >= 0 || across_rim) {
        Manifold manifold = on_face(a, b, best.face >= 0 ? best : face, tolerance.margin);
        if (manifold.count > 0) return manifold;
    }
    const Vec3 lowest = dot(a.to - a.from, best.normal) < 0 ? a.to : a.from;
    const Vec3 on_b = best.face >= 0 ? lowest - best.normal * best.distance : nearest_points(core, best.edge).on_b;
    Manifold manifold = one_point(on_b, best.normal, best.distance - a.radius, tolerance.margin);
    if (best.face < 0 && best.distance > 0) lay_along(a, best.edge, 0, tolerance.margin, manifold);
    return manifold;
}

Manifold collide(const PlacedCapsule& a, const PlacedBox& b, Tolerance tolerance) {
    return collide(a, polyhedron_of(b), tolerance);
}

Manifold collide(const PlacedCapsule& a, const PlacedTriangle& b, Tolerance tolerance) {
    return collide(a, polyhedron_of(b), tolerance);
}

Manifold collide(const PlacedCapsule& a, const HalfSpace& b, Tolerance tolerance) {
    Manifold manifold;
    manifold.normal = b.normal;
    manifold.separation = std::min(dot(a.from, b.normal), dot(a.to, b.normal)) - b.offset - a.radius;
    manifold.on_face_of_b = true;
    for (const Vec3& end : {a.from, a.to}) {
        const float height = dot(end, b.normal) - b.offset;
        if (height - a.radius <= tolerance.margin) manifold.add(end - b.normal * height, height - a.radius);
        if (a.from == a.to) break;
    }
    return manifold;
}
} // namespace amble::convex
