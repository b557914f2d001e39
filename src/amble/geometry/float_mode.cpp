#include "amble/geometry/float_mode.hpp"

// The rounding mode is also set through the C library, since on x86-64 strtod reads it from the x87 register.
// The empty asm statements keep the compiler from moving the caller's loads and stores across the change.
namespace amble {
void DefaultFloatMode::enter() {
    rounding_ = std::fegetround();
    if (rounding_ != FE_TONEAREST) std::fesetround(FE_TONEAREST);
    write(standard);
    asm volatile("" : : : "memory");
}

void DefaultFloatMode::leave() const {
    asm volatile("" : : : "memory");
    if (rounding_ != FE_TONEAREST) std::fesetround(rounding_);
    write(found_);
}
} // namespace amble
