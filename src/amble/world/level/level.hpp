#pragma once
#include <filesystem>
#include <memory>
#include <optional>

#include "amble/model/model.hpp"
#include "amble/model/statistics.hpp"
#include "amble/support/load_error.hpp"
#include "amble/world/settings.hpp"

namespace amble {
class ComponentTypes;
class GameObject;
class World;
namespace planning {
struct Plan;
}

struct LevelOptions {
    std::optional<double> scale; ///< These two beat the level's own.
    std::optional<UpAxis> up;
    bool images = true;                         ///< Off, no image is read: for work that draws nothing.
    decltype(ImportOptions::progress) progress; ///< May be called from other threads, but one at a time.
    const ComponentTypes* components = nullptr; ///< What the level may name; null for the built-in ones. Copied.
};

/// The options that the `scale` and `up` among `settings` ask for.
[[nodiscard]] LevelOptions level_options(std::span<const SettingValue> settings);

/// Where the player begins.
struct Start {
    enum class Reason {
        given,    ///< By the level file, or by the caller.
        marker,   ///< An object named "spawn" or the like.
        camera,   ///< The floor under a model's camera.
        found,    ///< The best floor that a search turned up.
        no_floor, ///< There is nowhere to stand, so it is above the middle of the level.
    };

    DVec3 feet{0};
    float yaw = 0; ///< Degrees, as in a Command.
    Reason reason = Reason::given;
};

/// Something in a level's files that does nothing unless a switch is on, as it is with the defaults of format 2.
struct OptionalFeature {
    Setting setting;
    std::string what; ///< For a warning, such as "3 animations".
};

/// What loading a level found out about its files.
struct LevelNotes {
    std::vector<std::string> warnings;
    std::vector<std::filesystem::path> sources;
    std::size_t images_loaded = 0;
    std::vector<std::string> missing_textures;
    std::vector<OptionalFeature> optional_features;
    std::vector<Setting> overridden;                    ///< `scale` and `up`, if the LevelOptions gave them.
    std::vector<SettingValue> own_units;                ///< What a level file itself has for those two.
    std::vector<std::filesystem::path> other_spellings; ///< Of `sources`, such as "a/../b.glb" for "b.glb".
};

struct ClipSummary {
    std::string name;
    std::filesystem::path file; ///< Its model.
    double seconds = 0;
    bool loops = false;
};

/// A sign that a level was read with the wrong scale or up axis, and the value that would mend it.
struct LevelHint {
    std::string text;
    SettingValue remedy;
};

/// What a level holds. Meshes that are hidden or only collide are counted with the rest.
struct LevelSummary {
    Statistics surfaces;
    std::size_t objects = 0;
    std::size_t meshes = 0; ///< Distinct ones, as are the materials.
    std::size_t materials = 0;
    std::size_t lights = 0;
    std::vector<std::string> advice; ///< The texts of `hints`, and of any cut-out cards that block the way.
    std::vector<ClipSummary> clips;  ///< Of each model, once.
    std::vector<LevelHint> hints;
};

/// A level as it was loaded. It never changes, so it can fill any number of Worlds, on any threads.
class Level {
    struct LoadToken {};

public:
    /// Only load() makes one.
    explicit Level(LoadToken) {}

    /// Reads a mesh file or a level file. Throws a LoadError that names the file and the cause.
    [[nodiscard]] static std::shared_ptr<const Level> load(const std::filesystem::path& path,
                                                           const LevelOptions& options, const ModelLoader& loader);

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    /// Those that its level file's `version` chooses. A bare model has no version.
    [[nodiscard]] std::optional<Defaults> defaults() const;
    /// What the level sets, and the scale and up axis that it was loaded with. Later values beat earlier ones.
    [[nodiscard]] std::span<const SettingValue> given_settings() const;
    /// Its defaults, or else those of format 1, with given_settings() applied.
    [[nodiscard]] const Settings& settings() const { return settings_; }
    [[nodiscard]] const std::vector<std::string>& warnings() const { return notes_.warnings; }
    /// Every file that it was read from, and every one that was looked for but not found.
    [[nodiscard]] const std::vector<std::filesystem::path>& sources() const { return notes_.sources; }
    [[nodiscard]] const LevelNotes& notes() const { return notes_; }
    /// Visits every triangle.
    [[nodiscard]] LevelSummary summary() const;

    /// Creates the level's objects, always in the same order. It does not create the player.
    /// The switches `animations` and `gltf-physics` are read from the World's options. Throws an Error with the file
    /// and line if a component refuses its values, or if a switch is on and what it turns on could not be read.
    void populate(World& world) const;

    /// Creates the meshes of the player's `model`, with its Animation, and returns the object that holds them; null if
    /// the level names none. It is only to be drawn, so give it a World of its own.
    GameObject* add_avatar(World& world) const;

    /// The level's own start, or else a good one for that body in `world`, which it has populated.
    [[nodiscard]] Start start(const World& world, const MoverSettings& body) const;

private:
    std::filesystem::path path_;
    Settings settings_;
    LevelNotes notes_;
    std::shared_ptr<const planning::Plan> plan_;
};

/// How the window and the walk runner get Levels. It throws an Error that names the file.
using LevelLoader = std::function<std::shared_ptr<const Level>(const std::filesystem::path&, const LevelOptions&)>;

/// Level::load() with those models, as in `level_loader(import_model)`. `components`, if given, must outlive it.
[[nodiscard]] LevelLoader level_loader(ModelLoader models, const ComponentTypes* components = nullptr);
} // namespace amble
