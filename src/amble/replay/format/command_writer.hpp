#pragma once
#include <string>
#include <utility>

#include "amble/replay/format/recording.hpp"
#include "amble/world/components/character.hpp"

namespace amble {
/// Turns one Command a tick into the `look`, `stick`, `axis`, `change` and `hold` lines that give those very Commands.
class CommandWriter {
public:
    CommandWriter() = default;
    explicit CommandWriter(NamedInputs inputs) : inputs_(std::move(inputs)) {}

    void add(const Command& command);
    /// Call after each tick. A replay goes on from the look that turning ground has left, so that needs no `look` line.
    void follow_view(const Character& player);

    /// The lines for the Commands since it was last called.
    [[nodiscard]] std::string take_text();

private:
    void end_hold();

    NamedInputs inputs_;
    std::optional<Command> held_; ///< As its first tick had it.
    Tick ticks_ = 0;
    std::string text_;
};
} // namespace amble
