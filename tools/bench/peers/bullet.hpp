#pragma once
#include <numeric>
#include <span>
#include <vector>

#include <btBulletCollisionCommon.h>

#include "amble/geometry/triangle.hpp"

namespace amble::bench {
inline btVector3 to_bullet(const Vec3& v) {
    return {v.x, v.y, v.z};
}

/// A level as Bullet's triangle mesh shape, with the arrays that the shape points into.
class BulletMesh {
public:
    explicit BulletMesh(std::span<const DTriangle> level)
        : points_(points_of(level)), corners_(corners_of(level)),
          arrays_(static_cast<int>(level.size()), corners_.data(), 3 * sizeof(int), static_cast<int>(points_.size()),
                  &points_.front().x, sizeof(Vec3)),
          shape_(&arrays_, level.size() < (1U << 21)) {} // The compressed tree numbers triangles in 21 bits.

    [[nodiscard]] btCollisionShape* shape() { return &shape_; }

private:
    static std::vector<Vec3> points_of(std::span<const DTriangle> level) {
        std::vector<Vec3> points;
        points.reserve(level.size() * 3);
        for (const DTriangle& t : level) points.insert(points.end(), {t.a, t.b, t.c});
        return points;
    }
    static std::vector<int> corners_of(std::span<const DTriangle> level) {
        std::vector<int> corners(level.size() * 3);
        std::iota(corners.begin(), corners.end(), 0);
        return corners;
    }

    std::vector<Vec3> points_;
    std::vector<int> corners_;
    btTriangleIndexVertexArray arrays_;
    btBvhTriangleMeshShape shape_;
};
} // namespace amble::bench
