#pragma once
#include <optional>

#include "amble/render/light/lighting.hpp"

namespace amble::light {
/// How the light of a picture is shown.
struct Exposure {
    float scale = 1;     ///< Multiplies all light before tone mapping.
    float fill = 0;      ///< The least ambient light, as it is shown: 1 reads a closed room.
    float sky_scale = 1; ///< Multiplies the painted sky and the haze, so that a night sky stays dark.
};

/// Adapts to the luminance that is seen, as eyes do.
class Adaptation {
public:
    /// Takes the base 2 logarithms of the luminance at points across a picture, and reorders them.
    void see(std::span<float> stops);
    /// Moves towards what was last seen.
    void advance(double seconds);
    /// Jumps to what was last seen.
    void settle() { adapted_ = seen_.value_or(adapted_); }

    [[nodiscard]] bool has_seen() const { return seen_.has_value(); }
    [[nodiscard]] Exposure exposure(const Lighting& lighting) const;

private:
    std::optional<float> seen_; ///< In stops.
    float adapted_ = 0;
};
} // namespace amble::light
