#pragma once
#include "amble/app/hud.hpp"
#include "amble/app/input/command_builder.hpp"
#include "amble/app/levels/session.hpp"
#include "amble/app/tick_clock.hpp"
#include "amble/audit/finding.hpp"
#include "amble/render/collision_views.hpp"
#include "amble/render/renderer.hpp"

namespace amble {
/// Measures from one aimed point to another. Each press marks an end, and the third clears it.
struct Tape {
    std::optional<DVec3> from;
    std::optional<DVec3> to;

    void press(const std::optional<DVec3>& aimed) {
        if (to) {
            *this = {};
        } else {
            (from ? to : from) = aimed;
        }
    }
};

/// What is under the crosshair.
struct Aim {
    Handle object;
    DVec3 point;
    DVec3 normal;
};

/// The path of an object that the overlay names in every frame. Finding one visits every object, so it is kept.
class ShownPath {
public:
    [[nodiscard]] const std::string& of(GameObject& object);

private:
    Handle object_;
    std::string path_;
};

/// Everything that the user can set or read in the window, apart from the level. Keys and the overlay both work on it.
struct UiState {
    Preferences preferences;
    CommandBuilder commands;
    TickClock clock;
    Notices notices;
    std::string caption;                    ///< From AppOptions::caption.
    Hud hud;                                ///< From AppOptions::on_frame.
    std::optional<std::size_t> menu_choice; ///< Made in the HUD's menu, and not yet passed to the game.
    bool shows_debug_box = true;
    bool shows_sandbox_tabs = true; ///< The Player and Objects tabs, and the collision views.
    bool accepts_drops = true;
    bool wants_controls_tab = false;

    CollisionViews views;
    bool shows_path = false;
    bool shows_reach = false;
    bool shows_route = false;
    bool shows_grid = false;
    bool third_person = false;
    bool shows_help = false;
    bool shows_panels = false;
    Tape tape;
    std::optional<Aim> aim;
    Handle selected;
    mutable ShownPath aim_path, ground_path, selected_path;
    // Asked for by the overlay's buttons, for the next frame.
    std::optional<SettingValue> wanted_remedy;
    std::optional<Action> wanted_action;
    bool dismisses_hints = false;
    std::string object_search;
    Quality quality = Quality::low;

    std::vector<Finding> findings; ///< Of an audit of this level.
    std::size_t finding = 0;       ///< The one that is shown.
    std::optional<std::size_t> wanted_finding;

    // Averages over the last few frames.
    double frame_seconds = 0;
    double tick_cost_seconds = 0;
    FrameStats stats;

    /// The tape's second end, or the aimed point until that is marked. Nothing if there is no tape to show.
    [[nodiscard]] std::optional<DVec3> tape_end() const;

    /// Pauses or resumes. A playback that has ended starts again.
    void toggle_pause(const Session& session);
    /// Pauses a playback and seeks forward or back by `ticks`. Does nothing in live play.
    void seek_by(const Session& session, Tick ticks);
};
} // namespace amble
