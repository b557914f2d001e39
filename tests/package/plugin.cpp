#include <amble/world/sandbox.hpp>

extern "C" double height_after_falling(int ticks) {
    amble::Sandbox sandbox(nullptr, {});
    for (int tick = 0; tick < ticks; ++tick) sandbox.step({});
    return sandbox.player().mover().feet().y;
}
