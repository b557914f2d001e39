#pragma once
#include <algorithm>
#include <cmath>
#include <utility>

#include "amble/physics/mover/mover_settings.hpp"

namespace amble {
/// A fixed-timestep accumulator: converts frame times into whole ticks.
class TickClock {
public:
    static constexpr double slowest = 1.0 / 16;
    static constexpr double fastest = 16;
    /// Seconds. After a longer stall, play goes on from where it was instead of racing to catch up.
    static constexpr double longest_frame = 1;

    /// The number of ticks to run for a frame of that length.
    [[nodiscard]] int advance(double seconds) {
        if (paused_) return std::exchange(single_steps_, 0);
        owed_ += std::clamp(seconds, 0.0, longest_frame) * speed_ * ticks_per_second;
        const double due = std::floor(owed_);
        owed_ -= due;
        return static_cast<int>(due);
    }

    /// How far between the last two ticks to draw, from 0 to 1.
    [[nodiscard]] double blend() const { return paused_ ? 1 : owed_; }

    [[nodiscard]] bool paused() const { return paused_; }
    void set_paused(bool paused) { paused_ = paused; }

    /// Pauses, and makes the next advance() return one more tick.
    void single_step() {
        paused_ = true;
        ++single_steps_;
    }

    [[nodiscard]] double speed() const { return speed_; }
    void set_speed(double speed) { speed_ = std::clamp(speed, slowest, fastest); }

private:
    double owed_ = 0; ///< In ticks.
    double speed_ = 1;
    bool paused_ = false;
    int single_steps_ = 0;
};
} // namespace amble
