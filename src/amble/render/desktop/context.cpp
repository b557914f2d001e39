#include "amble/render/context.hpp"

#include <glad/gl.h>

#include "amble/support/error.hpp"

namespace amble {
void load_opengl(GlFunction (*find)(const char* name)) {
    if (gladLoadGL(find) == 0 || GLAD_GL_VERSION_3_3 == 0) throw Error("the graphics driver has no OpenGL 3.3");
}
} // namespace amble
