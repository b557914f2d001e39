#include "amble/audio/sound.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace amble {
std::int16_t sample_of(double level) {
    return static_cast<std::int16_t>(std::isnan(level) ? 0 : std::lround(std::clamp(level, -1.0, 1.0) * 32767));
}

Sound mixed_to_mono(Sound sound) {
    const std::size_t frames = sound.samples.size() / sound.channels;
    auto next = sound.samples.begin();
    for (std::size_t frame = 0; frame < frames; ++frame, next += sound.channels)
        sound.samples[frame] =
            static_cast<std::int16_t>(std::accumulate(next, next + sound.channels, 0) / sound.channels);
    sound.samples.resize(frames);
    sound.channels = 1;
    return sound;
}
} // namespace amble
