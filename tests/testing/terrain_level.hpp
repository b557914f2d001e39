#pragma once
#include "amble/world/level/level.hpp"
#include "testing/terrain.hpp"

namespace amble::testing {
/// A Level of one object, named "ground", made with no importer. `path` is what it claims to have come from.
inline std::shared_ptr<const Level> level_of(const Terrain& terrain, const std::filesystem::path& path = "level.obj") {
    auto mesh = std::make_shared<MeshData>();
    Primitive& primitive = mesh->primitives.emplace_back();
    for (const DTriangle& t : terrain.triangles)
        for (const DVec3& corner : {t.a, t.b, t.c}) {
            primitive.indices.push_back(static_cast<std::uint32_t>(primitive.positions.size()));
            primitive.positions.emplace_back(corner);
            mesh->bounds.add(corner);
        }
    auto model = std::make_shared<const Model>(Model{.nodes = {{.name = "ground", .mesh = mesh}}});
    return Level::load(path, {}, [&](const std::filesystem::path&, const ImportOptions&) { return model; });
}
} // namespace amble::testing
