#include "amble/support/platform/stop_signals.hpp"

#include <atomic>
#include <csignal>

namespace amble {
namespace {
constexpr std::array signals{SIGINT, SIGTERM, SIGHUP};
std::atomic<bool> stop_asked; // A signal handler can reach nothing but a global.

void ask_to_stop(int /*signal*/) {
    stop_asked = true;
}
} // namespace

StopSignals::StopSignals() {
    stop_asked = false;
    for (std::size_t i = 0; i < signals.size(); ++i) {
        earlier_.at(i) = std::signal(signals.at(i), ask_to_stop);
        // A run under nohup is meant to outlive its terminal.
        if (signals.at(i) == SIGHUP && earlier_.at(i) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);
    }
}

StopSignals::~StopSignals() {
    for (std::size_t i = 0; i < signals.size(); ++i) std::signal(signals.at(i), earlier_.at(i));
}

bool StopSignals::received() {
    return stop_asked;
}

void report_write_failures_as_errors() {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}
} // namespace amble
