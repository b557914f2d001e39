#include "amble/render/gpu/target.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "amble/support/error.hpp"

namespace amble::gpu {
void begin_reversed_depth(const Framebuffer& framebuffer, PictureSize size) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, size.width, size.height);
    set_clear_depth(0);
    glClear(GL_DEPTH_BUFFER_BIT);
    glDepthFunc(GL_GREATER);
}

RenderTarget::RenderTarget(PictureSize size, int samples) : size_(size), samples_(samples) {
    const int largest = integer_limit(GL_MAX_RENDERBUFFER_SIZE);
    if (std::min(size.width, size.height) < 1 || std::max(size.width, size.height) > largest) {
        throw Error(fmt::format("cannot draw a picture of {}x{}: each side must be from 1 to {} pixels", size.width,
                                size.height, largest));
    }
    samples = samples > 1 ? std::min(samples, integer_limit(GL_MAX_SAMPLES)) : 0;
    glBindFramebuffer(GL_FRAMEBUFFER, drawn_.framebuffer);
    attach(drawn_.color, GL_COLOR_ATTACHMENT0, GL_SRGB8_ALPHA8, samples);
    attach(depth_, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F, samples);
    if (samples == 0) return;
    glBindFramebuffer(GL_FRAMEBUFFER, resolved_.emplace().framebuffer);
    attach(resolved_->color, GL_COLOR_ATTACHMENT0, GL_SRGB8_ALPHA8, 0);
}

void RenderTarget::attach(const Renderbuffer& buffer, GLenum attachment, GLenum format, int samples) const {
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size_.width, size_.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw Error(fmt::format("the graphics driver has no room for a picture of {}x{}", size_.width, size_.height));
    }
}

void RenderTarget::begin() const {
    begin_reversed_depth(drawn_.framebuffer, size_);
    set_srgb_encoding(true);
}

void RenderTarget::end() const {
    if (resolved_) {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved_->framebuffer);
        glBlitFramebuffer(0, 0, size_.width, size_.height, 0, 0, size_.width, size_.height, GL_COLOR_BUFFER_BIT,
                          GL_NEAREST);
    }
    set_srgb_encoding(false); // From here on the bytes are copied as they are.
}

void RenderTarget::sample_from(const RenderTarget& other) const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, other.finished().framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, finished().framebuffer);
    glBlitFramebuffer(0, 0, other.size_.width, other.size_.height, 0, 0, size_.width, size_.height, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, finished().framebuffer);
}

Image RenderTarget::read() const {
    const std::ptrdiff_t row_bytes = std::ptrdiff_t{4} * size_.width;
    Image image{.width = size_.width, .height = size_.height};
    image.pixels.resize(row_bytes * size_.height);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, finished().framebuffer);
    glReadPixels(0, 0, size_.width, size_.height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());

    const auto row = [&](int y) { return image.pixels.begin() + y * row_bytes; };
    for (int y = 0; y < size_.height / 2; ++y) std::swap_ranges(row(y), row(y + 1), row(size_.height - 1 - y));
    for (std::size_t alpha = 3; alpha < image.pixels.size(); alpha += 4) image.pixels[alpha] = 255;
    return image;
}
} // namespace amble::gpu
