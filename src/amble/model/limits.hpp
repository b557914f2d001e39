#pragma once
#include <cstddef>
#include <cstdint>

// What a level may hold. Each is well above what people bring, and is checked before the memory is taken.
namespace amble::limits {
constexpr std::uintmax_t file_bytes = std::uintmax_t{2} << 30;
constexpr std::size_t triangles = 50'000'000; ///< With every instance counted.
constexpr std::size_t objects = 2'000'000;
constexpr std::size_t nesting = 1024;        ///< Objects inside objects.
constexpr std::size_t face_corners = 32'768; ///< Cutting up a concave face takes time as their square.
constexpr int image_side = 16'384;           ///< Pixels.
constexpr std::uintmax_t image_bytes = std::uintmax_t{8} << 30; ///< Of all a model's images, decoded.
constexpr double coordinate = 1e12;                             ///< In a file's own units, which may be millimetres.
constexpr double distance = 5e7; ///< Metres from zero, along each axis: beyond every survey grid.

// These are for one model.
constexpr std::size_t clips = 10'000;
constexpr std::size_t channels = 1'000'000;
constexpr std::size_t key_numbers = 50'000'000;   ///< Times and values, counted for each channel that uses them.
constexpr std::size_t morph_offsets = 50'000'000; ///< Vertices times morph targets.
constexpr std::size_t skin_joints = 1'000'000;    ///< Counted for each skinned object.
constexpr std::size_t physics_nodes = 100'000;    ///< Nodes with a collider, a trigger, a motion or a joint.
constexpr std::size_t joint_parts = 12;           ///< The limits of one joint, and its drives.
constexpr std::size_t filter_systems = 256;       ///< Names in one list of a collision filter.
} // namespace amble::limits
