#include <algorithm>
#include <memory>

#include <sndfile.h>

#include "amble/audio/sound.hpp"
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
    SoundFile file(sf_open(path.string().c_str(), SFM_READ, &info), sf_close);
    if (!file) throw Error(path, std::string("cannot be read as WAV or Ogg: ") + sf_strerror(nullptr));
    if (info.samplerate < lowest_rate || info.samplerate > highest_rate)
        throw Error(path, "has an impossible sample rate, " + std::to_string(info.samplerate));
    return file;
}

/// What libsndfile writes an Ogg stream to. It only ever appends.
struct MemoryFile {
    std::string bytes;

    static SF_VIRTUAL_IO calls() {
        const auto length = [](void* file) -> sf_count_t { return std::ssize(static_cast<MemoryFile*>(file)->bytes); };
        return {.get_filelen = length,
                .seek = [](sf_count_t, int, void* file) -> sf_count_t {
                    return std::ssize(static_cast<MemoryFile*>(file)->bytes);
                },
                .write =
                    [](const void* data, sf_count_t count, void* file) {
                        static_cast<MemoryFile*>(file)->bytes.append(static_cast<const char*>(data), count);
                        return count;
                    },
                .tell = length};
    }
};
} // namespace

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

std::string vorbis_of(const Sound& sound, double quality) {
    MemoryFile memory;
    SF_VIRTUAL_IO calls = MemoryFile::calls();
    SF_INFO info{.samplerate = sound.rate, .channels = sound.channels, .format = SF_FORMAT_OGG | SF_FORMAT_VORBIS};
    SoundFile file(sf_open_virtual(&calls, SFM_WRITE, &info, &memory), sf_close);
    if (!file) throw Error(std::string("cannot be written as Ogg Vorbis: ") + sf_strerror(nullptr));
    sf_command(file.get(), SFC_SET_VBR_ENCODING_QUALITY, &quality, sizeof quality);
    // libvorbis puts a whole write on the stack.
    const std::ptrdiff_t block = std::ptrdiff_t{4096} * sound.channels;
    for (std::ptrdiff_t done = 0; done < std::ssize(sound.samples); done += block) {
        const sf_count_t count = std::min(block, std::ssize(sound.samples) - done);
        if (sf_write_short(file.get(), &sound.samples[done], count) != count)
            throw Error(std::string("cannot be written as Ogg Vorbis: ") + sf_strerror(file.get()));
    }
    file.reset();
    return std::move(memory.bytes);
}
} // namespace amble
