#pragma once
#include <algorithm>

#include <gtest/gtest.h>

#include "amble/audit/report.hpp"
#include "amble/import/import.hpp"
#include "amble/replay/run/walk_check.hpp"
#include "audit/building.hpp"
#include "testing/scratch_folder.hpp"

namespace amble::testing {
constexpr DVec3 room_middle{4, 0, 4};

/// `objects` are those of a level file, to go beside the building.
inline std::shared_ptr<const Level> level_of(const Building& building, const std::string& objects = "") {
    const ScratchFolder folder;
    folder.write("building.obj", building.obj());
    const std::string text = fmt::format(R"({{"version": 1, "objects": [{{"model": "building.obj"}}{}{}]}})",
                                         objects.empty() ? "" : ", ", objects);
    return Level::load(folder.write("test.level.json", text), {}, import_model);
}

/// An audit from the middle of a building's first room.
struct Audited {
    explicit Audited(const Building& building, const std::string& objects = "", const AuditOptions& options = {},
                     std::vector<SettingValue> settings = {})
        : sandbox(level_of(building, objects), {std::move(settings), building.at(room_middle)}),
          result(audit(sandbox, options)) {}

    /// Whether the findings are one of `kind` within `near` of each of `places`, and no more.
    [[nodiscard]] ::testing::AssertionResult finds(Finding::Kind kind, const std::vector<DVec3>& places,
                                                   double near = 0.7) const {
        const auto is_found = [&](const DVec3& place) {
            return std::ranges::any_of(result.findings, [&](const Finding& finding) {
                return finding.kind == kind && distance(finding.position, place) < near;
            });
        };
        if (result.findings.size() == places.size() && std::ranges::all_of(places, is_found) && result.unconfirmed == 0)
            return ::testing::AssertionSuccess();
        return ::testing::AssertionFailure() << audit_summary(result);
    }

    [[nodiscard]] ::testing::AssertionResult is_clean() const { return finds(Finding::Kind::hole, {}); }

    Sandbox sandbox;
    AuditResult result;
};

inline bool walk_passes(const Finding& finding, const Building& building, const std::string& objects = "") {
    const Walk walk = parse_walk(finding.script, finding.walk);
    return check_walk(walk, level_of(building, objects), {.search_check = search_check()}).passed();
}
} // namespace amble::testing
