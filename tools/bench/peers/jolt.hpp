#pragma once
// clang-format off
#include <Jolt/Jolt.h> // Before its other headers.
// clang-format on
#include <span>
#include <stdexcept>

#include <Jolt/Core/Factory.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/RegisterTypes.h>

#include "amble/geometry/triangle.hpp"

namespace amble::bench {
/// Call it before anything else of Jolt's.
inline void start_jolt() {
    if (JPH::Factory::sInstance != nullptr) return;
    JPH::RegisterDefaultAllocator();
    JPH::Factory::sInstance = new JPH::Factory;
    JPH::RegisterTypes();
}

inline JPH::Vec3 to_jolt(const Vec3& v) {
    return {v.x, v.y, v.z};
}

inline DVec3 from_jolt(JPH::Vec3Arg v) {
    return {v.GetX(), v.GetY(), v.GetZ()};
}

/// Given loose triangles, Jolt welds their corners, which it needs in order to tell seams from real edges.
inline JPH::ShapeRefC jolt_mesh(std::span<const DTriangle> level) {
    JPH::TriangleList triangles;
    for (const DTriangle& t : level) triangles.emplace_back(to_jolt(t.a), to_jolt(t.b), to_jolt(t.c));
    const JPH::ShapeSettings::ShapeResult shape = JPH::MeshShapeSettings(triangles).Create();
    if (shape.HasError()) throw std::runtime_error(shape.GetError().c_str());
    return shape.Get().GetPtr();
}
} // namespace amble::bench
