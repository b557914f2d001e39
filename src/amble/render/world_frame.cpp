#include "amble/render/world_frame.hpp"

#include <unordered_set>

#include "amble/geometry/angles.hpp"
#include "amble/world/components/character.hpp"
#include "amble/world/components/collider.hpp"
#include "amble/world/components/detail/mesh_index.hpp"
#include "amble/world/components/light.hpp"
#include "amble/world/components/mesh.hpp"
#include "amble/world/components/rigidbody.hpp"
#include "amble/world/components/sky.hpp"
#include "amble/world/components/sprite.hpp"
#include "amble/world/world.hpp"

namespace amble {
namespace {
MeshInstance instance_of(const Mesh& mesh, double blend) {
    const GameObject& object = mesh.object();
    MeshInstance instance{mesh.posed(blend), object.placement(blend)};
    if (can_move(object)) instance.mobility = Mobility::resting;
    if (instance.mobility == Mobility::resting && object.placement(0) != object.placement()) {
        instance.mobility = Mobility::moving;
    }
    if (mesh.deforms() && instance.mobility != Mobility::moving)
        instance.mobility = mesh.pose(0) == mesh.pose() ? Mobility::resting : Mobility::moving;
    return instance;
}

std::shared_ptr<const std::vector<MeshInstance>> still_meshes(detail::MeshIndex& index) {
    std::shared_ptr<const void>& cache = index.still_cache();
    if (!cache) {
        auto meshes = std::make_shared<std::vector<MeshInstance>>();
        for (const Mesh* mesh : index.still()) meshes->push_back(instance_of(*mesh, 1));
        cache = std::move(meshes);
    }
    return std::static_pointer_cast<const std::vector<MeshInstance>>(cache);
}

PlacedSprite placed(const Sprite& sprite, double blend) {
    const Affine placement = sprite.object().placement(blend);
    const DVec2 scale{glm::length(placement.linear[0]), glm::length(placement.linear[1])};
    return {sprite.look.image, placement.offset, sprite.look.size * scale, sprite.look.tint};
}
} // namespace

Frame frame_of(const World& world, const View& view, double blend) {
    detail::MeshIndex& index = detail::MeshIndex::of(world);
    Frame frame{.view = view, .still = still_meshes(index)};
    frame.find_meshes = [&world, blend](const Frustum& region, std::vector<MeshInstance>& found) {
        for (const Mesh* mesh : detail::MeshIndex::of(world).restless(region))
            found.push_back(instance_of(*mesh, blend));
    };
    for (const Component* component : index.other_visuals()) {
        if (const auto* light = dynamic_cast<const Light*>(component))
            frame.lights.push_back({light->data, light->object().placement(blend)});
        else if (const auto* sky = dynamic_cast<const Sky*>(component))
            frame.environment = sky->environment;
        else if (const auto* sprite = dynamic_cast<const Sprite*>(component))
            frame.sprites.push_back(placed(*sprite, blend));
    }
    return frame;
}

bool can_move(const GameObject& object) {
    for (const GameObject* link = &object; link->parent() != nullptr; link = link->parent()) {
        if (link->moved_in_play() || link->get<Rigidbody>() != nullptr) return true;
    }
    return false;
}

float shelter_of(const World& world, const View& view) {
    constexpr float in_the_open = 0.72f;
    constexpr float under_a_roof = 1.1f;
    constexpr int rays = 12;
    constexpr double highest_roof = 60; // Metres.
    if (view.plan) return in_the_open;
    float blocked = 0;
    for (int i = 0; i < rays; ++i) {
        const DVec3 direction = look_direction(360.0 * i / rays + 10, i % 3 == 0 ? 70 : 40);
        if (world.cast_ray({view.eye, direction, highest_roof}, {.layers = ~character_layer})) ++blocked;
    }
    return std::lerp(in_the_open, under_a_roof, blocked / rays);
}

std::vector<std::shared_ptr<const MeshData>> meshes_in(const World& world) {
    std::vector<std::shared_ptr<const MeshData>> meshes;
    std::unordered_set<const MeshData*> seen{nullptr};
    world.each<Mesh>([&](const Mesh& mesh) {
        if (seen.insert(mesh.data().get()).second) meshes.push_back(mesh.data());
    });
    return meshes;
}

DBounds drawn_bounds(const Mesh& mesh) {
    if (!mesh.data() || mesh.data()->bounds.empty()) return {};
    const Bounds bounds = mesh.posed()->bounds;
    return mesh.object().placement() * DBounds{bounds.min, bounds.max};
}

DBounds drawn_bounds(const GameObject& object) {
    DBounds bounds;
    for (const auto& component : object.components())
        if (const auto* mesh = dynamic_cast<const Mesh*>(component.get()); mesh != nullptr && mesh->enabled())
            bounds.add(drawn_bounds(*mesh));
    for (const auto& child : object.children()) bounds.add(drawn_bounds(*child));
    return bounds;
}

DBounds plan_bounds(const World& world) {
    DBounds drawn;
    world.each<Mesh>([&](const Mesh& mesh) { drawn.add(drawn_bounds(mesh)); });
    DBounds solid;
    world.each<Collider>([&](const Collider& collider) {
        // What can fall may have left the level.
        const GameObject& body = collider.body_object();
        const Rigidbody* rigidbody = body.get<Rigidbody>();
        const bool is_dynamic = rigidbody != nullptr && rigidbody->definition().motion == Motion::dynamic;
        if (collider.is_trigger() || is_dynamic || body.get<Character>() != nullptr) return;
        solid.add(bounds_of(collider.placed()));
    });
    if (drawn.empty()) return solid.empty() ? DBounds{DVec3(0), DVec3(0)} : solid;
    solid.min.y = drawn.min.y;
    solid.max.y = drawn.max.y;
    if (!solid.overlaps(drawn)) return drawn;
    return {glm::max(solid.min, drawn.min), glm::min(solid.max, drawn.max)};
}

bool is_blockout(const World& world) {
    constexpr std::size_t most_materials = 6; // Floor, wall, ramp, cover, and a colour for each team.
    std::unordered_set<const Material*> materials;
    for (const auto& mesh : meshes_in(world)) {
        for (const Primitive& primitive : mesh->primitives) {
            if (primitive.material && primitive.material->base_color_map.image) return false;
            materials.insert(primitive.material.get());
        }
    }
    return materials.size() <= most_materials;
}
} // namespace amble
