#include "amble/render/gpu/driver.hpp"

#include <fmt/format.h>

namespace amble::gpu {
namespace {
void GLAD_API_PTR keep_error(GLenum /*source*/, GLenum type, GLuint /*id*/, GLenum /*severity*/, GLsizei /*length*/,
                             const GLchar* message, const void* list) {
    constexpr std::size_t most_kept = 100; // One fault repeats on every frame.
    auto& errors = *static_cast<std::vector<std::string>*>(const_cast<void*>(list));
    const bool is_fault = type == GL_DEBUG_TYPE_ERROR || type == GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR;
    if (is_fault && errors.size() < most_kept) errors.emplace_back(message);
}
} // namespace

DriverFeatures driver_features() {
    return {.clip_control = GLAD_GL_ARB_clip_control != 0,
            .depth_clamp = true,
            .anisotropy = GLAD_GL_EXT_texture_filter_anisotropic != 0,
            .wireframes = true,
            .float_targets = true};
}

std::string device_name() {
    return reinterpret_cast<const char*>(glGetString(GL_RENDERER));
}

std::string_view shader_version() {
    return "#version 330 core\n";
}

void set_depth_from_zero(bool from_zero) {
    glClipControl(GL_LOWER_LEFT, from_zero ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
}

void set_clear_depth(float depth) {
    glClearDepth(depth);
}

void set_srgb_encoding(bool on) {
    (on ? glEnable : glDisable)(GL_FRAMEBUFFER_SRGB);
}

void set_wireframe(bool on) {
    glPolygonMode(GL_FRONT_AND_BACK, on ? GL_LINE : GL_FILL);
}

void draw_ranges(std::span<const GLsizei> counts, const void* const* offsets) {
    glMultiDrawElements(GL_TRIANGLES, counts.data(), GL_UNSIGNED_INT, offsets, static_cast<GLsizei>(counts.size()));
}

// Desktop drivers lag by at most the one swap between a fence and its test, so no real fence is made. Each reading
// then arrives on the same frame in every run.
Fence::Fence() = default;
Fence::~Fence() = default;

bool Fence::has_passed() const {
    return sync_ == nullptr;
}

struct Presenter::Resources {};

Presenter::Presenter() = default;
Presenter::~Presenter() = default;

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): the browser's needs its Resources.
void Presenter::present(GLuint framebuffer, PictureSize size, PictureSize window) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, size.width, size.height, 0, 0, window.width, window.height, GL_COLOR_BUFFER_BIT,
                      window == size ? GL_NEAREST : GL_LINEAR);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

ErrorLog::ErrorLog() {
    if (GLAD_GL_KHR_debug == 0) return;
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glDebugMessageCallback(keep_error, &errors_);
}

ErrorLog::~ErrorLog() {
    if (GLAD_GL_KHR_debug != 0) glDebugMessageCallback(nullptr, nullptr);
}

std::vector<std::string> ErrorLog::take() {
    const GLenum flagged = glGetError();
    if (flagged != GL_NO_ERROR && errors_.empty()) errors_.push_back(fmt::format("OpenGL error {:#x}", flagged));
    return std::exchange(errors_, {});
}
} // namespace amble::gpu
