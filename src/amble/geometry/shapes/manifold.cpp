#include "amble/geometry/shapes/manifold.hpp"

#include <algorithm>

namespace amble {
namespace {
// Metres: a ridge lower than this is a seam, and points closer than this are one.
constexpr float seam_height = 0.002f;
// The cosine of 2.5 degrees.
constexpr float nearly_parallel = 0.999f;
// The cosine of half a degree: across a metre, joining such manifolds misplaces no force that anyone could see.
constexpr float parallel = 0.99996f;
// More than this many directions hold a body no better.
constexpr std::size_t most_manifolds = 12;

bool covers(const Manifold& face, const Manifold& other) {
    return std::ranges::all_of(other.points(), [&](const Manifold::Point& point) {
        return dot(point.position - face.point[0].position, face.normal) < seam_height;
    });
}

void join_parallel(std::vector<Manifold>& manifolds) {
    std::size_t kept = 0;
    for (const Manifold& next : manifolds) {
        if (next.count == 0) continue;
        const auto joined = std::span(manifolds).first(kept);
        const auto same = std::ranges::find_if(joined, [&](const Manifold& m) {
            return m.fraction == next.fraction && dot(m.normal, next.normal) > parallel &&
                   std::abs(dot(next.point[0].position - m.point[0].position, m.normal)) < seam_height;
        });
        if (same == joined.end()) {
            manifolds[kept++] = next;
            continue;
        }
        std::array<Manifold::Point, std::size_t{2} * Manifold::most_points> both;
        const auto end = std::ranges::copy(next.points(), std::ranges::copy(same->points(), both.begin()).out).out;
        same->choose_points({both.begin(), end});
        same->separation = std::min(same->separation, next.separation);
        same->on_face_of_b = same->on_face_of_b || next.on_face_of_b;
    }
    manifolds.resize(kept);
}
} // namespace

void Manifold::choose_points(std::span<const Point> candidates) {
    count = 0;
    if (candidates.empty()) return;
    const Point first = *std::ranges::min_element(candidates, {}, &Point::separation);
    point[count++] = first;

    const auto reach = [&](const Point& p) { return length_squared(p.position - first.position); };
    const Point second = *std::ranges::max_element(candidates, {}, reach);
    if (reach(second) < seam_height * seam_height) return;
    point[count++] = second;

    const Vec3 sideways = unit_or_zero(cross(normal, second.position - first.position));
    const auto aside = [&](const Point& p) { return dot(p.position - first.position, sideways); };
    const auto [right, left] = std::ranges::minmax_element(candidates, {}, aside);
    if (aside(*left) > seam_height) point[count++] = *left;
    if (aside(*right) < -seam_height) point[count++] = *right;
}

void Manifold::flip() {
    for (int i = 0; i < count; ++i) point[i].position += normal * point[i].separation;
    normal = -normal;
    std::swap(on_face_of_a, on_face_of_b);
}

void hide_seams(std::span<Manifold> manifolds) {
    for (const Manifold& face : manifolds) {
        if (!face.on_face_of_b || face.count == 0) continue;
        for (Manifold& other : manifolds) {
            if (&other == &face || other.count == 0 || !covers(face, other)) continue;
            if (dot(face.normal, other.normal) > nearly_parallel) {
                if (!other.on_face_of_b) other.normal = face.normal;
            } else if (!other.on_face_of_b || !covers(other, face)) { // In a crease, two faces cover each other.
                other.count = 0;
            }
        }
    }
}

void simplify(std::vector<Manifold>& manifolds) {
    if (manifolds.size() < 2) return;
    hide_seams(manifolds);
    join_parallel(manifolds);
    if (manifolds.size() <= most_manifolds) return;
    std::ranges::stable_sort(manifolds, {}, [](const Manifold& m) { return std::pair(m.fraction, m.separation); });
    manifolds.resize(most_manifolds);
}
} // namespace amble
