#pragma once

namespace amble {
using GlFunction = void (*)();

/// Looks up OpenGL's functions for the context that has just been made current.
/// Throws an Error if it is older than 3.3.
void load_opengl(GlFunction (*find)(const char* name));

/// An OpenGL context that needs no display. It is current on this thread, and loaded, while it lives.
class HeadlessContext {
public:
    /// Throws an Error that says what to install if there is no driver.
    HeadlessContext();
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;
    ~HeadlessContext();

private:
    bool start(void* display);

    void* display_ = nullptr;
    void* context_ = nullptr;
};
} // namespace amble
