#include "import/assimp_leaks.hpp"

namespace {
bool leaks_excused = false;
} // namespace

void amble::testing::excuse_assimp_leaks() {
    leaks_excused = true;
}

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): LeakSanitizer's name.
extern "C" int __lsan_is_turned_off() {
    return leaks_excused ? 1 : 0;
}
