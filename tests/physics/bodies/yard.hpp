#pragma once
#include <cmath>

#include "amble/physics/bodies/simulation.hpp"

namespace amble::testing {
/// A square of `cells` by `cells` one-metre squares, two triangles each, level and centred on the origin.
inline TriangleMesh tiled_floor(int cells) {
    std::vector<Triangle> triangles;
    for (int row = 0; row < cells; ++row) {
        for (int column = 0; column < cells; ++column) {
            const Vec3 corner(column - cells / 2.0, 0, row - cells / 2.0);
            triangles.push_back({corner, corner + Vec3(0, 0, 1), corner + Vec3(1, 0, 0)});
            triangles.push_back({corner + Vec3(1, 0, 1), corner + Vec3(1, 0, 0), corner + Vec3(0, 0, 1)});
        }
    }
    return {std::make_shared<CollisionMesh>(triangles)};
}

/// A Simulation, with short ways to fill it and run it.
struct Yard : Simulation {
    static constexpr double gravity = 9.81;
    static constexpr float tick = 1.0f / 60;

    ColliderId last_collider{};

    /// A body of one collider.
    BodyId add(const Shape& shape, const Pose& pose, const BodyDefinition& body = {},
               const ColliderDefinition& collider = {}) {
        const BodyId id = add_body(pose, body);
        last_collider = add_collider(id, {shape}, collider);
        return id;
    }
    BodyId add_fixed(const Shape& shape, const Pose& pose = {}, const ColliderDefinition& collider = {}) {
        return add(shape, pose, {.motion = Motion::fixed}, collider);
    }

    void run(double seconds) {
        for (long i = std::lround(seconds * 60); i > 0; --i) step(tick);
    }
    [[nodiscard]] DVec3 position(BodyId body) const { return pose(body).position; }
};
} // namespace amble::testing
