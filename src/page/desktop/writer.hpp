#pragma once
#include "page/bundle.hpp"
#include "page/streams.hpp"

namespace amble::page {
struct WrittenBundle {
    std::vector<ByteWriter> streams; ///< To be compressed into the first part of a payload.
    std::vector<std::shared_ptr<const Image>> images;
    std::uint64_t triangles = 0; ///< Of distinct meshes.
};

/// All that the simulation reads is kept to the bit. Normals, texture coordinates and vertex colours are rounded, by
/// less than can be seen. The names of images and the paths of models' sources are left out.
[[nodiscard]] WrittenBundle write_bundle(const Bundle& bundle);
} // namespace amble::page
