#include <ctime>
#include <map>
#include <vector>

#include <fmt/format.h>

#include "bench/bench.hpp"

namespace amble::bench {
namespace {
struct Entry {
    const char* usage;
    void (*run)(Words);
};

std::map<std::string, Entry>& scenes() {
    static std::map<std::string, Entry> all;
    return all;
}

double seconds_on(clockid_t clock) {
    timespec now{};
    clock_gettime(clock, &now);
    return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

int run_scene(const std::vector<std::string>& words) {
    const auto scene = words.empty() ? scenes().end() : scenes().find(words.front());
    if (scene != scenes().end()) {
        scene->second.run(Words(words).subspan(1));
        return 0;
    }
    const bool asked = !words.empty() && (words.front() == "--help" || words.front() == "-h");
    for (const auto& [name, entry] : scenes())
        fmt::print(asked ? stdout : stderr, "amble-bench {} {}\n", name, entry.usage);
    return asked ? 0 : 2;
}
} // namespace

Scene::Scene(const char* name, const char* usage, void (*run)(Words)) noexcept {
    scenes()[name] = {usage, run};
}

double cpu_seconds() {
    return seconds_on(CLOCK_PROCESS_CPUTIME_ID);
}

double wall_seconds() {
    return seconds_on(CLOCK_MONOTONIC);
}
} // namespace amble::bench

int main(int argc, char** argv) {
    try {
        return amble::bench::run_scene({argv + 1, argv + argc});
    } catch (const std::exception& error) {
        std::fprintf(stderr, "amble-bench: %s\n", error.what());
        return 2;
    }
}
