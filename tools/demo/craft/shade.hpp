#pragma once
#include "demo/craft/mason.hpp"

namespace amble::demo {
/// Works out how much of the sky each part of each face sees, as a glTF occlusion map, and sets the faces'
/// `shade_uvs` to their places in it. Scenery is put on a white texel.
[[nodiscard]] Picture bake_shade(Faces& faces);
} // namespace amble::demo
