#pragma once
#include <map>

#include "amble/model/shape_mesh.hpp"
#include "amble/world/level/component_types.hpp"
#include "amble/world/sandbox.hpp"
#include "testing/expect.hpp"
#include "testing/scratch_folder.hpp"

namespace amble::testing {
/// A node that draws a box from `low` to `high`.
inline Node block(std::string name, const DVec3& low, const DVec3& high) {
    return {.name = std::move(name),
            .transform = {.position = (low + high) / 2.0},
            .mesh = shape_mesh(Box{(high - low) / 2.0})};
}

inline Node ground() {
    return block("ground", {-20, -1, -20}, {20, 0, 20});
}

/// Loads level files from a scratch folder. Their models are made in code, as the simulation has no importers.
class Levels : public ::testing::Test {
protected:
    void add_model(const std::string& name, std::vector<Node> nodes) {
        models[name] = {.nodes = std::move(nodes), .sources = {folder.write(name, "")}};
    }

    std::shared_ptr<const Level> load(const std::string& name, const LevelOptions& options = {}) {
        return Level::load(folder / name, options, [&](const std::filesystem::path& path, const ImportOptions& wanted) {
            imports.push_back(wanted);
            const auto model = models.find(path.filename().string());
            if (model == models.end()) throw Error(path, "is no model");
            return std::make_shared<const Model>(model->second);
        });
    }

    std::shared_ptr<const Level> load_text(std::string_view text, const LevelOptions& options = {}) {
        folder.write("a.level.json", text);
        return load("a.level.json", options);
    }

    std::shared_ptr<const Level> load_nodes(std::vector<Node> nodes) {
        add_model("a.glb", std::move(nodes));
        return load("a.glb");
    }

    ScratchFolder folder;
    std::map<std::string, Model> models;
    std::vector<ImportOptions> imports;
};

/// The height at which the player comes to rest when dropped at that place.
inline double landing_height(const std::shared_ptr<const Level>& level, double x, double z) {
    Sandbox sandbox(level, {.spawn = DVec3(x, 8, z)});
    for (int tick = 0; tick < 100; ++tick) sandbox.step({});
    return sandbox.player().mover().feet().y;
}

inline Start start_of(const Level& level, const MoverSettings& body = {}) {
    World world;
    level.populate(world);
    return level.start(world, body);
}
} // namespace amble::testing
