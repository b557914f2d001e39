#include <fmt/format.h>

#include "amble/audit/audit.hpp"
#include "amble/audit/findings/candidate.hpp"
#include "amble/replay/format/command_writer.hpp"
#include "amble/replay/format/recording_text.hpp"
#include "amble/replay/format/statement_text.hpp"
#include "amble/replay/run/penetration.hpp"
#include "amble/replay/run/walk_check.hpp"

namespace amble::search {
namespace {
constexpr int most_retries = 5;                   // Of a leg that is blocked by a moving object.
constexpr int waiting_ticks = ticks_per_second;   // Before each retry, so that a door can open.
constexpr int spare_ticks = ticks_per_second / 2; // After a respawn, so that the walk outlasts a slightly slower fall.
constexpr Work goal_recheck_budget = 20'000'000;  // The budget to search for a goal from the place nearest to it.

// Drives the player of a full Sandbox, and records its Commands as walk text.
class SandboxPlayer final : public Controllable {
public:
    SandboxPlayer(const Sandbox& original, const SandboxOptions& options, bool stops_inside)
        : sandbox_(original.level(), options), stops_inside_(stops_inside) {}

    [[nodiscard]] const MoverState& state() const override { return sandbox_.player().mover().state(); }
    [[nodiscard]] const MoverSettings& settings() const override { return sandbox_.player().settings().mover; }

    [[nodiscard]] bool swimming() const override { return sandbox_.player().swimming(); }

    std::optional<Ending> step(const Command& command) override {
        writer_.add(command);
        sandbox_.step(command);
        writer_.follow_view(sandbox_.player());
        if (sandbox_.player().respawns() > 0) return Ending::fell;
        path_.push_back(state().feet);
        return stops_inside_ && penetration_of(sandbox_.player()) ? std::optional(Ending::broke) : std::nullopt;
    }

    // Returns false if it does not get to the last leg.
    bool follow(std::span<const Leg> route) {
        for (const Leg& leg : route.first(route.size() - 1))
            if (!reach(leg)) return false;
        if (perform(route.back().move, *this).ending == Ending::fell) wait(spare_ticks);
        return true;
    }

    [[nodiscard]] std::string take_text() { return writer_.take_text(); }
    [[nodiscard]] std::vector<DVec3> take_path() { return std::move(path_); }

private:
    bool reach(const Leg& leg) {
        for (int retry = 0; retry <= most_retries; ++retry) {
            if (perform(leg.move, *this).ending != Ending::rested) return false;
            if (distance(state().feet, leg.end) < 2 * settings().radius) return true;
            wait(waiting_ticks);
        }
        return false;
    }

    void wait(int ticks) {
        for (int tick = 0; tick < ticks; ++tick) step({.yaw = sandbox_.player().command().yaw});
    }

    Sandbox sandbox_;
    bool stops_inside_;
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
} // namespace

std::optional<Finding> prove(const Search& search, const Candidate& candidate) {
    const Sandbox& original = search.level().sandbox();
    SandboxOptions options = original.options();
    options.spawn = original.player().home();
    for (const Attempt& attempt : candidate.attempts) {
        SandboxPlayer actor(original, options, candidate.finding.kind == Finding::Kind::bug);
        if (!actor.follow(short_route(search, candidate, attempt))) continue;

        Finding finding = candidate.finding;
        finding.script = fmt::format("{}{}expect {}\n", preamble(original.level().get(), options), actor.take_text(),
                                     candidate.check);
        finding.path = actor.take_path();
        const CheckOptions check{.sandbox = {.kernel = options.kernel, .set_up = options.set_up},
                                 .search_check = search_check(goal_recheck_budget)};
        if (!check_walk(parse_walk(finding.script, "finding.walk"), original.level(), check).passed()) return finding;
    }
    return std::nullopt;
}
} // namespace amble::search
