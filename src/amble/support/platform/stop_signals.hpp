#pragma once
#include <array>
#include <csignal>

namespace amble {
/// While it lives, SIGINT, SIGTERM and SIGHUP only ask for a stop, so that the loop can finish its files first.
class StopSignals {
public:
    StopSignals();
    StopSignals(const StopSignals&) = delete;
    StopSignals& operator=(const StopSignals&) = delete;
    ~StopSignals();

    [[nodiscard]] static bool received();

private:
    static constexpr std::array signals{SIGINT, SIGTERM, SIGHUP};
    std::array<void (*)(int), signals.size()> earlier_{};
};

/// Makes a closed pipe or a limit on file size an error from the write, instead of a signal that ends the process.
void report_write_failures_as_errors();
} // namespace amble
