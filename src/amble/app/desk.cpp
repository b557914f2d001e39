#include "amble/app/desk.hpp"

namespace amble {
std::optional<DVec3> Desk::tape_end() const {
    return tape.from && !tape.to && aim ? aim->point : tape.to;
}

void Desk::toggle_pause(const Session& session) {
    Playback* playback = session.playback();
    if (playback != nullptr && playback->tick() == playback->length()) playback->seek(0);
    pilot.forget_presses();
    clock.set_paused(!clock.paused());
}

void Desk::wind(const Session& session, Tick ticks) {
    Playback* playback = session.playback();
    if (playback == nullptr) return;
    clock.set_paused(true);
    playback->seek(playback->tick() + ticks);
    const Command& command = session.sandbox().player().command();
    pilot.look(command.yaw, command.pitch);
}
} // namespace amble
