#pragma once
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "amble/app/input/devices.hpp"
#include "amble/render/picture_size.hpp"

struct GLFWwindow;

namespace amble {
/// The program's one window, or a page's canvas, with an OpenGL context that is current and loaded while it lives. Main
/// thread only.
class Window {
public:
    /// With no display, throws an Error that says so and points to `amble render`.
    explicit Window(PictureSize size);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// Processes the input events since the last call.
    const Devices& poll();
    /// Swaps buffers, and sleeps if frames come faster than the monitor refreshes.
    void show();

    [[nodiscard]] bool should_close() const;
    /// In pixels, which on a dense display are more than the window's own units. Zero while minimised.
    [[nodiscard]] PictureSize size() const;
    /// How many times larger than usual text should be drawn, in the window's own units.
    [[nodiscard]] float text_scale() const;

    /// A captured mouse is hidden and turns the view. Losing the focus frees it.
    [[nodiscard]] bool has_mouse() const { return has_mouse_; }
    void capture_mouse(bool captured);
    /// Whether the overlay may choose the cursor's shape through GLFW. In a page, that would free a captured mouse.
    [[nodiscard]] static bool can_shape_cursor();

    void toggle_fullscreen();
    void set_title(const std::string& title);

    /// The file that was last dropped on the window. Each drop is returned once.
    [[nodiscard]] std::optional<std::filesystem::path> take_dropped_file();

    [[nodiscard]] GLFWwindow* handle() const { return handle_; }

private:
    struct System; ///< What only desktop/window.cpp, or only browser/window.cpp, needs.

    GLFWwindow* handle_ = nullptr;
    Devices devices_;
    bool has_mouse_ = false;
    std::unique_ptr<System> system_;
};
} // namespace amble
