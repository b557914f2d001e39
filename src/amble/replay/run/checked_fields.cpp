#include "amble/replay/run/checked_fields.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "amble/support/text.hpp"

namespace amble::detail {
namespace {
// How a field differs from the recorded one, or empty if it does not or the recording lacks it.
std::string field_difference(const std::string& name, const ObjectState& now, const ObjectState& then,
                             double tolerance) {
    if (const auto text = now.texts.find(name); text != now.texts.end()) {
        const auto recorded = then.texts.find(name);
        if (recorded == then.texts.end() || recorded->second == text->second) return {};
        return fmt::format("{} {}; in the recording it had {}", name, quote(text->second), quote(recorded->second));
    }
    const auto near = [&](double a, double b) { return a == b || std::abs(a - b) <= tolerance; };
    const std::vector<double>& values = now.fields.at(name);
    const auto recorded = then.fields.find(name);
    if (recorded == then.fields.end() || std::ranges::equal(values, recorded->second, near)) return {};
    return fmt::format("{} {}; in the recording it had {}", name, fmt::join(values, " "),
                       fmt::join(recorded->second, " "));
}
} // namespace

CheckedFields::CheckedFields(WorldState start, const Recording& recording, double tolerance)
    : recorded_(std::move(start)), last_tick_(recording.checkpoints.empty() ? 0 : recording.checkpoints.back().tick),
      tolerance_(std::max(tolerance, Recording::path_unit)) {}

std::string CheckedFields::at(const Checkpoint& checkpoint, const WorldState& actual, const WorldState& ignored) {
    apply_changes(recorded_, checkpoint.changes);
    const std::set<Field> off_before = std::exchange(off_, {});
    std::string faults;
    for (const auto& [key, object] : actual) {
        const auto then = recorded_.find(key);
        if (then == recorded_.end() || ignored.contains(key)) continue;
        for (const std::string& name : object.checked) {
            const std::string difference = field_difference(name, object, then->second, tolerance_);
            if (difference.empty()) continue;
            const Field& field = *off_.emplace(key, name).first;
            const bool lasts = off_before.contains(field) || checkpoint.tick == last_tick_;
            if (lasts && reported_.insert(field).second)
                faults += fmt::format("{}{} has {}", faults.empty() ? "" : "\n", quote(key), difference);
        }
    }
    return faults;
}
} // namespace amble::detail
