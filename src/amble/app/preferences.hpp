#pragma once
#include <filesystem>
#include <optional>

#include "amble/app/input/bindings.hpp"
#include "amble/app/notices.hpp"
#include "amble/render/quality.hpp"

namespace amble {
/// What a user sets once, for every level. Nothing here changes the simulation.
struct Preferences {
    struct SliderRange {
        double least;
        double most;
    };
    static constexpr SliderRange sensitivity_range{0.02, 20};
    static constexpr SliderRange fov_range{20, 140};
    static constexpr SliderRange resolution_range{0.25, 1};

    double mouse_sensitivity = 1; ///< At 1, one mouse count turns the view a tenth of a degree.
    double stick_sensitivity = 1; ///< At 1, a full tilt turns it half way round in a second.
    bool invert = false;          ///< Pushing forward looks down.
    std::optional<double> fov;    ///< Overrides the level's; `--fov` overrides both.
    std::optional<Quality> quality;
    double resolution = 1; ///< The rendering resolution, as a fraction of the window's.
    Bindings bindings;

    bool operator==(const Preferences&) const = default;
};

/// amble/preferences.json in $XDG_CONFIG_HOME, or else in ~/.config. Empty if there is neither.
[[nodiscard]] std::filesystem::path preferences_path();

/// amble/games/TITLE beside it, where a game keeps its own files. Empty if there is no such folder.
[[nodiscard]] std::filesystem::path game_folder(std::string_view title);

/// The defaults if there is no such file. Throws an Error that names the file, the line and the mistake.
[[nodiscard]] Preferences read_preferences(const std::filesystem::path& path, const Bindings& defaults = {});

/// Makes the folder if need be. Of the bindings it writes only those that are not the defaults.
void write_preferences(const std::filesystem::path& path, const Preferences& preferences);

/// The user's own preferences, which are written back when they change. Failures are warnings, and a file with a
/// mistake in it is never overwritten.
class PreferencesFile {
public:
    PreferencesFile(Notices& notices, std::filesystem::path path, const Bindings& defaults);

    [[nodiscard]] const Preferences& saved() const { return saved_; }
    void save(const Preferences& preferences);

private:
    Notices& notices_;
    std::filesystem::path path_;
    Preferences saved_;
};
} // namespace amble
