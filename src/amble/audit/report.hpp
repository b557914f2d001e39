#pragma once
#include <filesystem>
#include <string>

#include "amble/audit/audit.hpp"

// The functions that need the level take the Sandbox that was audited.
namespace amble {
/// Whole lines for a terminal: each finding, then how the search went. The wording may change.
[[nodiscard]] std::string audit_summary(const AuditResult& result);
/// The text of audit.json, whose keys docs/audit.md lists.
[[nodiscard]] std::string audit_json(const AuditResult& result, const Sandbox& sandbox);
/// A failed case for each new finding, a passed one for each known finding, and a passed one for the search.
[[nodiscard]] std::string audit_junit(const AuditResult& result);

/// Makes the folder if need be, and writes audit.json, report.html and a walk for each finding. It then removes the
/// other walks of an earlier audit there, and touches nothing else. Throws an Error that names the file.
void write_audit(const std::filesystem::path& folder, const AuditResult& result, const Sandbox& sandbox);
} // namespace amble
