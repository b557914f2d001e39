#pragma once
#include <cfenv>
#include <cstdint>

namespace amble::testing {
/// While it lives, this thread rounds as asked, and flushes denormals to zero as a -ffast-math program does.
class OddFloatMode {
public:
    explicit OddFloatMode(int rounding) {
        std::fegetenv(&before_);
        std::fesetround(rounding);
#if defined(__x86_64__)
        constexpr unsigned flush_results_and_operands = 0x8040;
        __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | flush_results_and_operands);
#elif defined(__aarch64__)
        constexpr std::uint64_t flush_to_zero = 1U << 24;
        std::uint64_t word = 0;
        asm volatile("mrs %0, fpcr" : "=r"(word));
        asm volatile("msr fpcr, %0" : : "r"(word | flush_to_zero));
#endif
    }
    OddFloatMode(const OddFloatMode&) = delete;
    OddFloatMode& operator=(const OddFloatMode&) = delete;
    ~OddFloatMode() { std::fesetenv(&before_); }

private:
    std::fenv_t before_{};
};
} // namespace amble::testing
