// Built with -mavx2 on x86-64, and empty elsewhere.
#include "amble/geometry/facets/pack_kernel.hpp"

#ifdef __AVX2__
namespace amble::detail {
PackKernel avx2_kernel() {
    using Float8 = float __attribute__((vector_size(32)));
    return {VectorKernel<Float8>::prepare, VectorKernel<Float8>::select};
}
} // namespace amble::detail
#endif
