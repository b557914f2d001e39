#include "amble/replay/report/result_text.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace amble {
namespace {
constexpr std::size_t most_described = 50; // Failures of one walk. The rest are only counted.

double seconds_at(std::int64_t tick) {
    return static_cast<double>(tick) * tick_seconds;
}
} // namespace

std::string describe(const WalkResult& result, const Failure& failure) {
    std::string text = result.path.string() + (failure.line != 0 ? fmt::format(":{}", failure.line) : "");
    text += fmt::format(": tick {} ({:.2f} s): ", failure.tick, seconds_at(failure.tick));
    for (const char c : failure.message) text += c == '\n' ? "\n    " : std::string(1, c);
    if (failure.last_tick > failure.tick)
        text += fmt::format("\n    until tick {} ({:.2f} s)", failure.last_tick, seconds_at(failure.last_tick));
    return text;
}

std::string describe(const WalkResult& result) {
    if (!result.error.empty()) return result.error + '\n';
    std::string text;
    for (std::size_t i = 0; i < std::min(result.failures.size(), most_described); ++i)
        text += describe(result, result.failures[i]) + '\n';
    if (result.failures.size() > most_described)
        text += fmt::format("and {} more\n", result.failures.size() - most_described);
    return result.changed.empty() ? text : text + result.changed + '\n';
}

std::string tally(std::span<const WalkResult> results) {
    const auto passed = std::ranges::count_if(results, &WalkResult::passed);
    return fmt::format("{} passed, {} failed", passed, std::ssize(results) - passed);
}

std::string how_it_passed(const WalkResult& result) {
    const char* how = result.updated     ? ", updated"
                      : !result.recorded ? ""
                      : result.exact     ? ", bit-exact"
                                         : ", within tolerance";
    return fmt::format("{} ticks{}", result.ticks, how);
}
} // namespace amble
