#include "amble/world/play/water.hpp"

#include <algorithm>

#include "amble/geometry/shapes/mass.hpp"
#include "amble/world/components/character.hpp"
#include "amble/world/components/collider.hpp"
#include "amble/world/components/rigidbody.hpp"
#include "amble/world/world.hpp"

namespace amble {
namespace {
// The part of a shape's volume that is under water at one place.
struct Displacement {
    DVec3 center;
    double share;
};

// A sphere's cap is exact. Other shapes are taken as the cells of a grid over their box, which is what rights a raft.
std::vector<Displacement> displacements(const PlacedShape& placed, double surface) {
    if (const auto* sphere = std::get_if<Sphere>(&placed.shape)) {
        const double depth = std::clamp((surface - placed.pose.position.y) / sphere->radius + 1, 0.0, 2.0);
        return {{placed.pose.position, depth * depth * (3 - depth) / 4}};
    }
    constexpr int cells = 3;
    const DBounds box = bounds_of({placed.shape, {}});
    const DVec3 cell = box.size() / double{cells};
    const double cell_height = dot(abs(conjugate(placed.pose.rotation) * upward(1)), cell);
    std::vector<Displacement> all;
    for (int i = 0; i < cells * cells * cells; ++i) {
        const glm::ivec3 index{i % cells, i / cells % cells, i / (cells * cells)};
        const DVec3 center = placed.pose * (box.min + cell * (DVec3(index) + 0.5));
        const double under = std::clamp((surface - center.y) / cell_height + 0.5, 0.0, 1.0);
        if (under > 0) all.push_back({center, under / (cells * cells * cells)});
    }
    return all;
}

void buoy(Rigidbody& body, const PlacedShape& placed, double surface, const Water::Definition& water) {
    constexpr double most_slowing = 0.5; // Of its velocity in one tick. More would make a very light body oscillate.
    const double displaced = mass_of(placed, water.density).mass;
    const std::vector<Displacement> parts = displacements(placed, surface);
    double under = 0;
    for (const Displacement& part : parts) under += part.share;
    if (under == 0) return;

    const double drag = std::min(water.drag, most_slowing * body.mass() / (displaced * under * tick_seconds));
    for (const Displacement& part : parts) {
        const DVec3 velocity = body.velocity() + cross(body.spin(), part.center - body.center_of_mass());
        body.apply_force((upward(body.world().options().gravity) - velocity * drag) * (displaced * part.share),
                         part.center);
    }
}
} // namespace

void Water::on_collision_stay(const CollisionEvent& event) {
    if (!event.own->is_trigger() || event.other->is_trigger() || !event.own->enabled() || !event.other->enabled())
        return;
    const double surface = bounds_of(event.own->placed()).max.y;
    const GameObject& other = event.other->body_object();
    if (auto* character = other.get<Character>()) return character->set_water_surface(surface);
    auto* body = other.get<Rigidbody>();
    if (body != nullptr && body->definition().motion == Motion::dynamic && floated_.insert(event.other).second)
        buoy(*body, event.other->placed(), surface, definition_);
}

void Water::on_collision_leave(const CollisionEvent& event) {
    if (auto* character = event.other->body_object().get<Character>(); character != nullptr && event.own->is_trigger())
        character->set_water_surface(std::nullopt);
}
} // namespace amble
