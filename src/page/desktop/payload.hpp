#pragma once
#include "page/desktop/gather.hpp"

namespace amble::page {
struct Payload {
    std::string bytes;            ///< What an Unpacker reads.
    std::uint64_t mesh_bytes = 0; ///< With the level files, the sounds and the walks.
    std::uint64_t image_bytes = 0;
    std::uint64_t light_bytes = 0;
    std::vector<std::string> warnings; ///< Of what was given up to make it fit.
};

/// Traces the light, and packs everything into the room that `most_growth` allows. Meshes are never lessened, so images
/// and light give way. Throws an Error, before any of that work, if the level is too large for a page.
[[nodiscard]] Payload make_payload(const Gathered& level, const decltype(ImportOptions::progress)& progress = {});
} // namespace amble::page
