#include <array>

#include <GL/gl.h>
#include <GL/wglext.h>

#include "amble/render/context.hpp"
#include "amble/support/error.hpp"
#include "amble/support/platform/windows/win32.hpp"

namespace amble {
namespace {
// The driver has the functions that came after OpenGL 1.1, and Windows has the rest.
GlFunction find_function(const char* name) {
    PROC function = wglGetProcAddress(name);
    if (function == nullptr) function = GetProcAddress(GetModuleHandleW(L"opengl32.dll"), name);
    return reinterpret_cast<GlFunction>(function);
}

// Windows has no context without a window, so this makes one that is never shown.
HWND make_hidden_window() {
    const WNDCLASSW type{.style = CS_OWNDC,
                         .lpfnWndProc = DefWindowProcW,
                         .hInstance = GetModuleHandleW(nullptr),
                         .lpszClassName = L"amble-headless"};
    RegisterClassW(&type); // It fails harmlessly for a second window.
    return CreateWindowExW(0, type.lpszClassName, L"", WS_POPUP, 0, 0, 1, 1, nullptr, nullptr, type.hInstance, nullptr);
}
} // namespace

HeadlessContext::HeadlessContext() {
    HWND window = make_hidden_window();
    if (window == nullptr || !start(window)) {
        DestroyWindow(window);
        throw Error("cannot start OpenGL 3.3; install the graphics card's own driver");
    }
    load_opengl(find_function);
}

HeadlessContext::~HeadlessContext() {
    wglMakeCurrent(nullptr, nullptr);
    wglDeleteContext(static_cast<HGLRC>(context_));
    DestroyWindow(static_cast<HWND>(display_));
}

bool HeadlessContext::start(void* display) {
    display_ = display;
    HDC device = GetDC(static_cast<HWND>(display));
    const PIXELFORMATDESCRIPTOR format{.nSize = sizeof format,
                                       .nVersion = 1,
                                       .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL,
                                       .iPixelType = PFD_TYPE_RGBA,
                                       .cColorBits = 24};
    if (SetPixelFormat(device, ChoosePixelFormat(device, &format), &format) == 0) return false;

    // The function that makes a modern context can only be found through an old one.
    HGLRC old = wglCreateContext(device);
    if (old == nullptr) return false;
    wglMakeCurrent(device, old);
    const auto create =
        reinterpret_cast<PFNWGLCREATECONTEXTATTRIBSARBPROC>(find_function("wglCreateContextAttribsARB"));
    // OpenGL 3.3, whose profile is core unless another is asked for.
    constexpr std::array attributes{WGL_CONTEXT_MAJOR_VERSION_ARB, 3, WGL_CONTEXT_MINOR_VERSION_ARB, 3, 0};
    HGLRC modern = create != nullptr ? create(device, nullptr, attributes.data()) : nullptr;
    wglMakeCurrent(nullptr, nullptr);
    wglDeleteContext(old);
    context_ = modern;
    return modern != nullptr && wglMakeCurrent(device, modern) != 0;
}
} // namespace amble
