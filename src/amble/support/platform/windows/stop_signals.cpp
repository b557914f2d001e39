#include "amble/support/platform/stop_signals.hpp"

#include <atomic>

#include "amble/support/platform/windows/win32.hpp"

namespace amble {
namespace {
std::atomic<bool> stop_asked; // The handler can reach nothing but globals.
std::atomic<int> listeners;

// Windows calls this on a thread of its own.
BOOL WINAPI ask_to_stop(DWORD event) {
    if (listeners == 0) return FALSE;
    stop_asked = true;
    // After any other event, the process ends as soon as this returns. Windows allows it five seconds to end by itself.
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
    return TRUE;
}
} // namespace

StopSignals::StopSignals() {
    // The handler is never removed, since that call would wait for a handler that is sleeping.
    [[maybe_unused]] static const BOOL installed = SetConsoleCtrlHandler(ask_to_stop, TRUE);
    stop_asked = false;
    ++listeners;
}

StopSignals::~StopSignals() {
    --listeners;
}

bool StopSignals::received() {
    return stop_asked;
}

// On Windows they always are.
void report_write_failures_as_errors() {}
} // namespace amble
