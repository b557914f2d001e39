#pragma once
#include <cstdint>

namespace amble::page {
/// What an unpacked level may take. A page can address 4 GiB, and needs the rest while it loads.
constexpr std::uint64_t most_memory = std::uint64_t{1} << 30;
/// Of that, for a triangle: its vertices, and its copy for tracing light.
constexpr std::uint64_t memory_a_triangle = 150;
/// Pixels. Larger images are halved until they fit, as some phones would have to do.
constexpr int longest_image_side = 4096;
/// The level's share of a page, over the size of the level as a GLB.
constexpr double most_growth = 1.5;
/// Bytes past which mail and chat services commonly refuse a file.
constexpr std::uint64_t large_page = 25'000'000;
} // namespace amble::page
