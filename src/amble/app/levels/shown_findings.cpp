#include "amble/app/levels/shown_findings.hpp"

#include <algorithm>

#include "amble/support/error.hpp"

namespace amble {
std::vector<Finding> findings_to_show(const AppOptions& options) {
    if (options.audit.empty()) return {};
    std::vector<Finding> findings = read_findings(options.audit);
    std::ranges::stable_partition(findings, [](const Finding& finding) { return !finding.walk.empty(); });
    return findings;
}

AppOptions at_first_finding(AppOptions options, std::span<const Finding> findings) {
    if (!findings.empty() && !findings.front().walk.empty()) options.play = options.audit / findings.front().walk;
    if (!options.audit.empty() && options.play.empty() && options.level.empty())
        throw Error(options.audit, "this audit has no walk to show; name the level to open it anyway");
    return options;
}
} // namespace amble
