#pragma once
#include <algorithm>
#include <cstdlib>

namespace amble::testing {
/// How many times more seeded cases to try than CI does: the variable AMBLE_SOAK, or 1.
inline int soak_factor() {
    const char* const text = std::getenv("AMBLE_SOAK");
    return text != nullptr ? static_cast<int>(std::clamp(std::strtol(text, nullptr, 10), 1L, 10000L)) : 1;
}
} // namespace amble::testing
