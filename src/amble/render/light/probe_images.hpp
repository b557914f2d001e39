#pragma once
#include <cstdint>

#include "amble/render/light/probe_field.hpp"

namespace amble::light {
/// A ProbeField as the textures that probes.glsl reads, made off the main thread.
struct ProbeImages {
    static constexpr int across = 64; ///< Probes in a row of `records` and of `walls`.
    static constexpr int record_texels =
        7; ///< Six faces, then the offset and the share of sky, which is -1 if it is buried.

    std::vector<ProbeGrid> grids; ///< With no slots of their own.
    std::vector<int> slots;       ///< Those of one grid after another.
    int rows = 0;
    std::vector<Vec4> records;
    std::vector<std::uint16_t> walls; ///< Half floats.
};

[[nodiscard]] ProbeImages images_of(const ProbeField& field);
} // namespace amble::light
