#include "amble/audio/sound.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>

#include <sndfile.h>

#include "amble/support/error.hpp"

namespace amble {
namespace {
using SoundFile = std::unique_ptr<SNDFILE, decltype(&sf_close)>;

constexpr int lowest_rate = 1000; // Outside these, a header is damaged.
constexpr int highest_rate = 768'000;

SoundFile open_sound(const std::filesystem::path& path, SF_INFO& info) {
    std::error_code unreachable;
    if (!std::filesystem::exists(path, unreachable)) throw Error(path, "there is no such file");
    if (!std::filesystem::is_regular_file(path, unreachable)) throw Error(path, "is not a regular file");
    SoundFile file(sf_open(path.c_str(), SFM_READ, &info), sf_close);
    if (!file) throw Error(path, std::string("cannot be read as WAV or Ogg: ") + sf_strerror(nullptr));
    if (info.samplerate < lowest_rate || info.samplerate > highest_rate)
        throw Error(path, "has an impossible sample rate, " + std::to_string(info.samplerate));
    return file;
}
} // namespace

std::int16_t sample_of(double level) {
    return static_cast<std::int16_t>(std::isnan(level) ? 0 : std::lround(std::clamp(level, -1.0, 1.0) * 32767));
}

Sound read_sound(const std::filesystem::path& path) {
    SF_INFO info{};
    const SoundFile file = open_sound(path, info);
    Sound sound{info.samplerate, info.channels};
    // An Ogg file that has lost its last page does not know its length.
    if (info.frames == SF_COUNT_MAX) throw Error(path, "is cut short");
    if (static_cast<std::size_t>(info.frames) > Sound::most_samples / info.channels)
        throw Error(path, "is longer than the limit of " + std::to_string(Sound::most_samples) + " samples");

    // Read as floats, since libsndfile would not scale a file of floats to fill 16 bits.
    std::vector<float> block(std::size_t{4096} * info.channels);
    while (const sf_count_t count = sf_read_float(file.get(), block.data(), std::ssize(block))) {
        std::transform(block.begin(), block.begin() + count, std::back_inserter(sound.samples), sample_of);
    }
    if (sf_error(file.get()) != SF_ERR_NO_ERROR)
        throw Error(path, std::string("is damaged: ") + sf_strerror(file.get()));
    if (sound.samples.empty()) throw Error(path, "holds no sound");
    return sound.channels > 2 ? mixed_to_mono(std::move(sound)) : sound;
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
