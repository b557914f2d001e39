#include "amble/app/window.hpp"

#include <array>

#include <GLFW/glfw3.h>

#include "amble/support/error.hpp"

// Defined in input.js. Emscripten's GLFW makes the context and feeds the overlay, but it names keys by their letters
// and not by their places, has no gamepad mappings, and is not told when the browser frees the pointer.
extern "C" {
void amble_listen();
/// Writes the name of the next control that went down or up, and returns 1 or 0 for those; or -1 if there is no more.
int amble_next_control(char* name, int size);
void amble_take_motion(double* x_and_y);
/// As a GLFWgamepadstate has them. The touch controls are a gamepad too.
void amble_read_gamepad(unsigned char* buttons, float* axes);
void amble_lock_pointer(bool locked);
bool amble_has_pointer();
void amble_toggle_fullscreen();
void amble_page_size(int* width_and_height);
}

namespace amble {
struct Window::System {
    std::array<int, 2> page_size{};
};

// The canvas fills the page, whatever size is asked for.
Window::Window(PictureSize /*size*/) : system_(std::make_unique<System>()) {
    glfwInit();
    glfwWindowHint(GLFW_CLIENT_API, GLFW_OPENGL_ES_API);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    for (const int unused : {GLFW_DEPTH_BITS, GLFW_STENCIL_BITS, GLFW_ALPHA_BITS, GLFW_SAMPLES})
        glfwWindowHint(unused, 0);
    amble_page_size(system_->page_size.data());
    handle_ = glfwCreateWindow(system_->page_size[0], system_->page_size[1], "", nullptr, nullptr);
    if (handle_ == nullptr) throw Error("this browser would not start WebGL 2");
    glfwMakeContextCurrent(handle_);
    amble_listen();
}

Window::~Window() {
    glfwTerminate();
}

const Devices& Window::poll() {
    std::array<int, 2> page_size{};
    amble_page_size(page_size.data());
    if (page_size != system_->page_size) glfwSetWindowSize(handle_, page_size[0], page_size[1]);
    system_->page_size = page_size;
    has_mouse_ = amble_has_pointer();

    devices_.start_frame();
    std::array<char, 32> name{};
    for (int down = 0; (down = amble_next_control(name.data(), name.size())) >= 0;)
        if (const std::optional<Control> control = find_control(name.data())) devices_.set(*control, down == 1);
    amble_take_motion(&devices_.mouse_motion.x);
    GLFWgamepadstate pad{};
    amble_read_gamepad(pad.buttons, pad.axes);
    devices_.set_gamepad(pad.buttons, pad.axes);
    return devices_;
}

// The browser shows the canvas when the frame's call returns, and paces those calls.
void Window::show() {}

bool Window::should_close() const {
    return false;
}

PictureSize Window::size() const {
    PictureSize size;
    glfwGetFramebufferSize(handle_, &size.width, &size.height);
    return size;
}

float Window::text_scale() const {
    return 1;
}

// The browser may refuse, or wait for a click, so has_mouse() changes only once it has agreed.
void Window::capture_mouse(bool captured) {
    amble_lock_pointer(captured);
}

bool Window::can_shape_cursor() {
    return false;
}

void Window::toggle_fullscreen() {
    amble_toggle_fullscreen();
}

// The page keeps the title that it was exported with.
void Window::set_title(const std::string& /*title*/) {}

std::optional<std::filesystem::path> Window::take_dropped_file() {
    return std::nullopt;
}
} // namespace amble
