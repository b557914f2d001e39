#include <algorithm>
#include <array>
#include <cstring>
#include <span>
#include <vector>

#include <glad/gl.h>

#include "amble/render/context.hpp"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include "amble/support/error.hpp"

namespace amble {
namespace {
/// The displays to try, best first. Mesa's surfaceless platform falls back on software when it knows none of the GPUs,
/// so NVIDIA's devices come before it.
std::vector<EGLDisplay> candidate_displays() {
    const auto list = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    const auto ask = reinterpret_cast<PFNEGLQUERYDEVICESTRINGEXTPROC>(eglGetProcAddress("eglQueryDeviceStringEXT"));
    std::array<EGLDeviceEXT, 16> devices{};
    EGLint count = 0;
    if (list == nullptr || ask == nullptr || list(devices.size(), devices.data(), &count) == EGL_FALSE) count = 0;

    std::vector<EGLDisplay> displays{
        eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr)};
    std::ptrdiff_t preferred = 0;
    for (EGLDeviceEXT device : std::span(devices).first(count)) {
        const char* extensions = ask(device, EGL_EXTENSIONS);
        const bool nvidia = extensions != nullptr && std::strstr(extensions, "EGL_NV_device_cuda") != nullptr;
        displays.insert(nvidia ? displays.begin() + preferred++ : displays.end(),
                        eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr));
    }
    return displays;
}
} // namespace

HeadlessContext::HeadlessContext() {
    if (std::ranges::none_of(candidate_displays(), [&](EGLDisplay display) { return start(display); })) {
        throw Error("cannot start OpenGL 3.3 through EGL; on Debian or Ubuntu, install libegl-mesa0 and "
                    "libgl1-mesa-dri");
    }
    load_opengl(eglGetProcAddress);
}

// The display is left open: other contexts share it, and eglTerminate leaks in Mesa.
HeadlessContext::~HeadlessContext() {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
}

bool HeadlessContext::start(void* display) {
    if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) == EGL_FALSE) return false;
    if (eglBindAPI(EGL_OPENGL_API) == EGL_FALSE) return false;
    // OpenGL 3.3, whose profile is core unless another is asked for.
    constexpr std::array<EGLint, 5> attributes{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
    display_ = display;
    context_ = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
    return context_ != EGL_NO_CONTEXT && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_TRUE;
}
} // namespace amble
