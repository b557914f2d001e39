#include <fmt/format.h>

#include "amble/audit/audit.hpp"
#include "amble/audit/findings/actor.hpp"
#include "amble/replay/format/recording_text.hpp"
#include "amble/replay/format/statement_text.hpp"
#include "amble/replay/run/penetration.hpp"
#include "amble/replay/run/walk_check.hpp"

namespace amble::findings {
namespace {
constexpr Work goal_recheck_budget = 20'000'000; // The budget to search for a goal from the place nearest to it.

// The walk is of format 2, so it must set explicitly any older default that the audit used.
std::string preamble(const Level* level, const SandboxOptions& options) {
    std::string text = detail::format_text(Walk::newest_format);
    const Settings unasked = starting_settings(level, {.settings = options.settings, .defaults = Defaults::format_2});
    for (const SettingValue& value : all_settings(starting_settings(level, options)))
        if (value != get_setting(unasked, value.setting)) text += detail::set_statement(value) + '\n';
    for (const SettingValue& value : options.settings) text += detail::set_statement(value) + '\n';
    return text + detail::spawn_statement(*options.spawn) + '\n';
}

struct Replay {
    bool fails = false;
    std::string doubt; ///< Why its search could not tell, if it could not.
};

Replay replay(const AuditedLevel& audited, const Finding& finding) {
    const SandboxOptions options = options_for(audited);
    const SearchCheck search = cancellable_search_check(
        finding.kind == Finding::Kind::trap ? escape_budget : goal_recheck_budget, audited.is_too_late);
    Replay result;
    const auto noting_doubt = [&](const auto& ask) {
        return [&](const auto&... question) {
            try {
                return ask(question...);
            } catch (const InconclusiveSearch& doubt) {
                result.doubt = doubt.what();
                throw;
            }
        };
    };
    const CheckOptions check{.sandbox = {.kernel = options.kernel, .set_up = options.set_up},
                             .search_check = {noting_doubt(search.is_trapped), noting_doubt(search.can_reach)}};
    result.fails = !check_walk(parse_walk(finding.script, "finding.walk"), audited.original.level(), check).passed();
    return result;
}

bool has_happened(Finding::Kind kind, const Character& player) {
    return (kind == Finding::Kind::hole && player.respawns() > 0) ||
           (kind == Finding::Kind::bug && penetration_of(player));
}

std::string doubt_to_report(Finding::Kind kind, const std::string& doubt) {
    return kind == Finding::Kind::unreachable && doubt != out_of_budget_doubt ? doubt : "";
}
} // namespace

Proof prove(const AuditedLevel& audited, const Candidate& candidate) {
    using Kind = Finding::Kind;
    const Kind kind = candidate.finding.kind;
    const bool is_searched = kind == Kind::trap || kind == Kind::unreachable;
    bool touched = false;
    const auto is_over = [&](const Character& player) {
        return has_happened(kind, player) ||
               (candidate.ends_in != nullptr && (touched = candidate.ends_in->touches(player.mover().body())));
    };
    Proof proof;
    for (const Attempt& attempt : candidate.attempts) {
        const std::vector<Leg> legs = short_route(audited, attempt, candidate.is_shown);
        for (const double delay : delays_for(audited)) {
            if (audited.is_too_late()) return proof;
            Actor actor(audited, delay);
            if (!actor.follow(legs, is_over) || (candidate.ends_in != nullptr && !touched)) continue;
            if (kind == Kind::trap) actor.wait_for_doors();

            Finding finding = candidate.finding;
            finding.script =
                fmt::format("{}{}expect {}\n", preamble(audited.original.level().get(), options_for(audited)),
                            actor.take_text(), candidate.check);
            finding.path = actor.take_path();
            // A search that cannot tell fails any check. That proves no trap, but a goal is still not reached.
            const auto [fails, doubt] = replay(audited, finding);
            if (fails && (kind != Kind::trap || doubt.empty()))
                return {.finding = std::move(finding), .doubt = doubt_to_report(kind, doubt)};
            if (!is_searched) continue;
            // A search from the real state knows better than the first did.
            proof.disproved = proof.disproved || !fails;
            break;
        }
    }
    return proof;
}

bool can_be_played(const AuditedLevel& audited, std::size_t goal) {
    const LevelVolume& volume = audited.level.goals()[goal];
    const Attempt& last = *audited.search.graph().goal_attempts[goal];
    if (!depends_on_machines(short_route(audited, last, {}))) return true;
    const std::vector<Leg> legs =
        short_route(audited, last, [&](TrialMover& trial, const Outcome&) { return trial.touched(volume); });
    bool touched = false;
    for (const double delay : delays_for(audited))
        if (!touched && !audited.is_too_late())
            Actor(audited, delay).follow(legs, [&](const Character& player) {
                return touched = volume.touches(player.mover().body());
            });
    return touched;
}
} // namespace amble::findings
