#include "amble/replay/report/result_text.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

namespace amble {
namespace {
// Of one walk. The rest are only counted.
constexpr int most_checks = 50;
constexpr int most_differences = 3;
constexpr std::size_t most_causes = 10;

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

std::vector<const Failure*> worth_describing(const WalkResult& result) {
    std::vector<const Failure*> ranked;
    ranked.reserve(result.failures.size());
    for (const Failure& failure : result.failures) ranked.push_back(&failure);
    std::ranges::stable_sort(ranked, std::greater(), &Failure::deviation);
    int checks = 0, differences = 0;
    std::vector<const Failure*> chosen;
    for (const Failure* failure : ranked)
        if (failure->differs ? ++differences <= most_differences : ++checks <= most_checks) chosen.push_back(failure);
    if (!chosen.empty()) std::sort(chosen.begin() + 1, chosen.end()); // They are in one array, in order of time.
    return chosen;
}

std::string describe(const WalkResult& result) {
    if (!result.error.empty()) return result.error + '\n';
    std::string text;
    const std::vector<const Failure*> chosen = worth_describing(result);
    for (const Failure* failure : chosen) text += describe(result, *failure) + '\n';
    if (result.failures.size() > chosen.size())
        text += fmt::format("and {} more\n", result.failures.size() - chosen.size());
    return result.changed.empty() ? text : text + result.changed + '\n';
}

std::string describe_briefly(const WalkResult& result) {
    std::string text;
    for (const Failure* failure : worth_describing(result)) {
        if (failure->differs && !text.empty()) continue;
        const std::string whole = describe(result, *failure);
        text += whole.substr(0, whole.find('\n')) + '\n';
    }
    return text;
}

std::string leading_cause(const WalkResult& result) {
    for (const Failure* failure : worth_describing(result))
        if (!failure->cause.empty()) return failure->cause;
    return {};
}

std::string shared_causes(std::span<const WalkResult> results) {
    std::map<std::string, std::vector<const WalkResult*>> by_cause;
    for (const WalkResult& result : results)
        if (const std::string cause = leading_cause(result); !cause.empty()) by_cause[cause].push_back(&result);
    std::vector<std::pair<std::size_t, std::string>> lines;
    for (const auto& [cause, walks] : by_cause)
        if (walks.size() > 1)
            lines.emplace_back(walks.size(), fmt::format("{} walks fail for one reason: {} (see {})\n", walks.size(),
                                                         cause, walks.front()->path.string()));
    std::ranges::stable_sort(lines, std::greater(), &decltype(lines)::value_type::first);
    lines.resize(std::min(lines.size(), most_causes));
    std::string text;
    for (const auto& [count, line] : lines) text += line;
    return text;
}

std::string tally(std::span<const WalkResult> results) {
    const auto passed = std::ranges::count_if(results, &WalkResult::passed);
    return fmt::format("{} passed, {} failed", passed, std::ssize(results) - passed);
}

std::string how_it_passed(const WalkResult& result) {
    const char* how = result.updated     ? ", updated"
                      : !result.recorded ? ""
                      : result.followed  ? ", followed"
                      : result.exact     ? ", bit-exact"
                                         : ", within tolerance";
    return fmt::format("{} ticks{}", result.ticks, how);
}
} // namespace amble
