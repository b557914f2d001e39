#pragma once
#include <array>

namespace amble {
/// While it lives, SIGINT, SIGTERM and SIGHUP only ask for a stop, so that the loop can finish its files first.
/// On Windows, so do Ctrl-C, Ctrl-Break and closing the console.
class StopSignals {
public:
    StopSignals();
    StopSignals(const StopSignals&) = delete;
    StopSignals& operator=(const StopSignals&) = delete;
    ~StopSignals();

    [[nodiscard]] static bool received();

private:
    [[maybe_unused]] std::array<void (*)(int), 3> earlier_{}; ///< The handlers of those signals.
};

/// Makes a closed pipe or a limit on file size an error from the write, instead of a signal that ends the process.
void report_write_failures_as_errors();
} // namespace amble
