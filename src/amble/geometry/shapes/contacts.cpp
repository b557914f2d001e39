#include "amble/geometry/shapes/contacts.hpp"

#include <algorithm>

#include "amble/geometry/shapes/dense_mesh.hpp"
#include "amble/geometry/shapes/pairs.hpp"
#include "amble/geometry/shapes/piercing.hpp"

namespace amble {
namespace {
using convex::PlacedTriangle;

// Each advance at least halves the gap, even for a grazing sphere, and flat faces need only a few.
constexpr int most_advances = 24;
// Metres: corners that meet tip to tip have no manifold until they overlap, so they are advanced by at least this.
constexpr float least_advance = 0.001f;

// Whether a form can be a dynamic body's.
template <class Form>
constexpr bool is_solid_form = !std::is_same_v<Form, PlacedTriangle> && !std::is_same_v<Form, convex::HalfSpace>;

template <class Visitor>
void visit_form_of(const DTriangle& t, const TriangleMesh& mesh, Visitor&& visitor) {
    const DVec3 across = cross(t.b - t.a, t.c - t.a);
    if (length_squared(across) > 0) visitor(PlacedTriangle{{t.a, t.b, t.c}, normalize(across), mesh.one_sided});
}

// Calls `visitor` with each convex form of a shape that may be in the region that `region()` gives.
template <class Solid, class Region, class Visitor>
void visit_forms(const Solid& solid, const Pose& pose, const DVec3& origin, Region&&, Visitor&& visitor) {
    visitor(convex::form_of(solid, convex::relative_pose(pose, origin)));
}

template <class Region, class Visitor>
void visit_forms(const TriangleMesh& mesh, const Pose& pose, const DVec3& origin, Region&& region, Visitor&& visitor) {
    convex::visit_triangles(*mesh.mesh, pose, origin, region(),
                            [&](const DTriangle& t) { visit_form_of(t, mesh, visitor); });
}

DBounds swept(const DBounds& bounds, const Vec3& motion, float margin) {
    const DBounds path{bounds.min + DVec3(glm::min(motion, 0.0f)), bounds.max + DVec3(glm::max(motion, 0.0f))};
    return path.grown(margin);
}

// Whether the form is a one-sided triangle, and the contact normal `outwards` points out of its back.
template <class Form>
bool lets_through(const Form& form, const Vec3& outwards) {
    if constexpr (std::is_same_v<Form, PlacedTriangle>) return form.one_sided && dot(form.normal, outwards) <= 0;
    return false;
}

// Conservative advancement (Mirtich, 1996): the forms cannot touch before the gap along the normal has closed.
// `manifold` comes in as it is at the start, and is left without points if they pass each other by.
template <class A, class B>
void advance(const A& start, const B& b, const ContactSearch& search, Manifold& manifold) {
    A a = start;
    float fraction = 0;
    for (int i = 0; i < most_advances && (manifold.count == 0 || manifold.separation > search.margin); ++i) {
        const float closing = -dot(search.motion, manifold.normal);
        const float gap = manifold.separation > search.margin ? manifold.separation - search.margin / 2
                                                              : std::max(manifold.separation, least_advance);
        manifold.count = 0;
        if (closing * (1 - fraction) < gap) return;
        fraction += gap / closing;
        convex::shift(a, search.motion * (gap / closing));
        const float reach = search.margin + length(search.motion) * (1 - fraction);
        manifold = convex::collide_either_way(a, b, {reach, search.face_preference});
        manifold.fraction = fraction;
    }
}

template <class A, class B>
void ready_for_seams(const A& a, const B& b, const ContactSearch& search, Manifold& manifold) {
    if constexpr (is_solid_form<A> && std::is_same_v<B, PlacedTriangle>)
        if (!manifold.on_face_of_b && manifold.separation < -search.pierce_depth / 2 && manifold.fraction == 0 &&
            search.surroundings != nullptr)
            convex::lift_out_of_seam(a, b, search, manifold);
    const bool deep_in_rim = !manifold.on_face_of_b && manifold.separation < -search.margin && manifold.fraction == 0;
    if (!manifold.on_face_of_b && !deep_in_rim) return;
    constexpr float any = std::numeric_limits<float>::max();
    const Manifold nearest = convex::collide_either_way(convex::PlacedSphere{{Vec3(0), Vec3(0), 0}}, b, {any, 0});
    // Deep in a wall, the shortest way out of one triangle may be sideways, into the next.
    if (std::is_same_v<B, PlacedTriangle> && deep_in_rim && nearest.on_face_of_b)
        manifold = convex::collide_either_way(a, b, {search.margin, any});
    manifold.nearest = nearest.point[0].position;
}

template <class A, class B>
float add_contact(const A& a, const B& b, const ContactSearch& search, std::vector<Manifold>& manifolds) {
    const float travel = length(search.motion);
    Manifold manifold = convex::collide_either_way(a, b, {search.margin + travel, search.face_preference});
    const float clearance = manifold.separation;
    if (clearance > search.margin + travel) return clearance;
    if (travel > search.margin) advance(a, b, search, manifold);
    if (manifold.count == 0) return clearance;
    if (search.for_seams) ready_for_seams(a, b, search, manifold);
    if (manifold.count == 0 || lets_through(b, manifold.normal) || lets_through(a, -manifold.normal)) return clearance;
    manifolds.push_back(manifold);
    return clearance;
}
} // namespace

float find_contacts(const PlacedShape& a, const PlacedShape& b, const ContactSearch& search,
                    std::vector<Manifold>& manifolds) {
    manifolds.clear();
    float clearance = 0;
    const auto reach_of_b = [&] {
        const DBounds bounds = bounds_of(b);
        return swept({bounds.min - search.origin, bounds.max - search.origin}, -search.motion, search.margin);
    };
    const auto meet = [&](const auto& form_a) {
        const auto reach_of_a = [&] {
            const Bounds bounds = convex::bounds_of(form_a);
            return swept({bounds.min, bounds.max}, search.motion, search.margin);
        };
        const auto add = [&](const auto& form_b) { clearance = add_contact(form_a, form_b, search, manifolds); };
        if constexpr (is_solid_form<std::remove_cvref_t<decltype(form_a)>>) {
            if (const auto* mesh = std::get_if<TriangleMesh>(&b.shape); mesh != nullptr && search.for_seams)
                return convex::visit_likely_triangles({*mesh->mesh, b.pose, search.origin, reach_of_a()}, form_a,
                                                      search.motion, search.margin,
                                                      [&](const DTriangle& t) { visit_form_of(t, *mesh, add); });
        }
        std::visit([&](const auto& shape) { visit_forms(shape, b.pose, search.origin, reach_of_a, add); }, b.shape);
    };
    std::visit([&](const auto& shape) { visit_forms(shape, a.pose, search.origin, reach_of_b, meet); }, a.shape);
    const bool many_pieces =
        std::holds_alternative<TriangleMesh>(a.shape) || std::holds_alternative<TriangleMesh>(b.shape);
    return many_pieces ? 0 : std::max(clearance, 0.0f);
}

DVec3 origin_between(const PlacedShape& a, const PlacedShape& b) {
    const DBounds of_a = bounds_of(a);
    const DBounds of_b = bounds_of(b);
    const bool a_is_smaller = length_squared(of_a.size()) <= length_squared(of_b.size());
    if (std::holds_alternative<Plane>((a_is_smaller ? a : b).shape)) return a.pose.position;
    return (a_is_smaller ? of_a : of_b).center();
}
} // namespace amble
