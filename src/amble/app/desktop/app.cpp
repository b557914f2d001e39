#include "amble/app/app.hpp"

#include "amble/app/frame_loop.hpp"
#include "amble/support/platform/stop_signals.hpp"

namespace amble {
void run_app(const AppOptions& options) {
    const StopSignals signals;
    FrameLoop loop(options);
    while (!StopSignals::received() && loop.run_frame()) {
    }
    loop.finish();
}
} // namespace amble
