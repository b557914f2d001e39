#include "amble/render/context.hpp"

#include <array>

#include <glad/gl.h>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include "amble/support/error.hpp"

namespace amble {
namespace {
/// Drivers other than Mesa offer their GPUs as devices.
EGLDisplay first_device_display() {
    const auto query = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    EGLDeviceEXT device = nullptr;
    EGLint count = 0;
    if (query == nullptr || query(1, &device, &count) == EGL_FALSE || count == 0) return EGL_NO_DISPLAY;
    return eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
}
} // namespace

void load_opengl(GlFunction (*find)(const char* name)) {
    if (gladLoadGL(find) == 0 || GLAD_GL_VERSION_3_3 == 0) throw Error("the graphics driver has no OpenGL 3.3");
}

HeadlessContext::HeadlessContext() {
    if (!start(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr)) &&
        !start(first_device_display())) {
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
