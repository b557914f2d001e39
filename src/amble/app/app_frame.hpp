#pragma once
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "amble/app/hud.hpp"
#include "amble/world/sandbox.hpp"

namespace amble {
/// Where AppFrame::change_level() goes.
struct LevelChange {
    std::filesystem::path level; ///< Empty if `set_up` builds the whole scene.
    std::string scene;           ///< See SandboxOptions::scene. If it is empty, that of the AppOptions is used.
    std::optional<DVec3> spawn;  ///< Beats the level's start.
    /// Called on the main thread before the new level's first tick, to copy what the player keeps, such as a score.
    std::function<void(const Sandbox& from, Sandbox& to)> carry;
};

/// What a game can see and do in one frame of the window; see AppOptions::on_frame. Nothing here is recorded, so leave
/// changes to the World to components, and reach those through press().
class AppFrame {
public:
    /// It is replaced by a change of level, a load and the start of a recording, so keep nothing of it between frames.
    [[nodiscard]] virtual const Sandbox& sandbox() const = 0;
    [[nodiscard]] virtual Hud& hud() = 0;
    /// Real time since the last frame.
    [[nodiscard]] virtual double seconds() const = 0;

    /// Whether an action or a built-in key was pressed in this frame, even in a menu or a pause. An axis has two names,
    /// `NAME-` and `NAME+`. Throws an Error if nothing has that name.
    [[nodiscard]] virtual bool pressed(std::string_view name) const = 0;
    /// The first control that is now bound to that name, such as "q", for a hint; or "unbound".
    [[nodiscard]] virtual std::string control_for(std::string_view name) const = 0;
    /// Puts one of the game's actions in the next tick's Command, which is how a menu's choice gets recorded.
    virtual void press(std::string_view action) = 0;
    /// Runs no tick before the next call of `on_frame`. Call it every frame to stay paused.
    virtual void pause() = 0;
    /// Opens the panel in which the user rebinds keys.
    virtual void show_controls() = 0;

    /// These two load on another thread, while play is paused, and then end any recording. If the load fails, the error
    /// is shown and play goes on. Asking in consecutive frames counts as once. They do nothing while watching().
    virtual void change_level(LevelChange change) = 0;
    virtual void load(const std::filesystem::path& saved_game) = 0;
    /// Calls save_game(). A failure is shown in the window, and returns false.
    virtual bool save(const std::filesystem::path& path) = 0;
    /// Makes run_app() return after this frame.
    virtual void quit() = 0;

    /// Whether a walk is being played back.
    [[nodiscard]] virtual bool watching() const = 0;
    /// A folder for this game's saved games, named after its title, among the user's settings. It may not exist yet.
    [[nodiscard]] virtual std::filesystem::path user_folder() const = 0;

protected:
    ~AppFrame() = default;
};
} // namespace amble
