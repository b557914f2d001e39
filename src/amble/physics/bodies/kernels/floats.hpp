#pragma once
#include <array>
#include <cmath>

#include "amble/geometry/lanes.hpp"

// All that differs between the two widths at which this folder is compiled. See eight_wide.cpp.
#ifdef AMBLE_EIGHT_WIDE
#define AMBLE_WIDTH eight_wide
#else
#define AMBLE_WIDTH four_wide
#endif

namespace amble::bodies::AMBLE_WIDTH {
#ifdef AMBLE_EIGHT_WIDE
using Floats = float __attribute__((vector_size(32)));
using Mask = int __attribute__((vector_size(32)));

inline Floats square_root(Floats a) {
    return _mm256_sqrt_ps(a);
}

inline bool any(Mask mask) {
    return _mm256_movemask_ps(reinterpret_cast<Floats>(mask)) != 0;
}

/// Rows become columns, in each half by itself.
inline std::array<Floats, 4> transposed(Floats a, Floats b, Floats c, Floats d) {
    const Floats ab_low = _mm256_unpacklo_ps(a, b);
    const Floats ab_high = _mm256_unpackhi_ps(a, b);
    const Floats cd_low = _mm256_unpacklo_ps(c, d);
    const Floats cd_high = _mm256_unpackhi_ps(c, d);
    constexpr int first_two = 0x44;
    constexpr int last_two = 0xEE;
    return {_mm256_shuffle_ps(ab_low, cd_low, first_two), _mm256_shuffle_ps(ab_low, cd_low, last_two),
            _mm256_shuffle_ps(ab_high, cd_high, first_two), _mm256_shuffle_ps(ab_high, cd_high, last_two)};
}

/// One of the four rows that transposed() takes, given the four floats that `of(lane)` has for each lane.
template <class Of>
Floats load_row(int row, Of&& of) {
    return _mm256_set_m128(of(row + 4), of(row));
}

template <class Of>
void store_row(int row, Of&& of, Floats value) {
    of(row) = _mm256_castps256_ps128(value);
    of(row + 4) = _mm256_extractf128_ps(value, 1);
}
#else
using Floats = lanes::Float4;
using Mask = lanes::Mask4;

inline Floats square_root(Floats a) {
#ifdef __SSE2__
    return _mm_sqrt_ps(a);
#else
    return Floats{std::sqrt(a[0]), std::sqrt(a[1]), std::sqrt(a[2]), std::sqrt(a[3])};
#endif
}

inline bool any(Mask mask) {
    return lanes::bits(mask) != 0;
}

/// Rows become columns.
inline std::array<Floats, 4> transposed(Floats a, Floats b, Floats c, Floats d) {
    const Floats ab_low = __builtin_shufflevector(a, b, 0, 4, 1, 5);
    const Floats ab_high = __builtin_shufflevector(a, b, 2, 6, 3, 7);
    const Floats cd_low = __builtin_shufflevector(c, d, 0, 4, 1, 5);
    const Floats cd_high = __builtin_shufflevector(c, d, 2, 6, 3, 7);
    return {__builtin_shufflevector(ab_low, cd_low, 0, 1, 4, 5), __builtin_shufflevector(ab_low, cd_low, 2, 3, 6, 7),
            __builtin_shufflevector(ab_high, cd_high, 0, 1, 4, 5),
            __builtin_shufflevector(ab_high, cd_high, 2, 3, 6, 7)};
}

template <class Of>
Floats load_row(int row, Of&& of) {
    return of(row);
}

template <class Of>
void store_row(int row, Of&& of, Floats value) {
    of(row) = value;
}
#endif

constexpr int lane_count = sizeof(Floats) / sizeof(float);

inline Floats splat(float value) {
    return value - Floats{};
}

inline Floats min(Floats a, Floats b) {
    return a < b ? a : b;
}

inline Floats max(Floats a, Floats b) {
    return b < a ? a : b;
}
} // namespace amble::bodies::AMBLE_WIDTH
