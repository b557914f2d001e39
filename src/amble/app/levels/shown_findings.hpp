#pragma once
#include "amble/app/app.hpp"
#include "amble/audit/finding.hpp"

namespace amble {
/// The findings of `options.audit`, those with a walk first; none if that is empty.
[[nodiscard]] std::vector<Finding> findings_to_show(const AppOptions& options);

/// `options`, set to play the first finding's walk. Throws an Error if an audit has neither that nor a level to open.
[[nodiscard]] AppOptions at_first_finding(AppOptions options, std::span<const Finding> findings);
} // namespace amble
