#include "amble/geometry/shapes/collision.hpp"

#include <algorithm>

#include "amble/geometry/shapes/contacts.hpp"

namespace amble {
std::optional<Collision> check_collision(const PlacedShape& a, const PlacedShape& b) {
    const ContactSearch search{.origin = origin_between(a, b)};
    std::vector<Manifold> manifolds;
    find_contacts(a, b, search, manifolds);
    const auto deepest = std::ranges::min_element(manifolds, {}, &Manifold::separation);
    if (deepest == manifolds.end() || deepest->separation >= 0) return std::nullopt;

    deepest->reduce();
    Collision collision{deepest->normal, -deepest->separation, {}};
    const bool endless = collision.depth >= world_extent;
    for (const Manifold::Point& point : deepest->points())
        collision.points.push_back(search.origin + DVec3(point.position) +
                                   collision.normal * (endless ? 0 : point.separation / 2.0));
    return collision;
}

std::optional<Collision> check_collision(const Ray& a, const PlacedShape& b) {
    const std::optional<ShapeHit> hit = cast_ray(a, b);
    if (!hit) return std::nullopt;
    return Collision{hit->normal, a.length - hit->distance, {hit->point}};
}

std::optional<Collision> check_collision(const PlacedShape& a, const Ray& b) {
    std::optional<Collision> collision = check_collision(b, a);
    if (collision) collision->normal = -collision->normal;
    return collision;
}
} // namespace amble
