#pragma once
#include <filesystem>
#include <functional>

#include "amble/render/picture_size.hpp"
#include "amble/render/quality.hpp"
#include "amble/world/sandbox.hpp"

namespace amble {
struct AppOptions {
    std::filesystem::path level;  ///< May be empty, if `play` names one or `sandbox.set_up` builds the scene.
    LevelLoader load_level;       ///< Called on a thread of its own.
    SandboxOptions sandbox;       ///< Its `set_up` is called for each reload and recording, on any thread.
    std::filesystem::path play;   ///< A walk to watch, or empty.
    std::filesystem::path record; ///< Where to record play from its start, or from taking over; or empty.
    bool overwrite = false;       ///< Whether `record` may replace a file.
    std::filesystem::path audit;  ///< An audit's folder, whose findings are shown and their walks played; or empty.
    PictureSize size{1280, 720};
    std::optional<Quality> quality; ///< Overrides the user's preference.
    std::string title = "amble";    ///< The window's title, shown after the level's name.
    /// Called each frame for text to show at the top of the window, such as a score.
    std::function<std::string(const Sandbox&)> caption;
};

/// Opens the window and plays until it is closed or the process is asked to stop. Call it on the main thread.
/// Throws an Error if there is no display or the first level cannot be read; later failures are shown in the window.
void run_app(const AppOptions& options);
} // namespace amble
