#pragma once
#include "amble/audit/audit.hpp"

namespace amble {
/// One self-contained page, with a plan of each storey and of each finding.
[[nodiscard]] std::string audit_html(const AuditResult& result, const Sandbox& sandbox);

/// Makes the folder if need be, and returns the findings that are in it. Throws an Error if it cannot do either, or
/// cannot write there, so call it before a search, to fail early.
std::vector<Finding> prepare_audit_folder(const std::filesystem::path& folder);

namespace detail {
/// Such as `hole-1 at 2.000 0.000 -4.500 ('floor')`.
[[nodiscard]] std::string headline(const Finding& finding);
/// Whole lines on how the search went, and on what it left out.
[[nodiscard]] std::string search_notes(const AuditResult& result);
} // namespace detail
} // namespace amble
