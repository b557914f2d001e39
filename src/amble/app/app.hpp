#pragma once
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "amble/render/picture_size.hpp"
#include "amble/render/quality.hpp"
#include "amble/world/sandbox.hpp"

namespace amble {
class AppFrame;

struct AppOptions {
    std::filesystem::path level;  ///< May be empty, if `play` names one or `sandbox.set_up` builds the scene.
    LevelLoader load_level;       ///< Called on a thread of its own.
    SandboxOptions sandbox;       ///< Its `set_up` is called for each new Sandbox, on any thread.
    std::filesystem::path play;   ///< A walk to watch, or empty.
    std::filesystem::path record; ///< Where to record play from its start, or from taking over; or empty.
    bool overwrite = false;       ///< Whether `record` may replace a file.
    std::filesystem::path audit;  ///< An audit's folder, whose findings are shown and their walks played; or empty.
    PictureSize size{1280, 720};
    std::optional<Quality> quality; ///< Overrides the user's preference.
    std::string title = "amble";    ///< The window's title, shown after the level's name.
    /// Called each frame for text to show at the top of the window, such as a score.
    std::function<std::string(const Sandbox&)> caption;
    /// Called each frame, after its ticks, to draw a HUD, change level, save, load or quit. See app_frame.hpp.
    /// What it throws comes out of run_app().
    std::function<void(AppFrame&)> on_frame;
    /// Off, the window has only the keys that any game needs: moving, `jump`, `sprint`, `crouch`, `use`, `help`,
    /// `panels`, `free-mouse`, `screenshot`, `fullscreen` and `quit`. The panels and dropped files change nothing in
    /// play.
    bool sandbox_keys = true;
    std::vector<std::string> kept_keys; ///< The names of more keys that stay then, such as "grab" or "record".
    bool debug_box = true;              ///< Whether to show the figures at the top left, and the hints for keys.
    std::filesystem::path saved_game;   ///< A file from save_game() to begin with, in place of `level`; or empty.
    std::filesystem::path font; ///< A TrueType or OpenType file for the HUD; or empty, for a built-in one of Latin-1.
};

/// Opens the window and plays until it is closed or the process is asked to stop. Call it on the main thread.
/// Throws an Error if there is no display or the first level cannot be read; later failures are shown in the window.
void run_app(const AppOptions& options);
} // namespace amble
