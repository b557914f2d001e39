#pragma once
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "amble/geometry/bounds.hpp"
#include "amble/geometry/triangle.hpp"

namespace amble {
struct Bvh;

struct MeshRayHit {
    double distance; ///< In lengths of the ray's direction.
    DVec3 normal;    ///< The triangle's, unit length, on the side that the ray came from.
    TriangleId triangle;
};

/// Triangles in a BVH. It never changes, so threads and Worlds may share it. Searches never allocate.
/// Corners are floats relative to origin(), so a mesh far from zero is as exact as one around it.
class CollisionMesh {
public:
    /// Copies the triangles, with an origin near their middle.
    /// Throws std::invalid_argument if a corner is not finite, or there are 2^29 triangles or more.
    explicit CollisionMesh(std::span<const DTriangle> triangles);
    /// For corners that are already relative to `origin`. It throws likewise.
    explicit CollisionMesh(std::vector<Triangle> triangles, const DVec3& origin = DVec3{0});

    [[nodiscard]] const DVec3& origin() const { return origin_; }
    /// With the origin added.
    [[nodiscard]] const DBounds& bounds() const { return bounds_; }
    /// Relative to origin(), in the tree's order; ids() gives each one's original index.
    [[nodiscard]] std::span<const Triangle> triangles() const { return triangles_; }
    [[nodiscard]] std::span<const TriangleId> ids() const;
    [[nodiscard]] std::size_t memory_bytes() const;

    /// The first triangle on the ray within `limit` lengths of `direction`. Ties go to the lowest id.
    /// `from` includes the origin. A ray that is not finite hits nothing.
    [[nodiscard]] std::optional<MeshRayHit> cast_ray(const DVec3& from, const DVec3& direction, double limit,
                                                     bool fronts_only = false) const;

private:
    friend class MeshSearch;

    void build();

    std::vector<Triangle> triangles_;
    std::shared_ptr<const Bvh> bvh_;
    DVec3 origin_{0};
    DBounds bounds_;
};
} // namespace amble
