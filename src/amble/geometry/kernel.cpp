#include "amble/geometry/kernel.hpp"

namespace amble {
bool is_available(Kernel kernel) {
#ifdef __x86_64__
    return kernel != Kernel::eight_wide || __builtin_cpu_supports("avx2");
#else
    return kernel != Kernel::eight_wide;
#endif
}
} // namespace amble
