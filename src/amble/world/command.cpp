#include "amble/world/command.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "amble/support/error.hpp"
#include "amble/support/text.hpp"

namespace amble {
namespace {
template <class Named>
std::size_t input_index(const std::vector<Named>& inputs, std::size_t most, std::string_view name,
                        std::string_view kind) {
    for (std::size_t i = 0; i < std::min(inputs.size(), most); ++i)
        if (inputs[i].name == name) return i;
    std::vector<std::string_view> known(inputs.size());
    std::ranges::transform(inputs, known.begin(), &Named::name);
    throw Error(fmt::format("unknown {} {}{}", kind, quote(name),
                            known.empty() ? "; this program has none" : suggestion(name, known)));
}

bool is_input_name(std::string_view name) {
    return !name.empty() && name.front() >= 'a' && name.front() <= 'z' &&
           name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") == std::string_view::npos;
}
} // namespace

std::span<const std::string_view> key_names() {
    static constexpr auto names = std::to_array<std::string_view>(
        {"forward", "back", "left", "right", "sprint", "crouch", "rise", "jump", "fly", "swap-body", "respawn", "grab",
         "throw", "shoot", "fire", "spawn-box", "spawn-ball", "spawn-wedge", "use"});
    static_assert(names.size() == static_cast<std::size_t>(Key::use) + 1);
    return names;
}

void NamedInputs::validate() const {
    if (actions.size() > NamedInputState::most_actions || axes.size() > NamedInputState::most_axes)
        throw Error(fmt::format("a game can have at most {} actions and {} axes", NamedInputState::most_actions,
                                NamedInputState::most_axes));
    std::set<std::string_view> taken;
    const auto claim = [&](std::string_view name) {
        if (!is_input_name(name))
            throw Error(quote(name) + " cannot name an action or an axis; begin with a lower-case letter, and go on "
                                      "with those, digits, '-' and '_'");
        if (std::ranges::count(key_names(), name) > 0 || !taken.insert(name).second)
            throw Error(quote(name) + " is already the name of a key, an action or an axis");
    };
    for (const NamedAction& each : actions) claim(each.name);
    for (const NamedAxis& each : axes) claim(each.name);
}

bool NamedInputs::action(const NamedInputState& state, std::string_view name) const {
    const std::size_t index = input_index(actions, NamedInputState::most_actions, name, "action");
    return ((state.held_ | state.pressed_) >> index & 1U) != 0;
}

float NamedInputs::axis(const NamedInputState& state, std::string_view name) const {
    return state.axes_[input_index(axes, NamedInputState::most_axes, name, "axis")];
}

void NamedInputs::set_action(NamedInputState& state, std::string_view name, bool down) const {
    const std::size_t index = input_index(actions, NamedInputState::most_actions, name, "action");
    std::uint32_t& bits = actions[index].held ? state.held_ : state.pressed_;
    bits = down ? bits | 1U << index : bits & ~(1U << index);
}

void NamedInputs::set_axis(NamedInputState& state, std::string_view name, float value) const {
    if (std::isnan(value)) throw Error("the axis " + quote(name) + " was given a value that is not a number");
    // Adding zero turns -0 into 0, which a recording would not tell apart.
    state.axes_[input_index(axes, NamedInputState::most_axes, name, "axis")] = std::clamp(value, -1.0f, 1.0f) + 0.0f;
}
} // namespace amble
