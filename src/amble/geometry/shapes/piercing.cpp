#include "amble/geometry/shapes/piercing.hpp"

#include <algorithm>

#include "amble/geometry/shapes/clipping.hpp"
#include "amble/geometry/shapes/pairs.hpp"

namespace amble::convex {
namespace {
// Metres past an edge at which the floor is looked for. It must be within half that: a bend of 30 degrees.
constexpr float probe_reach = 0.004f;

// Whether the surface goes on past the edge of `face` that is nearest to `point`.
bool is_at_seam(const Polygon& face, const Vec3& point, const ContactSearch& search) {
    Vec3 probe{0};
    float least = std::numeric_limits<float>::max();
    for (int i = 0; i < 3; ++i) {
        const Segment edge{face.corner[i], face.corner[(i + 1) % 3]};
        const Vec3 on_edge = nearest_points({point, point}, edge).on_b;
        if (length_squared(on_edge - point) >= least) continue;
        least = length_squared(on_edge - point);
        probe = on_edge + unit_or_zero(cross(edge.to - edge.from, face.normal)) * probe_reach;
    }
    // The probe is offset to the front of the face, so that it also finds one-sided surfaces.
    return search.surroundings->has_surface(search.origin + DVec3(probe + face.normal * (probe_reach / 16)),
                                            probe_reach / 2);
}

// `lifted` has the points of a that are over or under the face.
void replace_if_seam(Manifold lifted, const Polygon& face, const ContactSearch& search, Manifold& rim) {
    if (lifted.count == 0 || lifted.deepest().separation > -search.pierce_depth) return;
    if (!std::ranges::all_of(rim.points(),
                             [&](const Manifold::Point& p) { return is_at_seam(face, p.position, search); }))
        return;
    if (!search.surroundings->report_piercing()) return;
    lifted.normal = face.normal;
    lifted.on_face_of_b = true;
    lifted.separation = lifted.deepest().separation;
    rim = lifted;
}

Polygon face_towards_origin(const PlacedTriangle& triangle) {
    return face_towards(triangle, -triangle.corner[0]);
}
} // namespace

void lift_out_of_seam(const PlacedCapsule& a, const PlacedTriangle& b, const ContactSearch& search, Manifold& rim) {
    const Polygon face = face_towards_origin(b);
    Polygon underside;
    underside.normal = -face.normal;
    underside.count = 2;
    underside.corner[0] = a.from - face.normal * a.radius;
    underside.corner[1] = a.to - face.normal * a.radius;
    replace_if_seam(clip(underside, face, search.margin), face, search, rim);
}

void lift_out_of_seam(const Polyhedron& a, const PlacedTriangle& b, const ContactSearch& search, Manifold& rim) {
    const Polygon face = face_towards_origin(b);
    Manifold lifted;
    lifted.normal = face.normal;
    for (int index = 0; index < a.face_count(); ++index) {
        if (dot(a.normal[index], face.normal) >= 0) continue;
        const Manifold part = clip(face_of(a, index), face, search.margin);
        std::array<Manifold::Point, 2 * std::size_t{Manifold::capacity}> points;
        auto* end = std::ranges::copy(part.points(), std::ranges::copy(lifted.points(), points.data()).out).out;
        lifted.set_points({points.data(), end});
    }
    replace_if_seam(lifted, face, search, rim);
}
} // namespace amble::convex
