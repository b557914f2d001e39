#pragma once
#include "amble/audit/audit.hpp"

// Each takes the Sandbox that was audited, if it needs the level.
namespace amble {
/// Whole lines for a terminal: each finding, then how the search went.
[[nodiscard]] std::string audit_summary(const AuditResult& result);
[[nodiscard]] std::string audit_json(const AuditResult& result, const Sandbox& sandbox);
/// A failed case for each new finding, a passed one for each known finding, and a passed one for the search.
[[nodiscard]] std::string audit_junit(const AuditResult& result);
/// One self-contained page, with a plan of each storey and of each finding.
[[nodiscard]] std::string audit_html(const AuditResult& result, const Sandbox& sandbox);

/// Makes the folder if need be, and returns the findings that are in it. Throws an Error if it cannot do either,
/// so calling it first saves a search whose results could not be written.
std::vector<Finding> prepare_audit_folder(const std::filesystem::path& folder);

/// Writes the JSON, the page and the walks. It removes the walks that an earlier
/// audit left there, and touches nothing else.
void write_audit(const std::filesystem::path& folder, const AuditResult& result, const Sandbox& sandbox);

namespace detail {
/// Such as `hole-1 at 2.000 0.000 -4.500 ('floor')`.
[[nodiscard]] std::string headline(const Finding& finding);
/// Whole lines on how the search went, and on what it left out.
[[nodiscard]] std::string search_notes(const AuditResult& result);
} // namespace detail
} // namespace amble
