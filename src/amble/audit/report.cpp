#include "amble/audit/report.hpp"

#include <deque>
#include <set>

#include <fmt/format.h>

#include "amble/audit/finding_json.hpp"
#include "amble/audit/report_parts.hpp"
#include "amble/replay/format/statement_text.hpp"
#include "amble/replay/format/walk.hpp"
#include "amble/replay/reports.hpp"
#include "amble/support/json.hpp"
#include "amble/support/platform/files.hpp"
#include "amble/support/text.hpp"

namespace amble {
namespace {
constexpr std::string_view audit_walk_mark = "# This walk fails until that is mended.";

bool is_an_audit_walk(const std::filesystem::path& path) {
    return read_file(path, Walk::most_bytes).find(audit_walk_mark) != std::string::npos;
}

constexpr double small_floor_share = 0.15; // Roofs and scenery are floor too, so even a sound level is far from 1.

// In the order of AuditResult::End.
constexpr std::array end_names{"dry", "budget", "memory", "interrupted"};
constexpr std::array end_sentences{"The search ran dry", "The search ran out of budget, so there may be more to find",
                                   "The search reached its limit of memory, so there may be more to find",
                                   "The search was interrupted, so there may be more to find"};

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}
} // namespace

std::string detail::headline(const Finding& finding) {
    std::string names;
    for (const std::string& name : finding.objects) names += (names.empty() ? "" : ", ") + quote(name);
    return fmt::format("{}{} at {}{}", finding.name(), finding.rim ? ", a rim," : "", point_text(finding.position),
                       names.empty() ? "" : " (" + names + ")");
}

std::string detail::search_notes(const AuditResult& result) {
    std::string text =
        fmt::format("{}: it reached about {:.0f} square metres, which is {:.0f}% of the level's floor, in {}, with "
                    "{:.0f} million units of work.\n",
                    end_sentences[static_cast<std::size_t>(result.end)], result.area, result.floor_share * 100,
                    counted(result.places, "place"), static_cast<double>(result.work) / 1e6);
    if (result.floor_share < small_floor_share)
        text +=
            "Warning: that is a small share. Is the spawn shut in, or the scale wrong? Nothing is known of the rest.\n";
    for (const std::string& doubt : result.doubts) text += "Undecided: " + doubt + ".\n";
    if (result.left_out > 0)
        text += fmt::format("Not reported: {} past the limit of {} of a kind.\n", counted(result.left_out, "problem"),
                            AuditResult::most_of_a_kind);
    return text;
}

std::string audit_summary(const AuditResult& result) {
    std::string text;
    for (const Finding& finding : result.findings)
        text += fmt::format("{}{}: {}\n", finding.known ? "known: " : "", detail::headline(finding), finding.message);
    text += detail::search_notes(result) + counted(result.findings.size(), "finding");
    if (result.new_findings() < result.findings.size()) text += fmt::format(", {} new", result.new_findings());
    return text + (result.inconclusive() ? "; the audit is inconclusive\n" : "\n");
}

std::string audit_json(const AuditResult& result, const Sandbox& sandbox) {
    Json findings = Json::array();
    for (const Finding& finding : result.findings) findings.add(to_json(finding));
    const DVec3& spawn = sandbox.player().home();
    return Json::object({{"level", sandbox.level() ? valid_utf8(sandbox.level()->path().string()) : ""},
                         {"spawn", Json::array({spawn.x, spawn.y, spawn.z})},
                         {"seed", result.seed},
                         {"end", end_names[static_cast<std::size_t>(result.end)]},
                         {"work", result.work},
                         {"places", result.places},
                         {"area", std::round(result.area)},
                         {"floor_share", std::round(result.floor_share * 100) / 100},
                         {"inconclusive", result.inconclusive()},
                         {"doubts", Json::array({result.doubts.begin(), result.doubts.end()})},
                         {"moving", result.moving},
                         {"unconfirmed", result.unconfirmed},
                         {"left_out", result.left_out},
                         {"findings", findings}})
               .dump(true) +
           '\n';
}

std::string audit_junit(const AuditResult& result) {
    std::vector<WalkResult> cases{{.path = "search"}};
    if (result.inconclusive())
        cases.back().failures.push_back({.message = "inconclusive: " + detail::search_notes(result)});
    for (const Finding& finding : result.findings) {
        cases.push_back({.path = finding.walk});
        if (finding.known) continue;
        cases.back().failures.push_back(
            {.tick = std::ssize(finding.path), .message = detail::headline(finding) + ": " + finding.message});
    }
    return junit_report(cases, "audit");
}

std::vector<Finding> prepare_audit_folder(const std::filesystem::path& folder) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) throw Error(folder, "cannot make the folder: " + error.message());
    const AtomicFile trial(folder / findings_file); // Tests for write access; never committed.
    return std::filesystem::exists(folder / findings_file, error) ? read_findings(folder) : std::vector<Finding>();
}

void write_audit(const std::filesystem::path& folder, const AuditResult& result, const Sandbox& sandbox) {
    std::set<std::filesystem::path> outdated;
    for (const Finding& earlier : prepare_audit_folder(folder))
        if (!earlier.walk.empty()) outdated.insert(folder / earlier.walk);

    // All is written before anything is replaced, so that a full disk leaves the earlier audit whole.
    std::deque<AtomicFile> files;
    const auto stage = [&](const std::filesystem::path& path, std::string_view text) {
        files.emplace_back(path).write(text);
        files.back().close();
        outdated.erase(path);
    };
    for (const Finding& finding : result.findings) {
        const std::filesystem::path path = folder / finding.walk;
        const std::string level = sandbox.level() ? detail::level_statement(sandbox.level()->path(), path) + '\n' : "";
        std::error_code ignored;
        if (!outdated.contains(path) && std::filesystem::exists(path, ignored) && !is_an_audit_walk(path))
            throw Error(path, "was not written by an audit, so it is left as it is; choose another folder");
        std::string script = finding.script;
        script.insert(script.starts_with("format ") ? script.find('\n') + 1 : 0, level);
        stage(path,
              fmt::format("# {}: {}.\n{}\n{}", detail::headline(finding), finding.message, audit_walk_mark, script));
    }
    stage(folder / findings_file, audit_json(result, sandbox));
    stage(folder / "report.html", audit_html(result, sandbox));
    for (AtomicFile& file : files) file.commit();
    for (const std::filesystem::path& path : outdated) std::filesystem::remove(path);
}
} // namespace amble
