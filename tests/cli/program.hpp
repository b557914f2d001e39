#pragma once
#include "testing/expect.hpp"
#include "testing/process.hpp"

#ifdef __has_feature
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define AMBLE_SANITIZED
#endif
#elif defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define AMBLE_SANITIZED
#endif

namespace amble::testing {
/// Enough memory and time for any honest work of these tests, and too little to take a huge file at its word.
#ifdef AMBLE_SANITIZED
inline constexpr Hardship capped{.seconds = 50}; // A sanitizer reserves terabytes of address space.
#else
inline constexpr Hardship capped{.memory = std::uint64_t{3} << 29, .seconds = 20};
#endif

inline const std::string floor_triangle = "v -9 0 9\nv 9 0 9\nv 0 0 -9\nf 1 2 3\n";

/// Runs the real program in a scratch folder that holds `floor.obj`.
class Program : public ::testing::Test {
protected:
    Program() { folder.write("floor.obj", floor_triangle); }

    /// Its exit status, minus the signal that killed it, or -1 if it does not end.
    int amble(std::vector<std::string> words, const Hardship& hardship = {}) {
        words.insert(words.begin(), AMBLE_PROGRAM);
        Process process(words, folder.path(), hardship);
        const int status = process.wait().value_or(-1);
        output = process.output();
        errors = process.errors();
        return status;
    }

    /// A build with no window has no `amble render`.
    bool can_render() { return amble({"--help"}) == 0 && contains(output, "  render"); }

    ScratchFolder folder;
    std::string output;
    std::string errors;
};
} // namespace amble::testing
