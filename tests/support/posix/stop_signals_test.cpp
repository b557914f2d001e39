#include <csignal>

#include <gtest/gtest.h>

#include "amble/support/platform/stop_signals.hpp"

namespace amble {
namespace {
TEST(StopSignals, AHangUpAsksForAStopUnlessItWasBeingIgnored) {
    const auto stops_on_hang_up = [](void (*handler)(int)) {
        std::signal(SIGHUP, handler);
        const StopSignals signals;
        std::raise(SIGHUP);
        return StopSignals::received();
    };
    EXPECT_FALSE(stops_on_hang_up(SIG_IGN));
    EXPECT_TRUE(stops_on_hang_up(SIG_DFL));
}
} // namespace
} // namespace amble
