#pragma once
#include "amble/world/command.hpp"
#include "amble/world/component.hpp"

namespace amble {
/// Drives the Character on its object. Derive from it for an NPC or a bot.
class Input : public Component {
public:
    /// Called once a tick.
    virtual Command next() = 0;
};

/// An Input that is told what to do: by the keyboard, a walk file or a test.
class ManualInput final : public Input {
public:
    /// Repeated until it is changed, except that presses and a changed setting happen once.
    Command command;

    Command next() override {
        const Command now = command;
        command.keys = command.keys.held();
        command.named.clear_presses();
        command.change.reset();
        return now;
    }
};
} // namespace amble
