#include "amble/app/window.hpp"

#include <algorithm>
#include <chrono>
#include <thread>
#include <utility>

#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include "amble/render/context.hpp"
#include "amble/support/error.hpp"

namespace amble {
namespace {
[[noreturn]] void fail_to_open(std::string_view cause) {
    const char* detail = nullptr;
    glfwGetError(&detail);
    const std::string message =
        fmt::format("cannot open a window: {} ({}).\nWithout one, `amble render LEVEL -o picture.png` draws a picture "
                    "and `amble replay` runs walks.",
                    cause, detail != nullptr ? detail : "no reason given");
    glfwTerminate();
    throw Error(message);
}

/// On Wayland, a swap with vsync never returns while the window is hidden. Wayland does not tear anyway.
bool is_on_wayland() {
#ifdef GLFW_PLATFORM_WAYLAND
    return glfwGetPlatform() == GLFW_PLATFORM_WAYLAND;
#else
    return false;
#endif
}

/// A little under the fastest monitor's refresh period, so that the frame limiter never interferes with vsync.
std::chrono::duration<double> shortest_useful_frame() {
    int rate = 60;
    int count = 0;
    GLFWmonitor** monitors = glfwGetMonitors(&count);
    for (GLFWmonitor* monitor : std::span(monitors, count)) {
        if (const GLFWvidmode* mode = glfwGetVideoMode(monitor)) rate = std::max(rate, mode->refreshRate);
    }
    return std::chrono::duration<double>(0.95 / rate);
}

void poll_gamepad(GLFWwindow* handle, Devices& devices) {
    const bool focused = glfwGetWindowAttrib(handle, GLFW_FOCUSED) == GLFW_TRUE;
    for (int joystick = GLFW_JOYSTICK_1; focused && joystick <= GLFW_JOYSTICK_LAST; ++joystick) {
        GLFWgamepadstate state;
        if (glfwGetGamepadState(joystick, &state) == GLFW_TRUE) return devices.set_gamepad(state.buttons, state.axes);
    }
    devices.set_gamepad({}, {});
}
} // namespace

struct Window::System {
    std::optional<DVec2> cursor;
    std::optional<std::filesystem::path> dropped;
    glm::ivec2 windowed_place{0};
    PictureSize windowed_size;
    std::chrono::duration<double> shortest_frame{0};
    std::chrono::steady_clock::time_point shown_at;

    static Window& of(GLFWwindow* handle) { return *static_cast<Window*>(glfwGetWindowUserPointer(handle)); }
    static void listen(Window& window);
};

Window::Window(PictureSize size) : system_(std::make_unique<System>()) {
    if (glfwInit() == GLFW_FALSE) fail_to_open("there is no display");
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    // The renderer has its own depth buffer, and a compositor would treat the picture's alpha as transparency.
    for (const int unused : {GLFW_DEPTH_BITS, GLFW_STENCIL_BITS, GLFW_ALPHA_BITS}) glfwWindowHint(unused, 0);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "amble");
    handle_ = glfwCreateWindow(size.width, size.height, "amble", nullptr, nullptr);
    if (handle_ == nullptr) fail_to_open("the display has no OpenGL 3.3");

    glfwMakeContextCurrent(handle_);
    load_opengl(glfwGetProcAddress);
    glfwSwapInterval(is_on_wayland() ? 0 : 1);
    system_->shortest_frame = shortest_useful_frame();
    // Without raw motion, the desktop's acceleration applies, and a long move stops at the window's edge.
    if (glfwRawMouseMotionSupported() == GLFW_TRUE) glfwSetInputMode(handle_, GLFW_RAW_MOUSE_MOTION, GLFW_TRUE);
    System::listen(*this);
}

Window::~Window() {
    glfwTerminate();
}

