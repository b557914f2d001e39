#pragma once
#include <cfenv>
#include <cstdint>

namespace amble {
/// While it lives, this thread rounds to the nearest, keeps denormals and traps nothing, as a new process does.
/// Linking with -ffast-math turns denormals off, and a program may set the rounding; either would change results.
/// Where the mode is right already, it costs one read of a register.
class DefaultFloatMode {
public:
    DefaultFloatMode() : found_(read()) {
        if (differs()) enter();
    }
    DefaultFloatMode(const DefaultFloatMode&) = delete;
    DefaultFloatMode& operator=(const DefaultFloatMode&) = delete;
    ~DefaultFloatMode() {
        if (differs()) leave();
    }

private:
#if defined(__x86_64__)
    using Word = std::uint32_t;              // MXCSR.
    static constexpr Word control = 0xFFC0;  // All but the flags that record past exceptions.
    static constexpr Word standard = 0x1F80; // Every exception masked.
    static Word read() { return __builtin_ia32_stmxcsr(); }
    static void write(Word word) { __builtin_ia32_ldmxcsr(word); }
#elif defined(__aarch64__)
    using Word = std::uint64_t; // FPCR.
    static constexpr Word control = ~Word{0};
    static constexpr Word standard = 0;
    static Word read() {
        Word word;
        asm volatile("mrs %0, fpcr" : "=r"(word));
        return word;
    }
    static void write(Word word) { asm volatile("msr fpcr, %0" : : "r"(word)); }
#else
    using Word = int; // Elsewhere, only the rounding mode is controlled.
    static constexpr Word control = ~0;
    static constexpr Word standard = FE_TONEAREST;
    static Word read() { return std::fegetround(); }
    static void write(Word word) { std::fesetround(word); }
#endif

    [[nodiscard]] bool differs() const { return (found_ & control) != standard; }
    [[gnu::cold, gnu::noinline]] void enter();
    [[gnu::cold, gnu::noinline]] void leave() const;

    Word found_;
    int rounding_ = FE_TONEAREST;
};
} // namespace amble
