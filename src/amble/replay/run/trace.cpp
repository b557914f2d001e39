#include "amble/replay/run/trace.hpp"

#include <fmt/compile.h>

namespace amble::detail {
Trace::Trace(const std::filesystem::path& path) : file_(path) {
    file_.write("tick,line,x,y,z,vx,vy,vz,grounded,height,event\n");
}

void Trace::after_tick(const WalkRunner& runner, const Character& player) {
    const Mover& mover = player.mover();
    const DVec3 feet = mover.feet() + 0.0; // No "-0".
    const DVec3 velocity = (mover.grounded() ? mover.velocity() : mover.velocity() + player.carrier_velocity()) + 0.0;
    std::array<char, 256> row; // Seven doubles of at most 24 characters, and the rest.
    const char* end = fmt::format_to(row.data(), FMT_COMPILE("{},{},{},{},{},{},{},{},{},{},{}\n"), runner.tick(),
                                     runner.line(), feet.x, feet.y, feet.z, velocity.x, velocity.y, velocity.z,
                                     mover.grounded() ? 1 : 0, mover.height(), runner.event());
    file_.write({row.data(), end});
}
} // namespace amble::detail
