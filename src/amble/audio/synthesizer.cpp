#include "amble/audio/synthesizer.hpp"

#include <algorithm>
#include <numbers>

#include "amble/geometry/angles.hpp"

namespace amble {
Synthesizer::Synthesizer(double seconds, int rate) : rate_(rate), levels_(static_cast<std::size_t>(seconds * rate)) {}

Synthesizer& Synthesizer::add(const Burst& burst, const std::function<double(double)>& wave) {
    const auto first = static_cast<std::size_t>(burst.start * rate_);
    const auto count = static_cast<std::size_t>(burst.seconds * rate_);
    for (std::size_t i = 0; i < count; ++i) {
        const double time = static_cast<double>(i) / rate_;
        const double left = (burst.seconds - time) / (burst.seconds - burst.attack);
        const double loudness = time < burst.attack ? glm::smoothstep(0.0, burst.attack, time) : left * left * left;
        const double hertz = burst.hertz * glm::mix(1.0, burst.glide, time / burst.seconds);
        levels_[(first + i) % levels_.size()] += burst.level * loudness * wave(hertz / rate_);
    }
    return *this;
}

Synthesizer& Synthesizer::tone(const Burst& burst) {
    return add(burst, [turns = 0.0](double cycles) mutable { return sine_cosine(360 * (turns += cycles)).sine; });
}

Synthesizer& Synthesizer::hiss(const Burst& burst) {
    // Two low-pass filters in series, and a gain that makes up for their loss.
    return add(burst, [this, once = 0.0, twice = 0.0](double cycles) mutable {
        const double radians = 2 * std::numbers::pi * cycles;
        const double share = radians / (1 + radians);
        once += (random_.between(-1, 1) - once) * share;
        twice += (once - twice) * share;
        return twice * 1.5 / std::sqrt(share);
    });
}

Sound Synthesizer::sound() const {
    constexpr double full = 0.9; // Resampling overshoots a little.
    double peak = std::numeric_limits<double>::min();
    for (const double level : levels_) peak = std::max(peak, std::abs(level));
    Sound sound{.rate = rate_};
    for (const double level : levels_) sound.samples.push_back(sample_of(level / peak * full));
    return sound;
}
} // namespace amble
