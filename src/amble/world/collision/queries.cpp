#include "amble/world/collision/naming.hpp"
#include "amble/world/components/collider.hpp"
#include "amble/world/world.hpp"

namespace amble {
namespace {
QueryFilter lowered(const Filter& filter) {
    QueryFilter query{filter.layers, filter.triggers};
    if (filter.ignored == nullptr) return query;
    if (const detail::BodyOwner* owner = detail::BodyOwner::nearest(*filter.ignored))
        query.ignored = owner->body();
    else if (const auto* collider = filter.ignored->get<Collider>())
        query.ignored = collider->body();
    return query;
}

template <class Question>
auto asking(Question&& question) {
    try {
        return question();
    } catch (const std::invalid_argument& complaint) {
        throw Error(complaint.what());
    }
}

std::optional<Hit> raised(const Physics& physics, const std::optional<ColliderHit>& hit) {
    if (!hit) return std::nullopt;
    Collider* collider = physics.collider_of(hit->collider);
    return Hit{*hit, collider, &collider->object()};
}
} // namespace

std::optional<Hit> World::cast_ray(const Ray& ray, const Filter& filter) const {
    return raised(physics_, asking([&] { return physics_.simulation().cast_ray(ray, lowered(filter)); }));
}

std::optional<Hit> World::cast_sphere(const Ray& ray, float radius, const Filter& filter) const {
    return raised(physics_, asking([&] { return physics_.simulation().cast_sphere(ray, radius, lowered(filter)); }));
}

std::vector<Collider*> World::overlapping(const PlacedShape& shape, const Filter& filter) const {
    std::vector<Collider*> colliders;
    for (const ColliderId id : asking([&] { return physics_.simulation().overlapping(shape, lowered(filter)); }))
        colliders.push_back(physics_.collider_of(id));
    return colliders;
}

std::vector<const Mesh*> World::meshes_in(const Frustum& frustum) const {
    return physics_.drawn().visible(*this, frustum);
}
} // namespace amble
