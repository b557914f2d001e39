#include <algorithm>
#include <bit>

#include "amble/geometry/random.hpp"
#include "amble/physics/bodies/simulation.hpp"

namespace amble {
namespace {
bool passes(const bodies::ColliderState& collider, const QueryFilter& filter) {
    return filter.passes(collider.definition, BodyId{collider.body});
}

// Tries `cast(ray, shape)` on the colliders within `radius` of the ray, nearest first, until no other can beat its hit.
template <class Cast>
std::optional<ColliderHit> first_hit(const bodies::SimulationState& state, Ray ray, double radius,
                                     const QueryFilter& filter, Cast&& cast) {
    constexpr double slack = 0.001; // Metres: more than the rounding of any bounds.
    validate(ray);
    ray.direction = normalize(ray.direction);
    const auto entry_of = [&](const DBounds& box) { return entry_into(box, ray.from, ray.direction, ray.length); };
    const auto on_the_way = [&](const Bounds& box) {
        return entry_of(DBounds{box.min, box.max}.grown(radius)).has_value();
    };
    std::vector<std::pair<double, bodies::Index>> candidates;
    const auto consider = [&](bodies::Index index) {
        const bodies::ColliderState& collider = state.colliders[index];
        const std::optional<double> entry = entry_of(collider.bounds.grown(radius + slack));
        if (entry && passes(collider, filter)) candidates.emplace_back(*entry, index);
    };
    for (const bodies::BoundsTree* tree : {&state.fixed_tree, &state.movable_tree}) tree->search(on_the_way, consider);
    std::ranges::sort(candidates);

    std::optional<ColliderHit> first;
    for (const auto& [entry, index] : candidates) {
        if (first && entry > first->distance) break;
        const std::optional<ShapeHit> hit = cast(ray, state.colliders[index].placed);
        if (hit &&
            (!first || std::pair(hit->distance, ColliderId{index}) < std::pair(first->distance, first->collider)))
            first = ColliderHit{*hit, ColliderId{index}};
    }
    return first;
}

std::uint64_t mixed(std::uint64_t hash, std::uint64_t value) {
    return Random(hash ^ value).bits();
}
} // namespace

std::optional<ColliderHit> Simulation::cast_ray(const Ray& ray, const QueryFilter& filter) const {
    return first_hit(state_, ray, 0, filter, [](const Ray& unit, const PlacedShape& target) {
        const std::optional<ShapeHit> hit = amble::cast_ray(unit, target);
        return hit && !hit->from_inside ? hit : std::nullopt;
    });
}

std::optional<ColliderHit> Simulation::cast_sphere(const Ray& ray, float radius, const QueryFilter& filter) const {
    validate(Sphere{radius});
    return first_hit(state_, ray, radius, filter, [&](const Ray& unit, const PlacedShape& target) {
        return amble::cast_sphere(unit, radius, target);
    });
}

std::vector<ColliderId> Simulation::overlapping(const PlacedShape& shape, const QueryFilter& filter) const {
    validate(shape.shape);
    validate(shape.pose);
    std::vector<ColliderId> found;
    visit_near(bounds_of(shape), filter, [&](ColliderId collider) {
        if (check_collision(shape, placed(collider))) found.push_back(collider);
    });
    std::ranges::sort(found);
    return found;
}

std::vector<ColliderId> Simulation::colliders_of(BodyId body) const {
    std::vector<ColliderId> colliders;
    state_.visit_colliders(checked(body), [&](bodies::Index index) { colliders.push_back(ColliderId{index}); });
    return colliders;
}

std::vector<ContactPoint> Simulation::contact_points() const {
    std::vector<ContactPoint> points;
    for (const bodies::Index active : state_.active) {
        const bodies::Contact& contact = state_.contacts[active];
        for (bodies::Index index = contact.first_patch; index != bodies::none; index = state_.patches[index].next)
            for (const bodies::Patch::Anchor& point : state_.patches[index].points())
                if (point.impulse > 0)
                    points.push_back(
                        {state_.bodies[contact.body[0]].center + DVec3(point.arm), state_.patches[index].normal});
    }
    return points;
}

std::uint64_t Simulation::revision(const DBounds& region, const QueryFilter& filter) const {
    std::uint64_t sum = state_.fixed_revision;
    if (state_.movable.empty() || (state_.movable.size() == 1 && filter.ignored == BodyId{state_.movable[0]}))
        return sum;
    state_.movable_tree.visit(rounded_out(region), [&](bodies::Index index) {
        const bodies::ColliderState& collider = state_.colliders[index];
        if (passes(collider, filter) && collider.bounds.overlaps(region)) sum += mixed(0, collider.revision);
    });
    return sum;
}

std::uint64_t Simulation::hash() const {
    std::uint64_t hash = 0;
    for (const bodies::Index index : state_.movable) {
        const bodies::Body& body = state_.bodies[index];
        const DQuat& turn = body.pose.rotation;
        for (const DVec3& vector :
             {body.pose.position, DVec3(turn.x, turn.y, turn.z), DVec3(body.velocity), DVec3(body.spin)})
            for (int axis = 0; axis < 3; ++axis)
                hash = mixed(hash, std::bit_cast<std::uint64_t>(vector[axis] + 0.0)); // Adding 0 makes -0 into 0.
    }
    return hash;
}
} // namespace amble
