#pragma once
#include "amble/render/gpu/data_texture.hpp"
#include "amble/render/light/lighting.hpp"

namespace amble::gpu {
/// The lamps whose light may be in view, the nearest first. There are no more than every driver's textures hold.
[[nodiscard]] std::vector<light::Lamp> lamps_in_view(std::span<const light::Lamp> lamps, const DVec3& eye,
                                                     const Frustum& visible);

/// Clustered shading: the view is cut into tiles, and those into slices of depth. A pixel visits only the lamps that
/// reach its cluster.
class LampClusters {
public:
    static constexpr std::size_t most_lamps = 2000;

    /// Sends and binds both textures. `slots` says where each lamp's shadows lie.
    void update(std::span<const light::Lamp> lamps, std::span<const Vec3> slots, const View& view, PictureSize size);

private:
    DataTexture records_; ///< A row of four texels for each lamp.
    DataTexture lists_;   ///< For each cluster, `start << 8 | count`; then the lamps' rows, at those starts.
    std::vector<std::vector<int>> members_;
};
} // namespace amble::gpu
