#pragma once
#include "amble/render/gpu/data_texture.hpp"
#include "amble/render/gpu/frame_block.hpp"
#include "amble/render/light/bake_thread.hpp"

namespace amble::gpu {
/// Keeps a bake going for the frames that are drawn, and its latest probes on the GPU.
class BouncedLight {
public:
    /// See Baker for `stored`.
    explicit BouncedLight(std::shared_ptr<const light::ProbeField> stored);

    /// Binds the probes that there are so far, and says in `block` where they lie.
    void update(const Frame& frame, const light::Lighting& lighting, FrameBlock& block);
    /// Returns when the light for this frame has settled.
    void wait(const Frame& frame, const light::Lighting& lighting);

    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    void upload(const light::ProbeImages& images);

    light::BakeThread thread_;
    std::weak_ptr<const void> offered_; ///< The still meshes that the bake last got.
    double since_offer_ = 0;            ///< Seconds.
    bool drew_level_ = false;           ///< In the last frame.
    std::vector<light::ProbeGrid> grids_;
    DataTexture slots_;
    DataTexture records_;
    DataTexture walls_;
    std::size_t bytes_ = 0;
};
} // namespace amble::gpu
