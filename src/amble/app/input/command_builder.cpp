#include "amble/app/input/command_builder.hpp"

#include <algorithm>

#include "amble/geometry/angles.hpp"

namespace amble {
namespace {
constexpr double degrees_a_count = 0.1;
constexpr double stick_degrees_a_second = 180;

/// Few digits keep a recording small. Adding zero turns -0 into 0.
float to_thousandths(double value) {
    return static_cast<float>(std::round(value * 1000) / 1000 + 0.0);
}
} // namespace

void CommandBuilder::read(const Devices& devices, const Preferences& preferences, double seconds) {
    // Squaring the tilt leaves most of the stick's travel for fine aim.
    const DVec2 tilt = devices.right_stick * glm::length(devices.right_stick);
    const DVec2 turn = DVec2{1, -1} * devices.mouse_motion * (degrees_a_count * preferences.mouse_sensitivity) +
                       tilt * (stick_degrees_a_second * preferences.stick_sensitivity * seconds);
    look(yaw_ - turn.x, pitch_ + (preferences.invert ? -turn.y : turn.y));

    stick_ = devices.left_stick;
    for (const Binding& binding : preferences.bindings.all()) {
        const Key* key = std::get_if<Key>(&binding.target);
        if (key == nullptr) continue;
        held_.set(*key, binding.is_down(devices));
        if (binding.was_pressed(devices)) tapped_.set(*key);
    }
    held_ = held_.held();
    read_named(devices, preferences.bindings);
}

void CommandBuilder::read_named(const Devices& devices, const Bindings& bindings) {
    named_held_ = {};
    for (const Binding& binding : bindings.all()) {
        const NamedTarget* target = std::get_if<NamedTarget>(&binding.target);
        if (target == nullptr) continue;
        // An axis is tapped by the wheel, or by a key that is already up again. A stick that passes half way is no tap.
        const bool tapped = binding.was_pressed(devices) && (target->direction == 0 || !binding.is_down(devices));
        if (tapped && std::ranges::count(named_tapped_, *target) == 0) named_tapped_.push_back(*target);
        if (target->direction == 0) {
            inputs_.set_action(named_held_, target->name, binding.is_down(devices));
        } else {
            const double sum = inputs_.axis(named_held_, target->name) + target->direction * binding.amount(devices);
            inputs_.set_axis(named_held_, target->name, to_thousandths(sum));
        }
    }
    named_held_.clear_presses();
}

void CommandBuilder::press(std::string_view action) {
    static_cast<void>(inputs_.action({}, action)); // Throws if there is no such action.
    const NamedTarget target{std::string(action)};
    if (std::ranges::count(named_tapped_, target) == 0) named_tapped_.push_back(target);
}

void CommandBuilder::forget_presses() {
    tapped_ = {};
    named_tapped_.clear();
}

Command CommandBuilder::next() {
    Command command{.keys = held_,
                    .yaw = to_thousandths(yaw_),
                    .pitch = to_thousandths(pitch_),
                    .stick_forward = to_thousandths(stick_.y),
                    .stick_right = to_thousandths(stick_.x),
                    .named = named_held_};
    for (std::size_t i = 0; i < key_names().size(); ++i) {
        if (tapped_.has(static_cast<Key>(i))) command.keys.set(static_cast<Key>(i));
    }
    for (const NamedTarget& target : named_tapped_) {
        if (target.direction == 0)
            inputs_.set_action(command.named, target.name);
        else
            inputs_.set_axis(command.named, target.name, static_cast<float>(target.direction));
    }
    forget_presses();
    if (!changes_.empty()) {
        command.change = changes_.front();
        changes_.erase(changes_.begin());
    }
    return command;
}

void CommandBuilder::look(double yaw, double pitch) {
    yaw_ = wrap_degrees(yaw);
    pitch_ = std::clamp(pitch, -90.0, 90.0);
}

void CommandBuilder::change(const SettingValue& setting) {
    std::erase_if(changes_, [&](const SettingValue& earlier) { return earlier.setting == setting.setting; });
    changes_.push_back(setting);
}
} // namespace amble
