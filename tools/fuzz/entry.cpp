#include <cstdint>

#include "fuzz/subjects.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    amble::fuzzing::AMBLE_FUZZ_SUBJECT({reinterpret_cast<const char*>(bytes), size});
    return 0;
}
