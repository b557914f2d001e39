#include "amble/world/level/level.hpp"

#include "amble/model/placement.hpp"
#include "amble/world/components/collider.hpp"
#include "amble/world/components/light.hpp"
#include "amble/world/components/mesh.hpp"
#include "amble/world/world.hpp"

namespace amble {
LevelOptions level_options(std::span<const SettingValue> settings) {
    const Settings all = with_settings({}, settings);
    LevelOptions options;
    for (const SettingValue& given : settings) {
        if (given.setting == Setting::scale) options.scale = all.scale;
        if (given.setting == Setting::up) options.up = all.up;
    }
    return options;
}

std::shared_ptr<const Level> Level::load(const std::filesystem::path& path, const LevelOptions& options,
                                         const ModelLoader& loader) {
    auto level = std::make_shared<Level>();
    level->path_ = path;
    level->settings_.scale = options.scale.value_or(1);
    level->settings_.up = options.up.value_or(UpAxis::y);
    level->model_ = loader(path, {level->settings_.scale, level->settings_.up, options.images, options.progress});

    const std::vector<Affine> placements = node_placements(*level->model_);
    for (std::size_t i = 0; i < placements.size(); ++i) {
        const MeshData* mesh = level->model_->nodes[i].mesh.get();
        std::vector<DTriangle> triangles;
        for (const Primitive& part : mesh != nullptr ? std::span(mesh->primitives) : std::span<const Primitive>()) {
            const auto corner = [&](std::size_t k) { return placements[i] * DVec3(part.positions[part.indices[k]]); };
            for (std::size_t k = 0; k < part.indices.size(); k += 3)
                triangles.push_back({corner(k), corner(k + 1), corner(k + 2)});
        }
        level->solids_.push_back(triangles.empty() ? nullptr : std::make_shared<CollisionMesh>(triangles));
    }
    return level;
}

void Level::populate(World& world) const {
    GameObject& top = world.create(path_.stem().string(), {.position = model_->origin});
    std::vector<GameObject*> objects;
    for (const Node& node : model_->nodes) {
        GameObject& object = (node.parent < 0 ? top : *objects[node.parent]).create(node.name, node.transform);
        if (node.mesh) object.add<Mesh>(node.mesh);
        if (node.light) object.add<Light>(*node.light);
        if (const auto& solid = solids_[objects.size()]) world.create(node.name).add<Collider>(solid);
        objects.push_back(&object);
    }
}

Start Level::start(const World& /*world*/, const MoverSettings& /*body*/) const {
    DBounds all;
    for (const auto& solid : solids_)
        if (solid) all.add(solid->bounds());
    return {{all.center().x, all.max.y, all.center().z}};
}
} // namespace amble
