#pragma once
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace amble {
/// Decoded audio, held entirely in memory.
struct Sound {
    static constexpr std::size_t most_samples = 120'000'000; ///< Twenty minutes of stereo at 48 kHz.

    int rate = 0;     ///< Frames a second.
    int channels = 1; ///< 1 or 2, interleaved.
    std::vector<std::int16_t> samples;
};

/// Reads a WAV or Ogg file, or any other that libsndfile knows. More than two channels are mixed into one.
/// Throws an Error that names the file if it is missing, damaged, empty or too long.
[[nodiscard]] Sound read_sound(const std::filesystem::path& path);

/// The bytes of an Ogg Vorbis file. `quality` is from 0 to 1. Throws an Error if Vorbis cannot take its rate.
[[nodiscard]] std::string vorbis_of(const Sound& sound, double quality);

/// The mean of the channels. Only a mono sound can be positioned in 3D.
[[nodiscard]] Sound mixed_to_mono(Sound sound);

/// Converts an amplitude from -1 to 1 to a 16-bit sample, clipping values outside that range.
[[nodiscard]] std::int16_t sample_of(double level);
} // namespace amble
