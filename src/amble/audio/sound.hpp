#pragma once
#include <cstdint>
#include <filesystem>
#include <vector>

namespace amble {
/// A recording, whole in memory.
struct Sound {
    static constexpr std::size_t most_samples = 120'000'000; ///< Twenty minutes of stereo at 48 kHz.

    int rate = 0;     ///< Frames a second.
    int channels = 1; ///< 1 or 2, interleaved.
    std::vector<std::int16_t> samples;
};

/// Reads a WAV or Ogg file, or any other that libsndfile knows. More than two channels are mixed into one.
/// Throws an Error that names the file if it is missing, damaged, empty or too long.
[[nodiscard]] Sound read_sound(const std::filesystem::path& path);

/// The mean of the channels. Only such a sound can come from a place.
[[nodiscard]] Sound mixed_to_mono(Sound sound);

/// A level from -1 to 1 as a sample; one beyond is clipped.
[[nodiscard]] std::int16_t sample_of(double level);
} // namespace amble
