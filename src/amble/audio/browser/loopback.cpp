#include "amble/audio/loopback.hpp"

namespace amble::detail {
ALCdevice* open_loopback() {
    return nullptr;
}

// With no such device, these two are never reached.
ALCcontext* create_loopback_context(ALCdevice* /*device*/, int /*rate*/) {
    return nullptr;
}

void render_loopback(ALCdevice* /*device*/, std::span<short> /*stereo*/) {}
} // namespace amble::detail
