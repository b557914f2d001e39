#pragma once
#include "amble/render/gpu/meshes.hpp"

namespace amble::gpu {
/// Laid out as in instance.glsl.
struct InstanceRecord {
    std::array<Vec4, 3> rows;
    Vec4 tint;

    /// The subtraction is in double, so that a level far from the origin is as steady as one around it.
    [[nodiscard]] static InstanceRecord of(const MeshInstance& placed, const DVec3& origin);
};

/// Placements of one mesh that lie near each other. Their records stay on the GPU, and they are culled as one.
struct InstanceGroup {
    const MeshInstance* example; ///< The others are as fixed and as mirrored as this one.
    DBounds bounds;              ///< The records are relative to its centre.
    GLuint buffer;
    std::size_t first_record;
    std::size_t count;
    std::uint64_t fingerprint;
};

/// What a pass draws.
struct MeshSet {
    std::vector<MeshInstance> placed;
    std::vector<const InstanceGroup*> groups;
};

/// A hash of which mesh it is and where. That of several is their sum.
[[nodiscard]] std::uint64_t fingerprint_of(const MeshInstance& placed, Meshes& meshes);

/// Frame::still, arranged so that a frame does no work for each copy of a mesh that is placed often.
class StillMeshes {
public:
    /// Does nothing if they are those of the last call.
    void update(const std::shared_ptr<const std::vector<MeshInstance>>& still, Meshes& meshes);

    /// Counts up whenever they change.
    [[nodiscard]] std::uint64_t version() const { return version_; }
    /// Appends those that may touch the region.
    void find(const Frustum& region, MeshSet& found) const;
    /// Of what find() would append.
    [[nodiscard]] std::uint64_t fingerprint(const Frustum& region) const;

private:
    struct BoundedMesh {
        const MeshInstance* placed;
        DBounds bounds;
        std::uint64_t fingerprint;
    };

    void add_groups(std::span<BoundedMesh> members, std::vector<InstanceRecord>& records);

    std::shared_ptr<const std::vector<MeshInstance>> source_;
    std::uint64_t version_ = 0;
    std::vector<BoundedMesh> singles_;
    std::vector<InstanceGroup> groups_;
    Buffer records_;
};
} // namespace amble::gpu
