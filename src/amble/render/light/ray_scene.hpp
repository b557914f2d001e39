#pragma once
#include <map>

#include "amble/render/frame.hpp"
#include "amble/render/light/ray_mesh.hpp"

namespace amble::light {
struct SurfaceHit {
    float distance;
    Vec3 normal; ///< Unit length, on the side that the ray came from.
    bool is_back;
    Vec3 reflected;
    Vec3 passed;
    Vec3 emission;
    float emitter_density; ///< The chance, for each square metre here, that pick_emitter() picks this point.
};

/// A point on an emissive surface.
struct EmitterPoint {
    Vec3 position;
    Vec3 normal;
    Vec3 emission;
    float density; ///< As SurfaceHit::emitter_density.
};

/// Placed meshes for rays to hit. Placements share their mesh's BVH. Positions are relative to origin().
class RayScene {
public:
    RayScene() = default;
    /// It borrows the BVHs that `earlier` has built.
    RayScene(std::span<const MeshInstance> meshes, const DVec3& origin, const RayScene& earlier);

    [[nodiscard]] const DVec3& origin() const { return origin_; }
    /// With the origin added.
    [[nodiscard]] const DBounds& bounds() const { return bounds_; }

    [[nodiscard]] std::optional<SurfaceHit> first_hit(LightRay ray, bool walls_only = false) const;
    /// The share of light that gets from one end of the ray to the other.
    [[nodiscard]] Vec3 transmittance(const LightRay& ray) const;
    /// False only if no triangle touches the box.
    [[nodiscard]] bool may_touch(const Bounds& box) const;

    [[nodiscard]] bool has_emitters() const { return !emitters_.empty(); }
    /// Picks by power, given three numbers from 0 to 1.
    [[nodiscard]] EmitterPoint pick_emitter(const Vec3& random) const;

private:
    struct PlacedMesh {
        const RayMesh* mesh;
        Mat3 linear;
        Mat3 to_local;
        Vec3 offset;
        Vec3 tint;
        bool has_listed_emitters = false;

        [[nodiscard]] LightRay local(const LightRay& ray) const;
        [[nodiscard]] Triangle triangle(std::uint32_t index) const;
    };
    struct Emitter {
        std::uint32_t placed;
        std::uint32_t triangle;
        double power_so_far;
    };

    void list_emitters();
    [[nodiscard]] float density_of(const Vec3& emission) const;

    DVec3 origin_{0};
    DBounds bounds_;
    std::map<std::shared_ptr<const MeshData>, std::shared_ptr<const RayMesh>> meshes_;
    std::vector<BvhNode> nodes_ = build_bvh({}).nodes;
    std::vector<PlacedMesh> placed_; ///< In the tree's order.
    std::vector<Emitter> emitters_;
};
} // namespace amble::light
