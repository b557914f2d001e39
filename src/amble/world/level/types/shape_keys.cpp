#include "amble/world/level/types/shape_keys.hpp"

namespace amble {
namespace {
Shape unchecked_shape(const ShapeKeys& keys) {
    const Vec3 half_extents = keys.size / 2.0;
    switch (keys.kind) {
    case ShapeKeys::ShapeKind::sphere: return Sphere{keys.radius};
    case ShapeKeys::ShapeKind::capsule: return Capsule{keys.radius, keys.height / 2};
    case ShapeKeys::ShapeKind::wedge: return Wedge{half_extents};
    case ShapeKeys::ShapeKind::aabb: return Aabb{half_extents};
    case ShapeKeys::ShapeKind::hull: return ConvexHull(std::vector<Vec3>(keys.points.begin(), keys.points.end()));
    case ShapeKeys::ShapeKind::plane: return Plane{keys.normal};
    default: return Box{half_extents};
    }
}
} // namespace

void ShapeKeys::describe(Fields& fields) {
    fields.choice("shape", kind, {"box", "sphere", "capsule", "wedge", "aabb", "hull", "plane"},
                  "Centred on the object");
    fields.size("size", size,
                "Of a box, aabb or wedge, from side to side. A wedge rises towards -Z; a negative y or z flips it", {});
    fields.read("radius", radius, "Of a sphere or capsule", above_zero);
    fields.read("height", height, "Of a capsule, from tip to tip", above_zero);
    fields.read("points", points, "That a hull wraps");
    fields.read("normal", normal, "Of a plane, which is solid behind");
    // The keys of one shape would otherwise be ignored in silence on another.
    if ((kind == ShapeKind::sphere || kind == ShapeKind::capsule) && fields.has("size")) fields.require("radius");
    for (const char* key : {"radius", "height", "points", "normal"})
        if (fields.has(key)) fields.require("shape");
}

Shape ShapeKeys::shape() const {
    Shape made = unchecked_shape(*this);
    validate(made);
    return made;
}
} // namespace amble
