#pragma once
#include <cstddef>
#include <cstdint>

#include "amble/geometry/kernel.hpp"

// This header is also compiled for AVX2. It holds only plain data, so no function is built both with and without it.
// NOLINTBEGIN(modernize-avoid-c-arrays)
namespace amble {
/// Eight facets in floats, relative to a point near the body. The caller fills `corners` and `radius`.
/// It is aligned no more than malloc aligns. glibc before 2.38 cannot reuse the hole that an over-aligned block leaves,
/// so making and dropping Movers would grow the heap without end.
struct alignas(16) FacetPack {
    static constexpr int width = 8;
    using Row = float[width];

    Row corners[3][3]; ///< By corner, then axis.
    Row radius;

    Row min[3];
    Row max[3];
    Row normal[3];
    Row normal_min; ///< The triangle's extent along `normal`.
    Row normal_max;
    Row outward[3][3]; ///< By edge, then axis: in the triangle's plane, pointing out across that edge.
    Row outward_max[3];
    Row slack; ///< The radius, plus a bound on the rounding error.
};

/// The space that an upright capsule's axis sweeps, and how near to it a facet has to be.
struct PackQuery {
    float base[3];
    float motion[3];
    float shaft;
    float reach;
};

/// Decides eight triangles at a time which ones the exact test needs to see. It never rules out one that is in reach,
/// so every kernel leads to the same result.
struct PackKernel {
    /// Works out the rest of each pack from its corners and radii.
    void (*prepare)(FacetPack* packs, std::size_t count);
    /// Of the facets in `among`, at bit 8 * pack + lane, those that may be within reach.
    std::uint64_t (*select)(const FacetPack* packs, std::uint64_t among, const PackQuery& probe);
};

/// Throws std::invalid_argument if the kernel is not available.
[[nodiscard]] PackKernel pack_kernel(Kernel kernel);
} // namespace amble
// NOLINTEND(modernize-avoid-c-arrays)
