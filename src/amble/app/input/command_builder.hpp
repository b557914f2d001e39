#pragma once
#include <vector>

#include "amble/app/preferences.hpp"

namespace amble {
/// Turns what the devices did in each frame into one Command a tick, however frames and ticks fall.
class CommandBuilder {
public:
    /// Takes in a frame that lasted `seconds`. The look changes at once.
    void read(const Devices& devices, const Preferences& preferences, double seconds);

    /// A press, and a held key that was only tapped, is in exactly one Command.
    [[nodiscard]] Command next();

    /// Drops presses that no tick has taken, so that they do not go off after a pause.
    void forget_presses() { tapped_ = {}; }

    void look(double yaw, double pitch);
    [[nodiscard]] double yaw() const { return yaw_; }
    [[nodiscard]] double pitch() const { return pitch_; }

    /// Sends the setting with a coming Command, one a tick.
    void change(const SettingValue& setting);
    /// Those not yet sent.
    [[nodiscard]] std::span<const SettingValue> changes() const { return changes_; }

private:
    double yaw_ = 0;
    double pitch_ = 0;
    Keys held_;
    Keys tapped_;
    DVec2 stick_{0};
    std::vector<SettingValue> changes_;
};
} // namespace amble
