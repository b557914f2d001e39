#include "amble/geometry/shapes/manifold.hpp"

#include <algorithm>

namespace amble {
namespace {
// Metres: a ridge lower than this is a seam, and points closer than this are one.
constexpr float seam_height = 0.002f;
// Metres: points whose depths differ by less are equally worth keeping.
constexpr float same_depth = 0.0005f;
// The cosine of 2.5 degrees.
constexpr float nearly_parallel = 0.999f;
// The cosine of half a degree: across a metre, joining such manifolds misplaces no force that anyone could see.
constexpr float parallel = 0.99996f;
// The cosine of 60 degrees.
constexpr float steep = 0.5f;
// The most manifolds to keep; further normals add no stability.
constexpr std::size_t most_manifolds = 12;

bool is_behind(const Manifold& face, const Vec3& point) {
    return dot(point - face.point[0].position, face.normal) < seam_height;
}

bool covers(const Manifold& face, const Manifold& other) {
    return std::ranges::all_of(other.points(), [&](const Manifold::Point& p) { return is_behind(face, p.position); });
}

// Whether `other` is a steep face hidden behind `face`. A wall that rises above the floor is not hidden.
bool is_buried(const Manifold& face, const Manifold& other) {
    return dot(face.normal, other.normal) < steep && is_behind(face, other.nearest);
}

bool in_one_plane(const Manifold& a, const Manifold& b) {
    return a.fraction == b.fraction && dot(a.normal, b.normal) > parallel &&
           std::abs(dot(b.point[0].position - a.point[0].position, a.normal)) < seam_height;
}

// Moves the points of the coplanar manifolds among `others` into `whole`, and reduces the result.
void absorb(Manifold& whole, std::span<Manifold> others) {
    std::array<Manifold::Point, 64> gathered;
    auto* end = std::ranges::copy(whole.points(), gathered.data()).out;
    for (Manifold& other : others) {
        if (other.count == 0 || !in_one_plane(whole, other)) continue;
        if (end + other.count > gathered.data() + gathered.size()) {
            whole.choose_points({gathered.data(), end});
            end = std::ranges::copy(whole.points(), gathered.data()).out;
        }
        end = std::ranges::copy(other.points(), end).out;
        other.count = 0;
        whole.separation = std::min(whole.separation, other.separation);
        if (other.on_face_of_b &&
            (!whole.on_face_of_b || length_squared(other.nearest) < length_squared(whole.nearest)))
            whole.nearest = other.nearest;
        whole.on_face_of_b = whole.on_face_of_b || other.on_face_of_b;
    }
    whole.choose_points({gathered.data(), end});
}
} // namespace

const Manifold::Point& Manifold::deepest() const {
    return *std::ranges::min_element(points(), {}, &Point::separation);
}

void Manifold::set_points(std::span<const Point> candidates) {
    if (candidates.size() > capacity) return choose_points(candidates);
    count = 0;
    for (const Point& candidate : candidates) point[count++] = candidate;
}

[[gnu::flatten]] void Manifold::choose_points(std::span<const Point> candidates) {
    if (candidates.size() < 2) return set_points(candidates);
    // Of points about as deep, the one furthest out is a corner of the outline, not the middle of a side.
    const Point lowest = std::ranges::min(candidates, {}, &Point::separation);
    const Point first = std::ranges::max(candidates, {}, [&](const Point& p) {
        return p.separation > lowest.separation + same_depth ? -1 : length_squared(p.position - lowest.position);
    });
    count = 0;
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
            } else if (!other.on_face_of_b || is_buried(face, other)) {
                other.count = 0;
            }
        }
    }
}

void simplify(std::vector<Manifold>& manifolds) {
    hide_seams(manifolds);
    for (std::size_t i = 0; i < manifolds.size(); ++i)
        if (manifolds[i].count > 0) absorb(manifolds[i], std::span(manifolds).subspan(i + 1));
    std::erase_if(manifolds, [](const Manifold& manifold) { return manifold.count == 0; });
    if (manifolds.size() <= most_manifolds) return;
    for (auto next = manifolds.begin(); next != manifolds.begin() + most_manifolds; ++next) {
        const auto urgency = [](const Manifold& m) { return std::pair(m.fraction, m.separation); };
        std::iter_swap(next, std::ranges::min_element(next, manifolds.end(), {}, urgency));
    }
    manifolds.resize(most_manifolds);
}
} // namespace amble
