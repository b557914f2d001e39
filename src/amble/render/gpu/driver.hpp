#pragma once
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "amble/render/gpu/objects.hpp"
#include "amble/render/picture_size.hpp"

// What OpenGL 3.3 and WebGL 2 do in different ways. desktop/driver.cpp and browser/driver.cpp each define all of it.
namespace amble::gpu {
/// What the current context has, of the things that one may lack.
struct DriverFeatures {
    bool clip_control = false;
    bool depth_clamp = false;
    bool anisotropy = false;
    bool wireframes = false;
    bool float_targets = false; ///< Whether it can draw into textures of floats, as every preset but the lowest does.
};

[[nodiscard]] DriverFeatures driver_features();
/// The name of what draws, such as "llvmpipe".
[[nodiscard]] std::string device_name();
/// The lines that every shader begins with.
[[nodiscard]] std::string_view shader_version();

/// Chooses whether clip space has depths from 0 or from -1. It needs DriverFeatures::clip_control.
void set_depth_from_zero(bool from_zero);
void set_clear_depth(float depth);
/// Chooses whether colours are encoded as they are written to an sRGB target. WebGL always encodes them.
void set_srgb_encoding(bool on);
/// It needs DriverFeatures::wireframes.
void set_wireframe(bool on);
/// Draws several ranges of the bound index buffer as triangles.
void draw_ranges(std::span<const GLsizei> counts, const void* const* offsets);

/// Tells when the commands before it have run, so that reading their result will not stall the frame.
class Fence {
public:
    Fence();
    Fence(const Fence&) = delete;
    Fence& operator=(const Fence&) = delete;
    ~Fence(); // NOLINT(performance-trivially-destructible): only the desktop's is trivial.

    [[nodiscard]] bool has_passed() const;

private:
    GLsync sync_ = nullptr;
};

/// Stretches an sRGB framebuffer over the window, and leaves the window bound.
class Presenter {
public:
    Presenter();
    ~Presenter();

    void present(GLuint framebuffer, PictureSize size, PictureSize window);

private:
    struct Resources;
    std::unique_ptr<Resources> resources_;
};

/// Collects the driver's errors while it lives.
class ErrorLog {
public:
    ErrorLog();
    ErrorLog(const ErrorLog&) = delete;
    ErrorLog& operator=(const ErrorLog&) = delete;
    ~ErrorLog();

    /// Those since the last call.
    [[nodiscard]] std::vector<std::string> take();

private:
    std::vector<std::string> errors_;
    [[maybe_unused]] unsigned calls_ = 0;
};
} // namespace amble::gpu
