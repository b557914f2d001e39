#pragma once
#include <span>

#include "amble/model/model.hpp"

namespace amble::page {
struct PackedImages {
    std::vector<std::string> files; ///< WebP, one for each image.
    std::uint64_t bytes = 0;
    int shrinkage = 1; ///< What the sides of large images were divided by, beyond longest_image_side.
};

/// The images at the best quality that fits in `room` bytes, or else at the worst. It uses every core.
[[nodiscard]] PackedImages pack_images(std::span<const std::shared_ptr<const Image>> images, std::uint64_t room);

/// The bytes of the image's pixels in a page.
[[nodiscard]] std::uint64_t memory_in_page(const Image& image);
} // namespace amble::page
