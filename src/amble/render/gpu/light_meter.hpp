#pragma once
#include <optional>
#include <vector>

#include "amble/render/gpu/target.hpp"

namespace amble::gpu {
/// Reads back the luminance that lit surfaces leave in a picture's alpha, at a few hundred points.
class LightMeter {
public:
    LightMeter();

    /// Starts a reading of the finished picture, which was drawn at `exposure`. It does not wait for the GPU.
    void start(const RenderTarget& picture, float exposure);
    [[nodiscard]] bool is_started() const { return exposure_.has_value(); }
    /// Whether finish() can be called, and will not wait.
    [[nodiscard]] bool has_reading() const { return is_started() && fence_->has_passed(); }
    /// Ends the reading, and returns the base 2 logarithm of each point's luminance before exposure.
    [[nodiscard]] std::vector<float> finish();

private:
    RenderTarget points_;
    Buffer bytes_;
    std::optional<float> exposure_;
    std::optional<Fence> fence_;
};
} // namespace amble::gpu
