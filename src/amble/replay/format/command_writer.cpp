#include "amble/replay/format/command_writer.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

namespace amble {
void CommandWriter::add(const Command& command) {
    const Command last = held_.value_or(Command{});
    const bool turned = !held_ || command.yaw != last.yaw || command.pitch != last.pitch;
    const bool steered = command.stick_forward != last.stick_forward || command.stick_right != last.stick_right;
    NamedInputState kept = last.named;
    kept.clear_presses();
    if (ticks_ == 0 || turned || steered || command.change || command.keys != last.keys.held() ||
        command.named != kept) {
        end_hold();
        held_ = command;
    }
    ++ticks_;
    // Values out of range are written as the Character takes them.
    if (turned) {
        const float pitch = std::clamp(command.pitch, -90.0f, 90.0f);
        text_ += pitch == 0 ? fmt::format("look {}\n", command.yaw) : fmt::format("look {} {}\n", command.yaw, pitch);
    }
    if (steered)
        text_ += fmt::format("stick {} {}\n", std::clamp(command.stick_forward, -1.0f, 1.0f),
                             std::clamp(command.stick_right, -1.0f, 1.0f));
    for (const NamedAxis& axis : inputs_.axes)
        if (const float value = inputs_.axis(command.named, axis.name); value != inputs_.axis(last.named, axis.name))
            text_ += fmt::format("axis {} {}\n", axis.name, value);
    if (command.change)
        text_ += fmt::format("change {} {}\n", setting_names()[static_cast<std::size_t>(command.change->setting)],
                             setting_text(*command.change));
}

void CommandWriter::follow_view(const Character& player) {
    if (!held_ || !player.settings().turn_view) return;
    held_->yaw = player.command().yaw;
    held_->pitch = player.command().pitch;
}

void CommandWriter::end_hold() {
    if (ticks_ == 0) return;
    // Hundredths of a second are enough to round back to the same number of ticks.
    text_ += fmt::format("hold {}", std::round(static_cast<double>(ticks_) * 100 / ticks_per_second) / 100);
    for (std::size_t i = 0; i < key_names().size(); ++i)
        if (held_->keys.has(static_cast<Key>(i))) text_.append(" ").append(key_names()[i]);
    for (const NamedAction& action : inputs_.actions)
        if (inputs_.action(held_->named, action.name)) text_.append(" ").append(action.name);
    text_ += '\n';
    ticks_ = 0;
}

std::string CommandWriter::take_text() {
    end_hold();
    return std::exchange(text_, {});
}
} // namespace amble
