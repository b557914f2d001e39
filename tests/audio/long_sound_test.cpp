#include "amble/audio/sound.hpp"
#include "testing/expect.hpp"
#include "testing/scratch_folder.hpp"

namespace amble::testing {
namespace {
TEST(LongSound, IsRefusedUnreadOneSamplePastTheLimit) {
    const auto word = [](std::uint32_t value) { return std::string(reinterpret_cast<const char*>(&value), 4); };
    constexpr std::uint32_t samples = 120'000'001, rate = 48'000; // Of one byte each, in one channel.
    const std::string format = word(1 | 1 << 16) + word(rate) + word(rate) + word(1 | 8 << 16);
    const std::string header = "RIFF" + word(36 + samples) + "WAVEfmt " + word(16) + format + "data" + word(samples);
    const ScratchFolder folder;
    const std::filesystem::path path = folder.write("long.wav", header);
    std::filesystem::resize_file(path, header.size() + samples);
    EXPECT_TRUE(
        contains(error_of([&] { return read_sound(path); }), "long.wav: is longer than the limit of 120000000"));
}
} // namespace
} // namespace amble::testing
