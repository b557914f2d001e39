#include <fmt/format.h>

#include "amble/audit/finding_json.hpp"
#include "amble/audit/report.hpp"
#include "amble/audit/report_parts.hpp"
#include "amble/replay/outputs.hpp"
#include "amble/support/platform/console.hpp"
#include "amble/support/platform/files.hpp"
#include "amble/support/platform/stop_signals.hpp"
#include "cli/arguments/setting_flags.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/loading.hpp"

namespace amble::cli {
namespace {
constexpr double budget_unit = 1e6;                          // --budget is in millions.
constexpr double least_budget = 0.001, most_budget = 1e9;    // Far wider than any useful range.
constexpr std::int64_t largest_seed = std::int64_t{1} << 53; // JSON holds whole numbers exactly up to here.

AuditOptions read_audit_options(const Arguments& arguments) {
    const std::int64_t seed = arguments.whole_number("--seed", 0, largest_seed).value_or(0);
    AuditOptions options{.seed = static_cast<std::uint64_t>(seed), .jobs = read_jobs(arguments)};
    if (const auto budget = arguments.number("--budget", least_budget, most_budget))
        options.budget = static_cast<std::uint64_t>(*budget * budget_unit);
    if (const auto baseline = arguments.text("--baseline")) options.baseline = read_findings(*baseline);
    return options;
}

// A signal ends the search, and what can be proved in a moment is still written.
AuditResult audit_with_progress(const Sandbox& sandbox, AuditOptions options) {
    const StopSignals signals;
    options.on_progress = [](const AuditProgress& progress) {
        show_status(fmt::format("{} places, {:.0f}% of the budget", progress.places, progress.spent * 100));
        return true;
    };
    options.is_cancelled = [] { return StopSignals::received(); };
    AuditResult result = audit(sandbox, options);
    show_status("");
    return result;
}

int run_audit(const Arguments& arguments) {
    const AuditOptions options = read_audit_options(arguments);
    const SandboxOptions sandbox_options = read_setting_flags(arguments);
    const std::optional<std::string> folder = arguments.text("--out");
    const std::optional<std::string> junit = arguments.text("--junit");
    if (junit) {
        const std::filesystem::path out = folder.value_or("");
        detail::require_safe_output(
            *junit, ".xml",
            std::array<std::filesystem::path, 2>{*arguments.text("LEVEL"), arguments.text("--baseline").value_or("")});
        if (folder)
            detail::require_distinct(
                std::array<std::filesystem::path, 3>{*junit, out / findings_file, out / "report.html"});
    }
    if (folder) prepare_audit_folder(*folder);
    LevelOptions loading = level_options(sandbox_options.settings);
    loading.images = false;
    const Sandbox sandbox(load_level(*arguments.text("LEVEL"), loading), sandbox_options);
    for (const std::string& warning : sandbox.level()->warnings()) print_warning(warning);
    for (const std::string& advice : sandbox.level()->summary().advice) print_warning(advice);
    if (const std::optional<std::string> idle = sandbox.idle_warning()) print_warning(*idle);

    if (junit) detail::require_safe_output(*junit, ".xml", detail::sources_of(sandbox.level().get()));

    const AuditResult result = audit_with_progress(sandbox, options);
    if (folder) write_audit(*folder, result, sandbox);
    if (junit) write_file(*junit, audit_junit(result));
    print_output(arguments.has("--json") ? audit_json(result, sandbox) : audit_summary(result));
    if (!folder && !result.findings.empty() && !arguments.has("--json"))
        print_remark("For a walk to each and a report with plans, add --out FOLDER.");
    // An audit that cannot tell must not pass for a clean one.
    return result.new_findings() > 0 || result.inconclusive() ? check_failed : all_well;
}
} // namespace

Subcommand audit_command() {
    const double default_budget = static_cast<double>(AuditOptions{}.budget) / budget_unit;
    return {
        "audit", "Search a level for holes and traps",
        with_setting_flags({
            {"LEVEL", "", "A mesh file or a level file"},
            {"--out", "FOLDER", "Write a walk for each finding, audit.json and report.html"},
            {"--json", "", "Print the results as JSON"},
            {"--junit", "OUT.xml", "Write the results for CI"},
            {"--baseline", "EARLIER", "Fail only on findings that this earlier audit's folder or JSON lacks"},
            {"--budget", "MILLIONS", fmt::format("The most work to do, whatever the machine ({:g})", default_budget)},
            {"--seed", "N", "Chooses the random moves (0)"},
            {"-j,--jobs", "N", "How many threads to use; it changes no finding (one a core)"},
        }),
        run_audit};
}
} // namespace amble::cli
