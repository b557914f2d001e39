#pragma once

namespace amble {
/// The vector code with which a Mover rules out distant triangles, and the bodies' solver works on several contacts at
/// once. It changes the speed, and never a result.
enum class Kernel {
    fastest,    ///< The widest that the processor has.
    scalar,     ///< Rules nothing out, and is the reference for the others. The solver is then four wide.
    four_wide,  ///< SSE2 or NEON.
    eight_wide, ///< AVX2.
};

/// Whether this processor can run the kernel. Only `eight_wide` may be missing.
[[nodiscard]] bool is_available(Kernel kernel);
} // namespace amble
