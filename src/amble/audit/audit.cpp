#include "amble/audit/audit.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>

#include <fmt/format.h>

#include "amble/audit/finding_json.hpp"
#include "amble/audit/findings/candidate.hpp"
#include "amble/audit/floor_share.hpp"
#include "amble/replay/format/statement_text.hpp"
#include "amble/support/parallel.hpp"
#include "amble/support/text.hpp"
#include "amble/world/components/rigidbody.hpp"

namespace amble {
namespace {
using namespace findings;

constexpr int most_settling_ticks = 5 * ticks_per_second;
constexpr std::size_t most_listed_doubts = 10;
// A small level is searched at random for about a tenth of a second before the search counts as exhausted.
constexpr Work least_audit_work = 2'000'000;
constexpr double same_place = 1; // Metres by which two searches may disagree on where one thing is.

AuditResult::End end_of(SearchEnd end) {
    switch (end) {
    case SearchEnd::dry: return AuditResult::End::dry;
    case SearchEnd::out_of_budget: return AuditResult::End::out_of_budget;
    case SearchEnd::out_of_room: return AuditResult::End::out_of_room;
    case SearchEnd::asked: break;
    }
    return AuditResult::End::interrupted;
}

// After a cancellation, there is a moment in which to prove what has been found.
class GracePeriod {
public:
    explicit GracePeriod(const std::function<bool()>& is_cancelled) : is_cancelled_(is_cancelled) {}

    [[nodiscard]] bool is_over() {
        if (!is_cancelled_ || !is_cancelled_()) return false;
        const Clock::time_point now = Clock::now();
        Clock::time_point end{};
        return !end_.compare_exchange_strong(end, now + length) && now > end;
    }

private:
    using Clock = std::chrono::steady_clock;
    static constexpr std::chrono::milliseconds length{600};

