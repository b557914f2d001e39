#include "amble/app/ui_state.hpp"

#include "amble/world/object_path.hpp"

namespace amble {
const std::string& ShownPath::of(GameObject& object) {
    if (object_.get() != &object) path_ = object_path(object);
    object_ = object;
    return path_;
}

std::optional<DVec3> UiState::tape_end() const {
    return tape.from && !tape.to && aim ? aim->point : tape.to;
}

void UiState::toggle_pause(const Session& session) {
    Playback* playback = session.playback();
    if (playback != nullptr && playback->tick() == playback->length()) playback->seek(0);
    commands.forget_presses();
    clock.set_paused(!clock.paused());
}

void UiState::seek_by(const Session& session, Tick ticks) {
    Playback* playback = session.playback();
    if (playback == nullptr) return;
    clock.set_paused(true);
    playback->seek(playback->tick() + ticks);
    const Command& command = session.sandbox().player().command();
    commands.look(command.yaw, command.pitch);
}
} // namespace amble
