#include "amble/world/components/collider.hpp"
#include "amble/world/errors.hpp"
#include "amble/world/systems.hpp"
#include "amble/world/world.hpp"

namespace amble {
namespace {
QueryFilter lowered(const Filter& filter) {
    return {filter.layers, filter.triggers,
            filter.ignored != nullptr ? detail::Physics::body_of(*filter.ignored) : std::nullopt};
}

std::optional<Hit> raised(const detail::Physics& physics, const std::optional<ColliderHit>& hit) {
    if (!hit) return std::nullopt;
    Collider* collider = physics.collider_of(hit->collider);
    return Hit{*hit, collider, &collider->object()};
}
} // namespace

std::optional<Hit> World::cast_ray(const Ray& ray, const Filter& filter) const {
    const auto cast = [&] { return systems_->physics.simulation().cast_ray(ray, lowered(filter)); };
    return raised(systems_->physics, detail::with_errors(cast));
}

std::optional<Hit> World::cast_sphere(const Ray& ray, float radius, const Filter& filter) const {
    const auto cast = [&] { return systems_->physics.simulation().cast_sphere(ray, radius, lowered(filter)); };
    return raised(systems_->physics, detail::with_errors(cast));
}

std::vector<Collider*> World::overlapping(const PlacedShape& shape, const Filter& filter) const {
    const auto search = [&] { return systems_->physics.simulation().overlapping(shape, lowered(filter)); };
    std::vector<Collider*> colliders;
    for (const ColliderId id : detail::with_errors(search)) colliders.push_back(systems_->physics.collider_of(id));
    return colliders;
}

} // namespace amble
