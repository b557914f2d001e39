#pragma once
#include <span>
#include <string>

namespace amble::bench {
using Words = std::span<const std::string>;

/// One of these at namespace scope adds `amble-bench NAME ...`. A scene prints its figures, and throws on bad usage.
struct Scene {
    Scene(const char* name, const char* usage, void (*run)(Words arguments)) noexcept;
};

/// Of the whole process, on all its threads.
double cpu_seconds();
double wall_seconds();

/// The processor time that `work` takes.
template <class Work>
double cpu_seconds_of(Work&& work) {
    const double start = cpu_seconds();
    work();
    return cpu_seconds() - start;
}
} // namespace amble::bench
