#include "amble/render/gpu/driver.hpp"

#include <emscripten/html5_webgl.h>
#include <fmt/format.h>

#include "amble/render/gpu/data_texture.hpp"
#include "amble/render/gpu/programs.hpp"

namespace amble::gpu {
namespace {
bool enable_extension(const char* name) {
    return emscripten_webgl_enable_extension(emscripten_webgl_get_current_context(), name);
}
} // namespace

// A page has one context for all its life, so each extension is asked for once.
DriverFeatures driver_features() {
    static const DriverFeatures features{.clip_control = enable_extension("EXT_clip_control"),
                                         .depth_clamp = enable_extension("EXT_depth_clamp"),
                                         .anisotropy = enable_extension("EXT_texture_filter_anisotropic"),
                                         .wireframes = enable_extension("WEBGL_polygon_mode"),
                                         .float_targets = enable_extension("EXT_color_buffer_float")};
    return features;
}

std::string device_name() {
    const GLenum name = enable_extension("WEBGL_debug_renderer_info") ? GL_UNMASKED_RENDERER_WEBGL : GL_RENDERER;
    return reinterpret_cast<const char*>(glGetString(name));
}

std::string_view shader_version() {
    return "#version 300 es\nprecision highp float;\nprecision highp int;\nprecision highp sampler2D;\n"
           "precision highp sampler2DArrayShadow;\n";
}

void set_depth_from_zero(bool from_zero) {
    glClipControlEXT(GL_LOWER_LEFT_EXT, from_zero ? GL_ZERO_TO_ONE_EXT : GL_NEGATIVE_ONE_TO_ONE_EXT);
}

void set_clear_depth(float depth) {
    glClearDepthf(depth);
}

void set_srgb_encoding(bool /*on*/) {}

void set_wireframe(bool on) {
    glPolygonModeWEBGL(GL_FRONT_AND_BACK, on ? GL_LINE_WEBGL : GL_FILL_WEBGL);
}

void draw_ranges(std::span<const GLsizei> counts, const void* const* offsets) {
    static const bool in_one_call = enable_extension("WEBGL_multi_draw");
    const auto ranges = static_cast<GLsizei>(counts.size());
    if (in_one_call) return glMultiDrawElementsWEBGL(GL_TRIANGLES, counts.data(), GL_UNSIGNED_INT, offsets, ranges);
    for (GLsizei i = 0; i < ranges; ++i) glDrawElements(GL_TRIANGLES, counts[i], GL_UNSIGNED_INT, offsets[i]);
}

Fence::Fence() : sync_(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0)) {}

Fence::~Fence() {
    glDeleteSync(sync_);
}

bool Fence::has_passed() const {
    return glClientWaitSync(sync_, 0, 0) != GL_TIMEOUT_EXPIRED;
}

// WebGL decodes sRGB in a blit, so the picture goes to a texture, and a shader encodes it again.
struct Presenter::Resources {
    Programs programs{preset_of(Quality::low), {}};
    VertexArray no_attributes;
    Framebuffer framebuffer;
    DataTexture picture;
    PictureSize size;
};

Presenter::Presenter() : resources_(std::make_unique<Resources>()) {}
Presenter::~Presenter() = default;

void Presenter::present(GLuint framebuffer, PictureSize size, PictureSize window) {
    Resources& own = *resources_;
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, own.framebuffer);
    if (std::exchange(own.size, size) != size) {
        own.picture.fill(0, {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE}, size.width, size.height, nullptr, GL_LINEAR);
        glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, own.picture, 0);
    }
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    glBlitFramebuffer(0, 0, size.width, size.height, 0, 0, size.width, size.height, GL_COLOR_BUFFER_BIT, GL_NEAREST);

    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport(0, 0, window.width, window.height);
    own.picture.bind(0);
    glBindSampler(0, 0);
    glBindVertexArray(own.no_attributes);
    own.programs.use("screen.vert", "present.frag");
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

ErrorLog::ErrorLog() = default;
ErrorLog::~ErrorLog() = default;

// Asking makes the page wait for the browser's GPU process, and an error stays flagged until it is asked for.
std::vector<std::string> ErrorLog::take() {
    constexpr unsigned calls_between_checks = 300;
    const GLenum flagged = calls_++ % calls_between_checks == 0 ? glGetError() : GL_NO_ERROR;
    if (flagged != GL_NO_ERROR) errors_.push_back(fmt::format("error {:#x}; the browser's console says more", flagged));
    return std::exchange(errors_, {});
}
} // namespace amble::gpu
