#pragma once
#include "amble/audit/finding.hpp"
#include "amble/support/json.hpp"

namespace amble {
/// The file in an audit's folder that lists its findings.
constexpr const char* findings_file = "audit.json";

[[nodiscard]] std::string_view kind_name(Finding::Kind kind);
/// As read_findings() reads it back.
[[nodiscard]] Json to_json(const Finding& finding);
} // namespace amble
