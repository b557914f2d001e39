#include <fmt/format.h>

#include "amble/audit/audit.hpp"
#include "amble/audit/findings/candidate.hpp"
#include "amble/audit/findings/rehearsal.hpp"
#include "amble/replay/format/command_writer.hpp"
#include "amble/replay/format/recording_text.hpp"
#include "amble/replay/format/statement_text.hpp"
#include "amble/replay/run/penetration.hpp"
#include "amble/replay/run/walk_check.hpp"

namespace amble::findings {
namespace {
constexpr int spare_ticks = ticks_per_second / 2; // After a respawn, so that the walk outlasts a slightly slower fall.
constexpr Work goal_recheck_budget = 20'000'000;  // The budget to search for a goal from the place nearest to it.

SandboxOptions options_for(const AuditedLevel& audited) {
    SandboxOptions options = audited.original.options();
    options.spawn = audited.original.player().home();
    return options;
}

// Plays routes in a fresh Sandbox of the audited level, and writes down its Commands as walk text.
class Actor {
public:
    Actor(const AuditedLevel& audited, double delay)
        : sandbox_(audited.original.level(), options_for(audited)), audited_(audited) {
        wait(audited.settling_ticks);
        level_.emplace(sandbox_.world(), audited.level.body());
        wait(static_cast<int>(delay * ticks_per_second));
    }

    // `is_over` ends the play early.
    bool follow(std::vector<Leg> legs, const std::function<bool(const Character&)>& is_over) {
        if (level_->machines().size() != audited_.level.machines().size())
            return false; // A `set_up` that does not repeat.
        const bool played = play_route(sandbox_, *level_, std::move(legs), audited_.search.options().arrangement,
                                       [&](const Command& command) {
                                           note(command);
                                           return is_over(sandbox_.player());
                                       });
        if (played && sandbox_.player().respawns() > 0) wait(spare_ticks);
        return played;
    }

    // A door that has let the player in may take a while to shut.
    void wait_for_doors() {
        const DVec3 feet = sandbox_.player().mover().feet();
        level_->each_machine_near({feet, feet}, [&](MachineId id) {
            const Machine& machine = level_->machines()[id];
            if (machine.drive != Machine::Drive::held) return;
            for (int left = static_cast<int>(2 * machine.seconds) + 1;
                 left > 0 && level_->distance_from({id, machine.rest}) > 1e-3; --left)
                wait(ticks_per_second);
        });
    }

    [[nodiscard]] std::string take_text() { return writer_.take_text(); }
    [[nodiscard]] std::vector<DVec3> take_path() { return std::move(path_); }

private:
    void note(const Command& command) {
        writer_.add(command);
        writer_.follow_view(sandbox_.player());
        if (sandbox_.player().respawns() == 0) path_.push_back(sandbox_.player().mover().feet());
    }

    void wait(int ticks) {
        for (int tick = 0; tick < ticks; ++tick) {
            const Command idle{.yaw = sandbox_.player().command().yaw};
            sandbox_.step(idle);
            note(idle);
        }
    }

    Sandbox sandbox_;
    const AuditedLevel& audited_;
    std::optional<WorldLevel> level_;
    CommandWriter writer_;
    std::vector<DVec3> path_;
};

// The walk is of format 2, so it must set explicitly any older default that the audit used.
std::string preamble(const Level* level, const SandboxOptions& options) {
    std::string text = detail::format_text(Walk::newest_format);
    const Settings unasked = starting_settings(level, {.settings = options.settings, .defaults = Defaults::format_2});
    for (const SettingValue& value : all_settings(starting_settings(level, options)))
        if (value != get_setting(unasked, value.setting)) text += detail::set_statement(value) + '\n';
    for (const SettingValue& value : options.settings) text += detail::set_statement(value) + '\n';
    return text + detail::spawn_statement(*options.spawn) + '\n';
}

std::vector<Leg> short_route(const AuditedLevel& audited, const Attempt& last, const RouteCheck& check) {
    const Place& start = audited.search.graph().places.front();
    return shortened(audited.level, start.state, start.cell.arrangement, legs_to(audited.search.graph(), last), check);
}

std::span<const double> delays_for(const AuditedLevel& audited) {
    return std::span(route_delays).first(audited.level.survey().moving > 0 ? route_delays.size() : 1);
}

// Whether the walk's check fails for the right reason. A search that cannot tell fails any check, and proves nothing,
// except that a goal which it did not reach is still one that was not reached.
std::optional<bool> fails_on_replay(const AuditedLevel& audited, const Finding& finding) {
    const bool doubt_counts = finding.kind == Finding::Kind::trap;
    const SandboxOptions options = options_for(audited);
    const SearchCheck search =
        cancellable_search_check(doubt_counts ? escape_budget : goal_recheck_budget, audited.is_too_late);
    bool doubted = false;
    const auto is_trapped = [&](const Sandbox& sandbox) {
        doubted = true;
        const bool trapped = search.is_trapped(sandbox);
        doubted = false;
        return trapped;
    };
    const CheckOptions check{.sandbox = {.kernel = options.kernel, .set_up = options.set_up},
                             .search_check = {is_trapped, search.can_reach}};
    const bool passed =
        check_walk(parse_walk(finding.script, "finding.walk"), audited.original.level(), check).passed();
    return doubted ? std::nullopt : std::optional(!passed);
}
} // namespace

Proof prove(const AuditedLevel& audited, const Candidate& candidate) {
    using Kind = Finding::Kind;
    const Kind kind = candidate.finding.kind;
    bool touched = false;
    const auto is_over = [&](const Character& player) {
        return (kind == Kind::hole && player.respawns() > 0) || (kind == Kind::bug && penetration_of(player)) ||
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
            const std::optional<bool> fails = fails_on_replay(audited, finding);
            if (fails == true) return {std::move(finding)};
            // A search from the real state knows better than the first did.
            proof.disproved = proof.disproved || (fails == false && (kind == Kind::trap || kind == Kind::unreachable));
            if (kind == Kind::trap || kind == Kind::unreachable) break;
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
