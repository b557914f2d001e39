#pragma once
#include <optional>

#include "amble/model/model.hpp"
#include "amble/render/gpu/driver.hpp"
#include "amble/render/view.hpp"

namespace amble::gpu {
/// Binds a framebuffer to be drawn from the eye, and empties its depth.
void begin_reversed_depth(const Framebuffer& framebuffer, PictureSize size);

/// The picture being drawn: sRGB colour and float depth, which a window's own framebuffer cannot be relied on for.
class RenderTarget {
public:
    /// Throws an Error if the driver cannot make it.
    RenderTarget(PictureSize size, int samples);

    [[nodiscard]] bool is_for(PictureSize size, int samples) const { return size == size_ && samples == samples_; }

    /// Binds it for drawing, and empties its depth.
    void begin() const;
    /// Averages the samples. present() and read() show the picture as it was then.
    void end() const;

    /// Fills it with single pixels of `other`, evenly spread, and binds it for reading.
    void sample_from(const RenderTarget& other) const;

    void present(Presenter& presenter, PictureSize window) const {
        presenter.present(finished().framebuffer, size_, window);
    }
    [[nodiscard]] Image read() const;

private:
    struct Surface {
        Framebuffer framebuffer;
        Renderbuffer color;
    };

    void attach(const Renderbuffer& buffer, GLenum attachment, GLenum format, int samples) const;
    [[nodiscard]] const Surface& finished() const { return resolved_ ? *resolved_ : drawn_; }

    PictureSize size_;
    int samples_;
    Surface drawn_;
    Renderbuffer depth_;
    std::optional<Surface> resolved_;
};
} // namespace amble::gpu
