#pragma once
#include <optional>

#include "amble/render/light/bvh_search.hpp"
#include "amble/render/light/paint.hpp"

namespace amble::light {
/// A mesh's triangles and their paint, in a BVH. Unlit materials are left out, as they are from shadows.
class RayMesh {
public:
    explicit RayMesh(const MeshData& mesh);

    [[nodiscard]] const Bounds& bounds() const { return bounds_; }
    [[nodiscard]] Triangle triangle(std::uint32_t index) const;
    [[nodiscard]] const Paint& paint(std::uint32_t index) const { return paints_[index]; }
    [[nodiscard]] Vec3 emission(std::uint32_t index) const;
    /// The triangles that have an emission.
    [[nodiscard]] std::span<const std::uint32_t> emitters() const { return emitters_; }

    /// The first triangle on the ray, which is shortened to end there.
    [[nodiscard]] std::optional<std::uint32_t> first_hit(LightRay& ray, bool walls_only) const;
    /// Multiplies `light` by what each triangle on the ray passes. Returns whether none is left.
    bool absorb(const LightRay& ray, Vec3& light) const;
    /// False only if no triangle touches the box.
    [[nodiscard]] bool may_touch(const Bounds& box) const;

private:
    using Lanes3 = std::array<lanes::Float4, 3>;

    /// The triangles of one leaf, side by side. Unused lanes are collapsed.
    struct TrianglePack {
        Lanes3 corner{};
        Lanes3 first_edge{};
        Lanes3 second_edge{};

        /// A bit for each lane that the ray hits, and how far along it.
        unsigned intersect(const LightRay& ray, lanes::Float4& distances) const;
    };

    void pack(std::span<const Triangle> triangles, std::span<const Paint> paints, std::span<const TriangleId> leaf);

    std::vector<BvhNode> nodes_; ///< A leaf's index is that of its pack.
    std::vector<TrianglePack> packs_;
    std::vector<Paint> paints_;   ///< Four for each pack.
    std::vector<Vec3> emissives_; ///< One for each primitive.
    std::vector<std::uint32_t> emitters_;
    Bounds bounds_;
};
} // namespace amble::light
