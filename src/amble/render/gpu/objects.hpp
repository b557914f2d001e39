#pragma once
#include <cstddef>
#include <span>
#include <utility>

#include "amble/render/gpu/opengl.hpp"

// amble::gpu is the renderer's inside: only the overlay, its tests and its benchmark include it.
namespace amble::gpu {
/// Owns one OpenGL object, given the loader's pointers to the functions that make and delete its kind.
template <auto& Generate, auto& Delete>
class Object {
public:
    Object() { Generate(1, &name_); }
    Object(Object&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
    Object& operator=(Object&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }
    ~Object() { Delete(1, &name_); }

    operator GLuint() const { return name_; }

private:
    GLuint name_ = 0;
};

using Buffer = Object<glGenBuffers, glDeleteBuffers>;
using Framebuffer = Object<glGenFramebuffers, glDeleteFramebuffers>;
using Renderbuffer = Object<glGenRenderbuffers, glDeleteRenderbuffers>;
using Sampler = Object<glGenSamplers, glDeleteSamplers>;
using TextureObject = Object<glGenTextures, glDeleteTextures>;
using VertexArray = Object<glGenVertexArrays, glDeleteVertexArrays>;

/// Turns a capability on, if `wanted`, until the end of the scope. Between passes all but the depth test are off.
class Enabled {
public:
    explicit Enabled(GLenum capability, bool wanted = true) : capability_(capability) {
        if (wanted) glEnable(capability);
    }
    Enabled(const Enabled&) = delete;
    Enabled& operator=(const Enabled&) = delete;
    ~Enabled() { glDisable(capability_); }

private:
    GLenum capability_;
};

/// Until the end of the scope, what is drawn is mixed in by its alpha and hides nothing.
/// The picture's own alpha is kept, for the light meter.
class Blending {
public:
    Blending() {
        set_factors();
        glDepthMask(GL_FALSE);
    }
    static void set_factors(GLenum drawn = GL_SRC_ALPHA, GLenum behind = GL_ONE_MINUS_SRC_ALPHA) {
        glBlendFuncSeparate(drawn, behind, GL_ZERO, GL_ONE);
    }
    ~Blending() { glDepthMask(GL_TRUE); }

private:
    Enabled blend_{GL_BLEND};
};

/// Binds `buffer` and replaces what is in it.
template <class Items>
void fill(GLenum target, const Buffer& buffer, const Items& items, GLenum usage) {
    glBindBuffer(target, buffer);
    glBufferData(target, static_cast<GLsizeiptr>(std::span(items).size_bytes()), std::data(items), usage);
}

/// OpenGL takes offsets into buffers as pointers.
inline const void* buffer_offset(std::size_t bytes) {
    return reinterpret_cast<const void*>(bytes); // NOLINT(performance-no-int-to-ptr)
}

/// Feeds `count` attributes, a vec4 each, from one record an instance in the bound array buffer.
inline void point_at_instances(GLuint first_attribute, GLuint count, std::size_t first_record) {
    constexpr std::size_t vec4_bytes = 4 * sizeof(float);
    for (GLuint i = 0; i < count; ++i) {
        glEnableVertexAttribArray(first_attribute + i);
        glVertexAttribDivisor(first_attribute + i, 1);
        glVertexAttribPointer(first_attribute + i, 4, GL_FLOAT, GL_FALSE, static_cast<GLsizei>(count * vec4_bytes),
                              buffer_offset((first_record * count + i) * vec4_bytes));
    }
}

inline int integer_limit(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}
} // namespace amble::gpu
