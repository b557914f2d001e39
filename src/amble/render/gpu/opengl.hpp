#pragma once
// The renderer calls only what OpenGL 3.3 and WebGL 2 have in common. driver.hpp has the rest.
#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#include <webgl/webgl1_ext.h>
#include <webgl/webgl2.h>
#define GL_DEPTH_CLAMP 0x864F // Of EXT_depth_clamp, which Emscripten's headers leave out.
#else
#include <glad/gl.h>
#endif
