// This folder's sources once more, for AVX2. It is empty on other processors.
#ifdef __x86_64__
// Every header from outside the folder comes first. Otherwise its inline functions would be compiled for AVX2 too,
// and the linker might choose those copies for a processor that cannot run them.
// So their templates must not copy an 8-wide vector: a std::pair of one crashes g++ 12 in a Debug build.
#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include <immintrin.h>

#include "amble/geometry/lanes.hpp"
#include "amble/physics/bodies/substeps.hpp"

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#else
#pragma GCC push_options
#pragma GCC target("avx2")
#endif

#include "amble/physics/bodies/kernels/batch.cpp"
#include "amble/physics/bodies/kernels/joint_batch.cpp"
#include "amble/physics/bodies/kernels/joint_batcher.cpp"
#include "amble/physics/bodies/kernels/substepper.cpp"

#ifdef __clang__
#pragma clang attribute pop
#else
#pragma GCC pop_options
#endif
#endif
