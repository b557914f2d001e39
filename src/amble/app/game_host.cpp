#include "amble/app/game_host.hpp"

#include <utility>

#include "amble/replay/saved_game.hpp"
#include "amble/support/error.hpp"

namespace amble {
GameHost::GameHost(const AppOptions& options, UiState& ui, LevelSwitch& levels)
    : on_frame_(options.on_frame), title_(options.title), ui_(ui), levels_(levels) {}

void GameHost::run_frame(const Devices& devices, double seconds) {
    if (!on_frame_ || levels_.session() == nullptr) return;
    devices_ = devices;
    seconds_ = seconds;
    paused_ = false;
    last_request_ = std::exchange(request_, {});
    ui_.hud.start_frame(std::exchange(ui_.menu_choice, std::nullopt));
    on_frame_(*this);
}

bool GameHost::pressed(std::string_view name) const {
    return ui_.preferences.bindings.named(name).was_pressed(devices_);
}

std::string GameHost::control_for(std::string_view name) const {
    const std::vector<Control>& controls = ui_.preferences.bindings.named(name).controls;
    return controls.empty() ? "unbound" : std::string(name_of(controls.front()));
}

// A game asks for as long as its condition holds, so without this a level that fails would be loaded over and over.
bool GameHost::accept(const std::string& request) {
    request_ = request;
    return !watching() && request != last_request_;
}

void GameHost::change_level(LevelChange change) {
    if (accept("level\n" + change.level.string() + '\n' + change.scene)) levels_.change(std::move(change));
}

void GameHost::load(const std::filesystem::path& saved_game) {
    if (accept("saved game\n" + saved_game.string())) levels_.load_saved(saved_game);
}

bool GameHost::save(const std::filesystem::path& path) {
    try {
        save_game(path, sandbox());
    } catch (const Error& error) {
        ui_.notices.warn(error.what());
        return false;
    }
    ui_.notices.say("saved " + path.filename().string());
    return true;
}
} // namespace amble
