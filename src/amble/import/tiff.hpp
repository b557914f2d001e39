#pragma once
#include <cstdint>
#include <string_view>
#include <utility>

#include "amble/model/model.hpp"

// The first image of a TIFF file, read by libtiff. All of these are safe from many threads.
namespace amble::importing {
[[nodiscard]] bool is_tiff(std::string_view bytes);

/// Its width and height in pixels; zeros if its header is damaged.
[[nodiscard]] std::pair<std::uint32_t, std::uint32_t> tiff_size(std::string_view bytes);

/// Fills the pixels of `image`, which already has that size. Returns false if libtiff cannot.
[[nodiscard]] bool decode_tiff(std::string_view bytes, Image& image);
} // namespace amble::importing
