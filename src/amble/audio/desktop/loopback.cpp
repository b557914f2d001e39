#include "amble/audio/loopback.hpp"

#include <array>

#define AL_ALEXT_PROTOTYPES
#include <alext.h>

namespace amble::detail {
ALCdevice* open_loopback() {
    return alcLoopbackOpenDeviceSOFT(nullptr);
}

ALCcontext* create_loopback_context(ALCdevice* device, int rate) {
    const std::array<ALCint, 9> format{ALC_FORMAT_CHANNELS_SOFT,
                                       ALC_STEREO_SOFT,
                                       ALC_FORMAT_TYPE_SOFT,
                                       ALC_SHORT_SOFT,
                                       ALC_FREQUENCY,
                                       rate,
                                       ALC_HRTF_SOFT,
                                       ALC_FALSE,
                                       0};
    return alcCreateContext(device, format.data());
}

void render_loopback(ALCdevice* device, std::span<short> stereo) {
    alcRenderSamplesSOFT(device, stereo.data(), static_cast<ALCsizei>(stereo.size() / 2));
}
} // namespace amble::detail
