#pragma once
#include <memory>

#include "testing/process.hpp"

namespace amble::testing {
/// Where a test's window opens: an X server of its own, or the desktop of Windows.
class Desktop {
public:
    Desktop();
    ~Desktop();

    /// The start of a command that opens its window here, and keeps its preferences in `config`.
    [[nodiscard]] std::vector<std::string> environment(const std::filesystem::path& config) const;
    /// Whether the program has a window whose title contains that text, ready for input.
    [[nodiscard]] bool shows(const Process& program, const std::string& title) const;
    /// Sends keys and mouse movements, given in xdotool's words: key, keydown and mousemove_relative.
    void send(const std::vector<std::string>& events);

private:
    struct State;
    std::unique_ptr<State> state_;
};
} // namespace amble::testing
