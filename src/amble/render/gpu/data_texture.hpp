#pragma once
#include "amble/render/gpu/objects.hpp"

namespace amble::gpu {
/// The three arguments by which glTexImage2D names a format.
struct TexelFormat {
    GLint stored;
    GLenum channels;
    GLenum type;
};

inline constexpr TexelFormat four_floats{GL_RGBA32F, GL_RGBA, GL_FLOAT};
inline constexpr TexelFormat one_integer{GL_R32I, GL_RED_INTEGER, GL_INT};

/// A 2D texture of numbers, with no mipmaps.
class DataTexture {
public:
    void bind(int unit) const {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, texture_);
    }

    /// Binds it, and replaces its size and its texels, which may be null.
    void fill(int unit, const TexelFormat& format, int width, int height, const void* texels,
              GLint filter = GL_NEAREST) const {
        bind(unit);
        glTexImage2D(GL_TEXTURE_2D, 0, format.stored, width, height, 0, format.channels, format.type, texels);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    }

    operator GLuint() const { return texture_; }

private:
    TextureObject texture_;
};
} // namespace amble::gpu
