#pragma once
#include <cstring>

#ifdef __SSE2__
#include <xmmintrin.h>
#endif

// Four floats at a time, which every processor that we build for has (SSE2, NEON). Each lane rounds as a float would.
namespace amble::lanes {
using Float4 = float __attribute__((vector_size(16)));
using Mask4 = int __attribute__((vector_size(16)));

inline Float4 load(const float* four) {
    Float4 value;
    std::memcpy(&value, four, sizeof value);
    return value;
}

inline Float4 splat(float value) {
    return Float4{value, value, value, value};
}

inline Float4 min(Float4 a, Float4 b) {
    return a < b ? a : b;
}

inline Float4 max(Float4 a, Float4 b) {
    return b < a ? a : b;
}

/// Bit i is set where lane i of a comparison is true.
inline unsigned bits(Mask4 mask) {
#ifdef __SSE2__
    return static_cast<unsigned>(_mm_movemask_ps(reinterpret_cast<__m128>(mask)));
#else
    return static_cast<unsigned>((mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8));
#endif
}
} // namespace amble::lanes
