#pragma once
#include <utility>
#include <vector>

#include "amble/app/preferences.hpp"

namespace amble {
/// Turns each frame's input into one Command per tick, whatever the frame rate.
class CommandBuilder {
public:
    CommandBuilder() = default;
    explicit CommandBuilder(NamedInputs inputs) : inputs_(std::move(inputs)) {}

    /// Reads the input of a frame that lasted `seconds`. Yaw and pitch change at once.
    void read(const Devices& devices, const Preferences& preferences, double seconds);

    /// The next tick's Command. Each press, even a tap between two ticks, appears in exactly one Command.
    [[nodiscard]] Command next();

    /// Drops presses that no tick has taken, so that they do not take effect after a pause.
    void forget_presses();
    /// Puts one of the game's actions in the next Command. Throws an Error if it has none of that name.
    void press(std::string_view action);

    void look(double yaw, double pitch);
    [[nodiscard]] double yaw() const { return yaw_; }
    [[nodiscard]] double pitch() const { return pitch_; }

    /// Queues a change of setting. Each Command carries at most one.
    void change(const SettingValue& setting);
    /// The changes that are still queued.
    [[nodiscard]] std::span<const SettingValue> changes() const { return changes_; }

private:
    void read_named(const Devices& devices, const Bindings& bindings);

    double yaw_ = 0;
    double pitch_ = 0;
    Keys held_;
    Keys tapped_;
    DVec2 stick_{0};
    NamedInputs inputs_;
    NamedInputState named_held_;
    std::vector<NamedTarget> named_tapped_;
    std::vector<SettingValue> changes_;
};
} // namespace amble
