#pragma once
#include <functional>

#include "amble/audio/sound.hpp"
#include "amble/geometry/random.hpp"

namespace amble {
/// Makes a mono Sound by adding up notes and noises. Samples past the end wrap round to the start, so that it loops.
/// The same calls give the same samples on any machine.
class Synthesizer {
public:
    /// It rises for `attack` seconds, and then dies away over the rest of `seconds`.
    struct Burst {
        double start = 0;
        double seconds = 1;
        double level = 1;
        double hertz = 440;
        double glide = 1; ///< The ratio of the final frequency to `hertz`.
        double attack = 0.003;
    };

    explicit Synthesizer(double seconds, int rate = 22050);

    /// A sine wave.
    Synthesizer& tone(const Burst& burst);
    /// Noise, low-pass filtered at `hertz`.
    Synthesizer& hiss(const Burst& burst);

    /// Scaled so that its peak is just under full scale.
    [[nodiscard]] Sound sound() const;

private:
    /// `wave` is given the cycles that pass in one sample.
    Synthesizer& add(const Burst& burst, const std::function<double(double)>& wave);

    int rate_;
    std::vector<double> levels_;
    Random random_;
};
} // namespace amble
