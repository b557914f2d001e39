#pragma once
#include <span>

#include <alc.h>

// OpenAL Soft's device that mixes into memory. A browser has none, and there open_loopback() gives null.
namespace amble::detail {
[[nodiscard]] ALCdevice* open_loopback();
/// It mixes 16-bit stereo at that rate.
[[nodiscard]] ALCcontext* create_loopback_context(ALCdevice* device, int rate);
void render_loopback(ALCdevice* device, std::span<short> stereo);
} // namespace amble::detail
