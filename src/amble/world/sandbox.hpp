#pragma once
#include "amble/world/components/camera.hpp"
#include "amble/world/components/character.hpp"
#include "amble/world/components/input.hpp"
#include "amble/world/level/level.hpp"
#include "amble/world/world.hpp"

namespace amble {
class Sandbox;

namespace detail {
/// An object as it was before play. Saved state is relative to these.
struct InitialObject {
    ObjectId id;
    std::string name;
    Transform transform;
    bool active;
    bool is_top_level;
};

struct InitialObjects {
    InitialObjects() = default;
    explicit InitialObjects(const World& fresh);

    std::vector<InitialObject> objects; ///< Parents first.
    ObjectId made = 0;                  ///< World::objects_made().
};
} // namespace detail

struct SandboxOptions {
    std::vector<SettingValue> settings; ///< They beat the level's.
    std::optional<DVec3> spawn;         ///< Beats the level's start.
    Kernel kernel = Kernel::fastest;
    /// Called last, to add a game's own objects and components. With no level, it builds the whole scene.
    std::function<void(Sandbox&)> set_up;
    Defaults defaults = Defaults::format_1;       ///< A level file of version 2 has the new ones, whatever this says.
    Defaults model_defaults = Defaults::format_1; ///< Likewise, but only for a bare model outside a walk.
    NamedInputs inputs;                           ///< The game's own actions and axes.
    /// For `set_up` to read, in a game that builds several scenes in code. Walks and saved games name theirs, and that
    /// beats this one.
    std::string scene;
};

/// The settings that a Sandbox would start with: its defaults, then the level's, then those of `options`.
/// `level` may be null. Throws an Error if one is out of range.
[[nodiscard]] Settings starting_settings(const Level* level, const SandboxOptions& options);

/// A World with a level and a player in it. The window, replay and the audit all play through one of these.
class Sandbox {
public:
    /// `level` may be null. Throws an Error if a setting is out of range or there is no room for the player.
    explicit Sandbox(std::shared_ptr<const Level> level, const SandboxOptions& options = {});

    /// Runs one tick with that Command as the player's. Throws an Error if it changes a setting to a value out of
    /// range.
    void step(const Command& command) {
        input_->command = command;
        world_.state_.named = command.named;
        if (command.change && command.change->setting == Setting::gravity) world_.set_gravity(command.change->value);
        world_.step();
    }

    [[nodiscard]] World& world() { return world_; }
    [[nodiscard]] const World& world() const { return world_; }
    /// Its object is named "player", and also has a ManualInput, the camera() and Hands.
    [[nodiscard]] Character& player() const { return *player_; }
    [[nodiscard]] Camera& camera() const { return *camera_; }
    [[nodiscard]] const std::shared_ptr<const Level>& level() const { return level_; }
    /// Where the player began, and why there.
    [[nodiscard]] const Start& start() const { return start_; }
    /// If the old defaults leave something in the level idle, a warning that says how to turn it on.
    [[nodiscard]] std::optional<std::string> idle_warning() const;
    /// What it was made with.
    [[nodiscard]] const SandboxOptions& options() const { return options_; }
    /// For amble's own use.
    [[nodiscard]] const detail::InitialObjects& initial_objects() const { return initial_objects_; }

private:
    std::shared_ptr<const Level> level_;
    SandboxOptions options_;
    World world_;
    Start start_;
    detail::InitialObjects initial_objects_;
    // Shared, since a game may destroy the player or take a part off it.
    std::shared_ptr<GameObject> player_object_;
    std::shared_ptr<ManualInput> input_;
    std::shared_ptr<Character> player_;
    std::shared_ptr<Camera> camera_;
};
} // namespace amble
