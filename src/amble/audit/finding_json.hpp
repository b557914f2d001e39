#pragma once
#include "amble/audit/finding.hpp"
#include "amble/support/json.hpp"

namespace amble {
/// The file in an audit's folder that lists its findings.
constexpr const char* findings_file = "audit.json";

[[nodiscard]] std::string_view kind_name(Finding::Kind kind);
/// In the form that read_findings() reads.
[[nodiscard]] Json to_json(const Finding& finding);
} // namespace amble
