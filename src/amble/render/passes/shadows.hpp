#pragma once
#include "amble/render/gpu/frame_block.hpp"
#include "amble/render/passes/casters.hpp"

namespace amble::gpu {
/// The sun's shadows, in maps nested around the eye. Looking about does not move them, and walking moves them rarely
/// and by whole texels, so their edges do not crawl and they can be kept from frame to frame.
class ShadowMaps {
public:
    ShadowMaps(const Preset& preset, const DriverQuirks& driver);

    /// Draws what has changed, binds the maps, and says in `block` where they lie.
    void update(const Pass& pass, const light::Sun& sun, FrameBlock& block);

private:
    /// A cube in the sun's axes.
    struct ShadowVolume {
        DMat3 axes{0};
        DVec3 center{0};
        double half_width = 0;
        std::optional<double> cut; ///< The height above which a plan has no casters.

        [[nodiscard]] Frustum casters_region() const;
        bool operator==(const ShadowVolume&) const = default;
    };
    /// What a map was last drawn with.
    struct CachedCascade {
        ShadowVolume volume;
        CasterRecord casters;
    };

    [[nodiscard]] int update_cascade(const Pass& pass, int cascade, const ShadowVolume& volume);
    void draw_casters(const Pass& pass, const ShadowVolume& volume, const MeshSet& meshes) const;

    int size_;
    Features flattening_; ///< What shaders need where the driver cannot clamp depth.
    /// Two layers a cascade: what stands still, then a copy of that with the moving things added.
    ShadowLayers maps_;
    std::vector<CachedCascade> kept_;
};
} // namespace amble::gpu
