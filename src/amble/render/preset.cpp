#include "amble/render/preset.hpp"

#include <algorithm>

#include "amble/support/error.hpp"
#include "amble/support/text.hpp"

namespace amble {
Quality quality_named(std::string_view name) {
    const auto found = std::ranges::find(quality_names, lower_case(name));
    if (found == quality_names.end()) throw Error("unknown quality " + quote(name) + suggestion(name, quality_names));
    return static_cast<Quality>(found - quality_names.begin());
}

const Preset& preset_of(Quality quality) {
    static constexpr std::array<Preset, quality_names.size()> presets{{
        {.detail = false,
         .samples = 1,
         .anisotropy = 1,
         .lamps = 6,
         .moving_shadow_lamps = 2,
         .lamp_shadow_size = 256,
         .lamp_shadow_texels = 4'000'000,
         .shadow_size = 1024,
         .shadow_taps = 1,
         .cascades = 3,
         .shadow_reach = {8, 28, 120}},
        {.detail = true,
         .samples = 1,
         .anisotropy = 4,
         .lamps = 12,
         .moving_shadow_lamps = 4,
         .lamp_shadow_size = 512,
         .lamp_shadow_texels = 12'000'000,
         .shadow_size = 2048,
         .shadow_taps = 2,
         .cascades = 3,
         .shadow_reach = {10, 40, 200}},
        {.detail = true,
         .samples = 4,
         .anisotropy = 16,
         .lamps = 24,
         .moving_shadow_lamps = 8,
         .lamp_shadow_size = 512,
         .lamp_shadow_texels = 24'000'000,
         .shadow_size = 2048,
         .shadow_taps = 3,
         .cascades = 4,
         .shadow_reach = {7, 24, 90, 400}},
    }};
    return presets.at(static_cast<std::size_t>(quality));
}
} // namespace amble
