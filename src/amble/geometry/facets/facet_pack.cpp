#include <stdexcept>

#include "amble/geometry/facets/pack_kernel.hpp"
#include "amble/geometry/lanes.hpp"

namespace amble {
PackKernel pack_kernel(Kernel kernel) {
    if (!is_available(kernel)) throw std::invalid_argument("the 8-wide kernel needs a processor with AVX2");
    if (kernel == Kernel::scalar)
        return {[](FacetPack*, std::size_t) {},
                [](const FacetPack*, std::uint64_t among, const PackQuery&) { return among; }};
#ifdef __x86_64__
    if (kernel != Kernel::four_wide && is_available(Kernel::eight_wide)) return detail::avx2_kernel();
#endif
    return {detail::VectorKernel<lanes::Float4>::prepare, detail::VectorKernel<lanes::Float4>::select};
}
} // namespace amble
