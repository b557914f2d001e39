#include "amble/render/world_frame.hpp"

#include <unordered_set>

#include "amble/world/components/light.hpp"
#include "amble/world/components/mesh.hpp"
#include "amble/world/components/sky.hpp"
#include "amble/world/components/sprite.hpp"
#include "amble/world/world.hpp"

namespace amble {
namespace {
MeshInstance instance_of(const Mesh& mesh, double blend) {
    const GameObject& object = mesh.object();
    MeshInstance instance{mesh.data(), object.placement(blend)};
    for (const GameObject* link = &object; link != nullptr; link = link->parent()) {
        if (link->moved_in_play()) instance.mobility = Mobility::resting;
    }
    if (instance.mobility == Mobility::resting && object.placement(0) != object.placement()) {
        instance.mobility = Mobility::moving;
    }
    return instance;
}

PlacedSprite placed(const Sprite& sprite, double blend) {
    const Affine placement = sprite.object().placement(blend);
    const DVec2 scale{glm::length(placement.linear[0]), glm::length(placement.linear[1])};
    return {sprite.look.image, placement.offset, sprite.look.size * scale, sprite.look.tint};
}
} // namespace

Frame frame_of(const World& world, const View& view, double blend) {
    Frame frame{.view = view};
    world.each<Mesh>([&](const Mesh& mesh) { frame.meshes.push_back(instance_of(mesh, blend)); });
    world.each<Light>(
        [&](const Light& light) { frame.lights.push_back({light.data, light.object().placement(blend)}); });
    world.each<Sky>([&](const Sky& sky) { frame.environment = sky.environment; });
world.each<Sprite>([&](const Sprite& sprite) { frame.sprites.push_back(placed(sprite, blend)); });
    return frame;
}

std::vector<std::shared_ptr<const MeshData>> meshes_in(const World& world) {
    std::vector<std::shared_ptr<const MeshData>> meshes;
    std::unordered_set<const MeshData*> seen{nullptr};
    world.each<Mesh>([&](const Mesh& mesh) {
        if (seen.insert(mesh.data().get()).second) meshes.push_back(mesh.data());
    });
    return meshes;
}

DBounds drawn_bounds(const World& world) {
    DBounds bounds;
    world.each<Mesh>([&](const Mesh& mesh) { bounds.add(drawn_bounds(mesh)); });
    return bounds;
}

DBounds drawn_bounds(const Mesh& mesh) {
    if (!mesh.data() || mesh.data()->bounds.empty()) return {};
    return mesh.object().placement() * DBounds{mesh.data()->bounds.min, mesh.data()->bounds.max};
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
