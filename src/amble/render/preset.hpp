#pragma once
#include <array>
#include <string_view>

#include "amble/render/quality.hpp"

namespace amble {
/// In Quality's order.
inline constexpr std::array<std::string_view, 3> quality_names{"low", "medium", "high"};

/// Throws an Error that suggests the nearest name.
[[nodiscard]] Quality quality_named(std::string_view name);

/// What a Quality buys.
struct Preset {
    static constexpr int most_cascades = 4; ///< As in frame.glsl.

    /// A shadow map's half width over its reach: room for the eye to be off its centre, and for the filter.
    static constexpr double shadow_slack = 1.16;

    bool detail;    ///< Bounced light, highlights, reflections, creases, clouds, haze, normal and roughness maps.
    int samples;    ///< A pixel; 1 for no multisampling.
    int anisotropy; ///< 1 for none.
    int lamps;      ///< About how many lamps with no range may reach one place.
    int moving_shadow_lamps; ///< How many lamps at once show the shadows of moving things.
    int lamp_shadow_size;    ///< The most texels along a face of a lamp's shadow cube.
    int lamp_shadow_texels;  ///< For all lamps together.
    int shadow_size;         ///< Texels along each shadow map.
    int shadow_taps;         ///< Filtered lookups along each side of the shadow filter.
    int cascades;
    std::array<double, most_cascades> shadow_reach; ///< Metres from the eye that each shadow map covers.
};

[[nodiscard]] const Preset& preset_of(Quality quality);
} // namespace amble
