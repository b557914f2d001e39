#pragma once
#include <filesystem>
#include <memory>
#include <optional>

#include "amble/model/model.hpp"
#include "amble/world/settings.hpp"

namespace amble {
class CollisionMesh;
class World;

struct LevelOptions {
    std::optional<double> scale; ///< These two beat the level's own.
    std::optional<UpAxis> up;
    bool images = true; ///< Off, no image is read: for work that draws nothing.
    decltype(ImportOptions::progress) progress;
};

/// The options that the `scale` and `up` among `settings` ask for.
[[nodiscard]] LevelOptions level_options(std::span<const SettingValue> settings);

/// Where the player begins.
struct Start {
    DVec3 feet{0};
    float yaw = 0;
};

/// A level as it was loaded. It never changes, so it can fill any number of Worlds, on any threads.
class Level {
public:
    /// Reads a mesh file or a level file. Throws an Error that names the file and the cause.
    [[nodiscard]] static std::shared_ptr<const Level> load(const std::filesystem::path& path,
                                                           const LevelOptions& options, const ModelLoader& loader);

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    /// The defaults, with what the level sets, and the scale and up axis that it was loaded with.
    [[nodiscard]] const Settings& settings() const { return settings_; }
    [[nodiscard]] const std::vector<std::string>& warnings() const { return model_->warnings; }
    /// Every file that it was read from.
    [[nodiscard]] const std::vector<std::filesystem::path>& sources() const { return model_->sources; }

    /// Creates the level's objects, always in the same order. It does not create the player.
    void populate(World& world) const;

    /// The level's own start, or else a good one for that body in `world`, which it has populated.
    [[nodiscard]] Start start(const World& world, const MoverSettings& body) const;

private:
    std::filesystem::path path_;
    Settings settings_;
    std::shared_ptr<const Model> model_;
    std::vector<std::shared_ptr<const CollisionMesh>> solids_;
};
} // namespace amble
