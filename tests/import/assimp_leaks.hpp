#pragma once

namespace amble::testing {
/// Turns LeakSanitizer off for this process, which under ctest is one test. For files on which assimp itself leaks.
/// Suppressing all that assimp allocates would also hide a scene that amble forgot to free.
void excuse_assimp_leaks();
} // namespace amble::testing