// Callbacks see a tap that begins and ends between two frames; asking for a key's state does not.
void Window::System::listen(Window& window) {
    GLFWwindow* const listened = window.handle_;
    glfwSetWindowUserPointer(listened, &window);
    glfwSetKeyCallback(listened, [](GLFWwindow* handle, int key, int /*scancode*/, int action, int /*modifiers*/) {
        of(handle).devices_.set_key(key, action != GLFW_RELEASE);
    });
    glfwSetMouseButtonCallback(listened, [](GLFWwindow* handle, int button, int action, int /*modifiers*/) {
        of(handle).devices_.set_mouse_button(button, action != GLFW_RELEASE);
    });
    glfwSetScrollCallback(listened,
                          [](GLFWwindow* handle, double /*x*/, double y) { of(handle).devices_.turn_wheel(y); });
    glfwSetCursorPosCallback(listened, [](GLFWwindow* handle, double x, double y) {
        Window& moved = of(handle);
        const std::optional<DVec2> before = std::exchange(moved.system_->cursor, DVec2{x, y});
        if (moved.has_mouse_ && before) moved.devices_.mouse_motion += DVec2{x, y} - *before;
    });
    // The cursor's position jumps when it enters the window, which must not count as motion.
    glfwSetCursorEnterCallback(listened,
                               [](GLFWwindow* handle, int /*entered*/) { of(handle).system_->cursor.reset(); });
    glfwSetWindowFocusCallback(listened, [](GLFWwindow* handle, int focused) {
        if (focused == GLFW_FALSE) of(handle).capture_mouse(false);
    });
    glfwSetDropCallback(listened, [](GLFWwindow* handle, int count, const char** paths) {
        if (count > 0) of(handle).system_->dropped = paths[0];
    });
}

const Devices& Window::poll() {
    devices_.start_frame();
    DVec2& cursor = system_->cursor.emplace();
    glfwGetCursorPos(handle_, &cursor.x, &cursor.y);
    glfwPollEvents();
    poll_gamepad(handle_, devices_);
    return devices_;
}

void Window::show() {
    glfwSwapBuffers(handle_);
    std::this_thread::sleep_until(system_->shown_at + system_->shortest_frame);
    system_->shown_at = std::chrono::steady_clock::now();
}

bool Window::should_close() const {
    return glfwWindowShouldClose(handle_) == GLFW_TRUE;
}

PictureSize Window::size() const {
    PictureSize size;
    if (glfwGetWindowAttrib(handle_, GLFW_ICONIFIED) == GLFW_FALSE) {
        glfwGetFramebufferSize(handle_, &size.width, &size.height);
    }
    return size;
}

float Window::text_scale() const {
    float scale = 1;
    int units = 0;
    glfwGetWindowContentScale(handle_, &scale, nullptr);
    glfwGetWindowSize(handle_, &units, nullptr);
    const int pixels = size().width;
    return pixels > 0 ? scale * static_cast<float>(units) / static_cast<float>(pixels) : scale;
}

void Window::capture_mouse(bool captured) {
    if (captured == has_mouse_) return;
    has_mouse_ = captured;
    glfwSetInputMode(handle_, GLFW_CURSOR, captured ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
}

bool Window::can_shape_cursor() {
    return true;
}

void Window::toggle_fullscreen() {
    if (glfwGetWindowMonitor(handle_) != nullptr) {
        glfwSetWindowMonitor(handle_, nullptr, system_->windowed_place.x, system_->windowed_place.y,
                             system_->windowed_size.width, system_->windowed_size.height, 0);
        return;
    }
    GLFWmonitor* monitor = glfwGetPrimaryMonitor();
    const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
    if (mode == nullptr) return;
    glfwGetWindowPos(handle_, &system_->windowed_place.x, &system_->windowed_place.y);
    glfwGetWindowSize(handle_, &system_->windowed_size.width, &system_->windowed_size.height);
    glfwSetWindowMonitor(handle_, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
}

void Window::set_title(const std::string& title) {
    glfwSetWindowTitle(handle_, title.c_str());
}

std::optional<std::filesystem::path> Window::take_dropped_file() {
    return std::exchange(system_->dropped, std::nullopt);
}
} // namespace amble
