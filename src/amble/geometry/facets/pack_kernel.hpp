#pragma once
#include <cstring>

#ifdef __SSE2__
#include <immintrin.h>
#endif

#include "amble/geometry/facets/facet_pack.hpp"

// The 4-wide and 8-wide kernels. Each width is instantiated in one file only, so the linker cannot mix their code.
namespace amble::detail {
template <class Lanes>
struct VectorKernel {
    static constexpr int width = sizeof(Lanes) / sizeof(float);
    // A generous bound on the float rounding error, relative to the size of a coordinate.
    static constexpr float rounding = 2e-6f;

    struct WidePoint {
        Lanes x, y, z;
    };

    static Lanes load(const float* row) {
        Lanes value;
        std::memcpy(&value, row, sizeof value);
        return value;
    }
    static WidePoint load(const FacetPack::Row* rows, int lane) {
        return {load(rows[0] + lane), load(rows[1] + lane), load(rows[2] + lane)};
    }
    static void store(float* row, Lanes value) { std::memcpy(row, &value, sizeof value); }
    static void store(FacetPack::Row* rows, int lane, const WidePoint& p) {
        store(rows[0] + lane, p.x);
        store(rows[1] + lane, p.y);
        store(rows[2] + lane, p.z);
    }

    static Lanes splat(float value) { return value - Lanes{}; }
    static Lanes min(Lanes a, Lanes b) { return a < b ? a : b; }
    static Lanes max(Lanes a, Lanes b) { return b < a ? a : b; }
    static WidePoint min(const WidePoint& a, const WidePoint& b) {
        return {min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)};
    }
    static WidePoint max(const WidePoint& a, const WidePoint& b) {
        return {max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)};
    }
    static WidePoint minus(const WidePoint& a, const WidePoint& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    static Lanes dot(const WidePoint& a, const WidePoint& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
    static WidePoint cross(const WidePoint& a, const WidePoint& b) {
        return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    }

    // Normalises `v`. Returns zero unless its squared length is over `least`.
    static WidePoint unit(const WidePoint& v, Lanes least) {
        const Lanes square = dot(v, v);
        Lanes size;
#pragma GCC unroll 8
        for (int i = 0; i < width; ++i) size[i] = __builtin_sqrtf(square[i]);
        const Lanes scale = square > least + 1e-30f ? 1 / size : Lanes{};
        return {v.x * scale, v.y * scale, v.z * scale};
    }

    // Bit i is set unless a[i] > b[i], so that a lane that overflowed goes to the exact test.
    static std::uint64_t not_over(Lanes a, Lanes b) {
        const auto over = a > b;
        unsigned bits = 0;
#ifdef __AVX__
        if constexpr (width == 8) bits = _mm256_movemask_ps(reinterpret_cast<__m256>(over));
#endif
#ifdef __SSE2__
        if constexpr (width == 4) bits = _mm_movemask_ps(reinterpret_cast<__m128>(over));
#else
        for (int i = 0; i < width; ++i) bits |= over[i] & (1 << i);
#endif
        return bits ^ ((1U << width) - 1);
    }

    // Extents are measured along the computed directions, so an inaccurate normal costs speed but never loses a hit.
    static void prepare_lanes(FacetPack& pack, int lane) {
        const WidePoint a = load(pack.corners[0], lane);
        const WidePoint b = load(pack.corners[1], lane);
        const WidePoint c = load(pack.corners[2], lane);
        const WidePoint low = min(a, min(b, c));
        const WidePoint high = max(a, max(b, c));
        store(pack.min, lane, low);
        store(pack.max, lane, high);
        const WidePoint far = max(high, WidePoint{-low.x, -low.y, -low.z});
        store(pack.slack + lane, load(pack.radius + lane) + (far.x + far.y + far.z) * rounding);

        const WidePoint normal = unit(cross(minus(b, a), minus(c, a)), Lanes{});
        store(pack.normal, lane, normal);
        store(pack.normal_min + lane, min(dot(a, normal), min(dot(b, normal), dot(c, normal))));
        store(pack.normal_max + lane, max(dot(a, normal), max(dot(b, normal), dot(c, normal))));
        const auto prepare_edge = [&](int index, const WidePoint& edge) {
            // An edge far from perpendicular to the normal belongs to a sliver, and gives no reliable direction.
            const WidePoint outward = unit(cross(edge, normal), dot(edge, edge) * 0.25f);
            store(pack.outward[index], lane, outward);
            store(pack.outward_max[index] + lane, max(dot(a, outward), max(dot(b, outward), dot(c, outward))));
        };
        prepare_edge(0, minus(b, a));
        prepare_edge(1, minus(c, b));
        prepare_edge(2, minus(a, c));
    }

    [[gnu::flatten]] static void prepare(FacetPack* packs, std::size_t count) {
        for (std::size_t i = 0; i < count; ++i)
            for (int lane = 0; lane < FacetPack::width; lane += width) prepare_lanes(packs[i], lane);
    }

    // Two lower bounds on the distance: between boxes, and across the triangle's plane and its farthest edge.
    static std::uint64_t select(const FacetPack* packs, std::uint64_t among, const PackQuery& probe) {
        const Lanes zero{};
        const WidePoint base{splat(probe.base[0]), splat(probe.base[1]), splat(probe.base[2])};
        const WidePoint motion{splat(probe.motion[0]), splat(probe.motion[1]), splat(probe.motion[2])};
        const WidePoint end{base.x + motion.x, base.y + motion.y, base.z + motion.z};
        const Lanes shaft = splat(probe.shaft);
        const WidePoint low = min(base, end);
        WidePoint high = max(base, end);
        high.y += shaft;
        const WidePoint far = max(high, WidePoint{-low.x, -low.y, -low.z});
        const Lanes probe_reach = probe.reach + (far.x + far.y + far.z + probe.reach) * rounding;
        const auto lowest_along = [&](const WidePoint& direction) {
            return dot(base, direction) + min(dot(motion, direction), zero) + min(shaft * direction.y, zero);
        };

        // Boxes first, with no branch, since which packs they will rule out cannot be predicted.
        std::uint64_t boxed = 0;
        const int end_bit = 64 - __builtin_clzll(among | 1);
        for (int i = 0; i < end_bit; i += width) {
            const FacetPack& pack = packs[i / FacetPack::width];
            const int lane = i % FacetPack::width;
            const Lanes reach = probe_reach + load(pack.slack + lane);
            const WidePoint gap = max(minus(load(pack.min, lane), high), minus(low, load(pack.max, lane)));
            const WidePoint apart{max(gap.x, zero), max(gap.y, zero), max(gap.z, zero)};
            boxed |= not_over(dot(apart, apart), reach * reach) << i;
        }
        boxed &= among;

        std::uint64_t chosen = 0;
        for (std::uint64_t left = boxed; left != 0;) {
            const unsigned i = __builtin_ctzll(left) & ~unsigned{width - 1};
            left &= ~(std::uint64_t{(1U << width) - 1} << i);
            const FacetPack& pack = packs[i / FacetPack::width];
            const int lane = static_cast<int>(i % FacetPack::width);
            const Lanes reach = probe_reach + load(pack.slack + lane);
            const WidePoint normal = load(pack.normal, lane);
            const Lanes at_base = dot(base, normal);
            const Lanes by_motion = dot(motion, normal);
            const Lanes by_shaft = shaft * normal.y;
            const Lanes above = at_base + min(by_motion, zero) + min(by_shaft, zero) - load(pack.normal_max + lane);
            const Lanes below = load(pack.normal_min + lane) - at_base - max(by_motion, zero) - max(by_shaft, zero);
            const Lanes across = max(max(above, below), zero);
            if ((not_over(across, reach) << i & boxed) == 0) continue;

            Lanes beyond = zero;
#pragma GCC unroll 3
            for (int edge = 0; edge < 3; ++edge)
                beyond =
                    max(beyond, lowest_along(load(pack.outward[edge], lane)) - load(pack.outward_max[edge] + lane));
            chosen |= not_over(across * across + beyond * beyond, reach * reach) << i;
        }
        return chosen & boxed;
    }
};

PackKernel avx2_kernel();
} // namespace amble::detail
