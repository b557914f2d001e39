#include "amble/physics/coupling/shove.hpp"

#include <algorithm>

#include "amble/geometry/facets/sphere_triangle.hpp"
#include "amble/physics/bodies/facets.hpp"
#include "amble/physics/coupling/solids.hpp"

namespace amble::detail {
namespace {
constexpr double contact_gap = 0.005;       // Metres: a little more than the standoff that bodies keep.
constexpr double fastest_shove = 30;        // Metres a second. A faster body is found only once it touches.
constexpr double slowest_shove = 0.02;      // Metres a second: a body at rest trembles by less.
constexpr double backing_gap = 0.025;       // Metres between two things of which one pushes the other.
constexpr double least_side = 0.5;          // Of a normal's length: its horizontal part, for a push from the side.
constexpr double least_overhang_side = 0.2; // Likewise from above, as when a large ball rolls at a small body.
// Seconds. The solver also stops a body that would arrive within a substep after this tick.
constexpr double look_ahead = 1.3 * tick_seconds;
constexpr int longest_chain = 6; // Of bodies between a machine and a character.

class NearestFacet final : public FacetSink {
public:
    explicit NearestFacet(const UprightCapsule& body) : body_(body) {}

    bool add(const Facet& facet) override {
        const Separation at = sphere_vs_triangle(body_, facet);
        if (!nearest || at.gap < nearest->gap) nearest = at;
        return true;
    }

    std::optional<Separation> nearest;

private:
    UprightCapsule body_;
};

// The speed along `along` of the machine that pushes this collider that way, directly or through other bodies.
double driving_speed(const Simulation& simulation, ColliderId collider, const DVec3& along, const DVec3& frame,
                     int links) {
    PlacedShape behind = simulation.placed(collider);
    behind.pose.position -= along * backing_gap;
    const ColliderDefinition& own = simulation.definition(collider);
    double speed = 0;
    simulation.visit_near(
        bounds_of(behind), {own.collides_with, false, simulation.body_of(collider), own.layers}, [&](ColliderId id) {
            if (motion_of(simulation, id) == Motion::fixed || is_character(simulation, id)) return;
            const std::optional<Collision> backing = check_collision(behind, simulation.placed(id));
            if (!backing || dot(backing->normal, along) < least_side) return;
            if (!is_loose(simulation, id))
                speed = std::max(
                    speed, dot(simulation.velocity_at(simulation.body_of(id), backing->points.front()) - frame, along));
            else if (links > 1)
                speed = std::max(speed, driving_speed(simulation, id, along, frame, links - 1));
        });
    return speed;
}

// At the height of the centre of mass, so that a crate slides and does not topple.
DVec3 level_with_center(const Simulation& simulation, BodyId body, const DVec3& point) {
    return horizontal(point) + upward(simulation.center_of_mass(body).y);
}
} // namespace

void push_bodies(Simulation& simulation, const Mover& mover, std::optional<BodyId> ground, const DVec3& wish,
                 double force) {
    const auto body_at = [&](const MoverContact& contact) {
        return simulation.body_of(ColliderId{contact.facet.collider});
    };
    const std::span<const MoverContact> contacts = mover.contacts();
    for (std::size_t i = 0; i < contacts.size(); ++i) {
        const BodyId body = body_at(contacts[i]);
        if (body == ground || simulation.definition(body).motion != Motion::dynamic) continue;
        const auto is_same = [&](const MoverContact& earlier) { return body_at(earlier) == body; };
        if (std::ranges::any_of(contacts.first(i), is_same)) continue;

        const DVec3 point = level_with_center(simulation, body, contacts[i].point);
        const DVec3 along = unit_or_zero(-horizontal(contacts[i].normal));
        const double shortfall = dot(wish, along) - std::max(dot(simulation.velocity_at(body, point), along), 0.0);
        if (shortfall > 0)
            simulation.apply_force(body, along * std::min(force, simulation.mass(body) * shortfall / tick_seconds),
                                   point);
    }
}

Shove take_shoves(Simulation& simulation, const Mover& mover, std::optional<BodyId> ground, const QueryFilter& filter,
                  double mass, const DVec3& velocity) {
    const UprightCapsule capsule = mover.body();
    const Region around{{capsule.base, capsule.base + upward(capsule.shaft)},
                        capsule.radius + fastest_shove * tick_seconds};
    std::vector<ColliderId> near;
    simulation.visit_near(around.box.grown(around.reach), filter, [&](ColliderId id) {
        if (is_loose(simulation, id) && simulation.is_awake(simulation.body_of(id))) near.push_back(id);
    });
    std::ranges::sort(near);

    Shove shove;
    for (const ColliderId id : near) {
        const BodyId body = simulation.body_of(id);
        if (body == ground) continue;
        NearestFacet finder(capsule);
        gather_shape(simulation.placed(id).shape, simulation.placed(id).pose, id, around, finder);
        if (!finder.nearest) continue;
        const Separation& at = *finder.nearest;
        if (length(horizontal(at.normal)) < (at.normal.y < 0 ? least_overhang_side : least_side)) continue;
        const DVec3 along = normalize(horizontal(at.normal));
        const DVec3 body_velocity = simulation.velocity_at(body, at.point);
        const double closing = dot(body_velocity - velocity - shove.gained, at.normal) / dot(along, at.normal);
        if (closing < slowest_shove || at.gap > closing * look_ahead + contact_gap) continue;

        if (const double driven = driving_speed(simulation, id, along, velocity, longest_chain);
            driven > slowest_shove) {
            shove.driven += along * std::max(driven - dot(shove.driven, along), 0.0);
        } else if (const double other = simulation.mass(body); mass > 0 && other > mass) {
            const DVec3 gain = along * (closing * other / (other + mass));
            simulation.apply_impulse(body, -gain * mass, level_with_center(simulation, body, at.point));
            shove.gained += gain;
            shove.early += along * std::min(std::max(at.gap - contact_gap, 0.0) / tick_seconds, length(gain));
        }
    }
    return shove;
}
} // namespace amble::detail
