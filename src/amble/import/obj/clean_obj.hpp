#pragma once
#include "amble/import/assimp/primitives.hpp"

namespace amble::importing {
/// The faces of one object that have one material.
struct ObjPart {
    std::string material;
    std::vector<FaceRun> runs;
};

struct ObjObject {
    std::string name;
    std::vector<ObjPart> parts;
};

/// An OBJ file in the one spelling that assimp reads correctly. The text has vertices and faces only, as one mesh:
/// assimp cuts names short, and takes time as the square of the number of objects and materials.
struct CleanObj {
    std::string text;
    std::size_t faces = 0;
    bool colors = false; ///< Whether any vertex has a colour of its own.
    std::vector<ObjObject> objects;
    std::vector<std::string> libraries; ///< What each `mtllib` says.
};

/// What to subtract from the vertices of `text` so that floats can hold them: zero, unless most are far away.
[[nodiscard]] DVec3 obj_origin(std::string_view text, double scale);

/// Checks each statement of the UTF-8 `text` and writes it anew, less `origin`. Throws an Error with the line.
[[nodiscard]] CleanObj clean_obj(ImportJob& job, std::string_view text, const DVec3& origin);
} // namespace amble::importing
