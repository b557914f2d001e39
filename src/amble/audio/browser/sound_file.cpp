#include <cstdlib>
#include <limits>
#include <memory>

#define STB_VORBIS_HEADER_ONLY
#include <stb_vorbis.h>

#include "amble/audio/sound.hpp"
#include "amble/support/error.hpp"
#include "amble/support/platform/files.hpp"

namespace amble {
// Every sound in a page is Ogg Vorbis, whatever its file name.
Sound read_sound(const std::filesystem::path& path) {
    const std::string bytes = read_file(path, std::numeric_limits<int>::max());
    Sound sound;
    short* samples = nullptr;
    const int frames = stb_vorbis_decode_memory(reinterpret_cast<const unsigned char*>(bytes.data()),
                                                static_cast<int>(bytes.size()), &sound.channels, &sound.rate, &samples);
    const std::unique_ptr<short, decltype(&std::free)> owner(samples, std::free);
    if (frames <= 0) throw Error(path, "holds no sound");
    sound.samples.assign(samples, samples + frames * sound.channels);
    return sound;
}
} // namespace amble