    const std::function<bool()>& is_cancelled_;
    std::atomic<Clock::time_point> end_{};
};

bool has_loose_body(const World& world, bool awake) {
    bool found = false;
    world.each<Rigidbody>([&](const Rigidbody& body) {
        found = found || (body.definition().motion == Motion::dynamic && (!awake || body.awake()));
    });
    return found;
}

// Lets loose bodies fall to where a player will find them. Returns the ticks that it took.
int settle(Sandbox& sandbox) {
    constexpr int stride = ticks_per_second / 2;
    int ticks = 0;
    for (; ticks == 0 || (ticks < most_settling_ticks && has_loose_body(sandbox.world(), true)); ticks += stride)
        for (int tick = 0; tick < stride; ++tick) sandbox.step({.yaw = sandbox.player().command().yaw});
    return ticks;
}

void doubt_unplayable_goals(const AuditedLevel& audited, std::vector<std::string>& doubts) {
    if (audited.level.machines().empty()) return;
    const auto& attempts = audited.search.graph().goal_attempts;
    std::vector<char> unplayable(attempts.size());
    parallel_for(attempts.size(), audited.jobs, [&](std::size_t i) {
        if (attempts[i] && !is_forbidden(audited.level, i) && !audited.is_too_late())
            unplayable[i] = can_be_played(audited, i) ? 0 : 1;
    });
    for (std::size_t i = 0; i < attempts.size() && !audited.is_too_late(); ++i)
        if (unplayable[i] != 0)
            doubts.push_back(quote(audited.level.goal_object(i).name()) +
                             " may be unreachable; the way that the search found depends on things that move, and did "
                             "not work in play");
}

// Whether `baseline` has the same problem, allowing for another seed, budget or version of the mover.
bool is_known(const Finding& finding, std::span<const Finding> baseline) {
    return std::ranges::any_of(baseline, [&](const Finding& old) {
        if (old.kind != finding.kind || old.rim != finding.rim) return false;
        if (finding.kind == Finding::Kind::unreachable && old.objects != finding.objects) return false;
        return old.bounds.grown(same_place).overlaps(finding.bounds);
    });
}

// Adds the suspects of one kind that a replay confirms, nearest to the spawn first.
void report(std::vector<Candidate> candidates, const AuditedLevel& audited, const AuditOptions& options,
            AuditResult& result) {
    std::erase_if(candidates, [](const Candidate& candidate) { return candidate.attempts.empty(); });
    std::ranges::stable_sort(candidates, {},
                             [](const Candidate& candidate) { return candidate.attempts.front().from; });
    std::vector<const Candidate*> chosen;
    std::size_t new_ones = 0;
    for (Candidate& candidate : candidates) {
        candidate.finding.known = is_known(candidate.finding, options.baseline);
        if (candidate.finding.known || ++new_ones <= AuditResult::most_of_a_kind) chosen.push_back(&candidate);
    }
    result.left_out += candidates.size() - chosen.size();

    std::vector<Proof> proofs(chosen.size());
    parallel_for(chosen.size(), options.jobs, [&](std::size_t i) {
        if (!audited.is_too_late()) proofs[i] = prove(audited, *chosen[i]);
    });
    std::size_t number = 0;
    for (std::size_t i = 0; i < proofs.size(); ++i) {
        Proof& proof = proofs[i];
        if (!proof.finding && !proof.disproved) {
            ++result.unconfirmed;
            result.doubts.push_back(fmt::format("a replay did not confirm the {} finding at {}",
                                                kind_name(chosen[i]->finding.kind),
                                                detail::point_text(chosen[i]->finding.position)));
        }
        if (!proof.finding) continue;
        if (!proof.doubt.empty())
            result.doubts.push_back(quote(proof.finding->objects.front()) + " may be reachable, since " + proof.doubt);
        Finding& finding = result.findings.emplace_back(std::move(*proof.finding));
        finding.walk = fmt::format("{}-{}.walk", kind_name(finding.kind), ++number);
    }
}
} // namespace

std::size_t AuditResult::new_findings() const {
    return std::ranges::count(findings, false, &Finding::known);
}

AuditResult audit(const Sandbox& sandbox, const AuditOptions& options) {
    const auto is_over = [&](const Search& search) {
        const double spent =
            static_cast<double>(search.work()) / static_cast<double>(std::max<Work>(options.budget, 1));
        return options.on_progress && !options.on_progress({std::min(spent, 1.0), search.graph().places.size()});
    };
    std::optional<Sandbox> settled;
    if (has_loose_body(sandbox.world(), false)) {
        SandboxOptions again = sandbox.options();
        again.spawn = sandbox.player().home();
        settled.emplace(sandbox.level(), again);
    }
    const int settling_ticks = settled ? settle(*settled) : 0;
    const Character& player = (settled ? *settled : sandbox).player();
    const WorldLevel level(player.world(), player.settings().mover);
    const auto [start, arrangement] = level.start_of(player);
    const Cells cells(level);
    Search search(
        level, cells, start,
        {options.seed, options.budget, least_audit_work, options.jobs, is_over, options.is_cancelled, arrangement});

    AuditResult result{.end = end_of(search.run()), .seed = options.seed, .moving = level.survey().moving};
    result.work = search.work();
    result.places = search.graph().places.size();
    result.reached = search.reached_ground();
    for (const DBounds& patch : result.reached) result.area += patch.size().x * patch.size().z;
    result.floor_share = floor_share(search);
    for (const std::string& what : unmodelled_near(search, level))
        result.doubts.push_back(what + ", which the search does not model");

    GracePeriod grace(options.is_cancelled);
    const AuditedLevel audited{sandbox, settling_ticks, level, search, options.jobs, [&] { return grace.is_over(); }};
    report(candidate_holes(audited), audited, options, result);
    report(candidate_traps(audited, result.doubts), audited, options, result);
    report(candidate_goals(audited), audited, options, result);
    report(candidate_trespasses(audited), audited, options, result);
    report(candidate_bugs(audited), audited, options, result);
    doubt_unplayable_goals(audited, result.doubts);
    if (const std::size_t count = result.doubts.size(); count > most_listed_doubts) {
        result.doubts.resize(most_listed_doubts);
        result.doubts.push_back(fmt::format("there are {} more such doubts", count - most_listed_doubts));
    }
    if (options.is_cancelled && options.is_cancelled()) result.end = AuditResult::End::interrupted;
    return result;
}
} // namespace amble
