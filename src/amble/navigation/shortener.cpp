#include "amble/navigation/shortener.hpp"

#include <algorithm>
#include <ranges>

namespace amble::navigation {
namespace {
constexpr int most_passes = 4;
constexpr int most_misses = 4; // Shortcuts that fail in a row before longer ones are given up.
constexpr Work shortening_budget = 20'000'000;
constexpr double sprinting_distance = 100; // Radii. A longer leg is sprinted.

struct Situation {
    MoverState mover;
    Arrangement arrangement;
};

class Shortener {
public:
    Shortener(const SearchLevel& level, const Situation& start, std::vector<Leg> legs, const RouteCheck& check)
        : level_(level), check_(check), start_(start), trial_(level), legs_(std::move(legs)) {}

    std::vector<Leg> run() {
        each_leg([](std::size_t, const Situation&) {});
        if (!check_) return std::move(legs_);
        std::size_t before = SIZE_MAX;
        for (int pass = 0; pass < most_passes && legs_.size() < before; ++pass) {
            before = legs_.size();
            each_leg([&](std::size_t i, const Situation& state) { cut_from(i, state); });
        }
        each_leg([&](std::size_t i, const Situation& state) { approach(i, state); });
        each_leg([&](std::size_t i, const Situation& state) { simplify(i, state); });
        return std::move(legs_);
    }

private:
    template <class Improve>
    void each_leg(Improve&& improve) {
        Situation state = start_;
        for (std::size_t i = 0; i < legs_.size(); ++i) {
            if (trial_.work() < shortening_budget) improve(i, state);
            trial_.attempt(state.mover, state.arrangement, legs_[i].move);
            state = {trial_.state(), trial_.arrangement()};
            legs_[i] = {legs_[i].move, state.mover.feet, level_.machine_under(state.mover), state.arrangement,
                        trial_.set_off_a_machine()};
        }
    }

    // Whether `move`, in place of the legs up to `last`, and then the legs after it, still passes the check.
    bool still_shows(const Situation& state, const Move& move, std::size_t last) {
        Outcome outcome = trial_.attempt(state.mover, state.arrangement, move);
        for (std::size_t i = last + 1; i < legs_.size(); ++i) {
            if (outcome.ending != Ending::rested) return false;
            outcome = trial_.attempt(legs_[i].move);
        }
        return check_(trial_, outcome);
    }

    // A single move from `state` that ends as leg `last` does.
    std::optional<Move> shortcut(const Situation& state, std::size_t last) {
        const Leg& leg = legs_[last];
        const double radius = trial_.settings().radius;
        const bool is_final = last + 1 == legs_.size();
        const Gait gait = distance(state.mover.feet, leg.end) > sprinting_distance * radius ? Gait::sprint : Gait::walk;
        if (leg.move.operation) return std::nullopt;
        for (const Move& move : {Move{is_final ? leg.move.target : leg.end, gait}, leg.move}) {
            const Outcome outcome = trial_.attempt(state.mover, state.arrangement, move);
            if (is_final ? check_(trial_, outcome)
                         : outcome.ending == Ending::rested && distance(trial_.state().feet, leg.end) < radius / 2)
                return move;
        }
        return std::nullopt;
    }

    [[nodiscard]] bool boards(const Leg& leg, const Situation& from) const {
        return leg.ends_on != no_machine && leg.ends_on != level_.machine_under(from.mover) &&
               level_.machines()[leg.ends_on].drive == Machine::Drive::running;
    }

    void cut_from(std::size_t first, const Situation& state) {
        std::vector<std::pair<std::size_t, Move>> shortcuts;
        int misses = 0;
        for (std::size_t last = first + 1; last < legs_.size() && misses < most_misses;) {
            // A machine that runs by itself has to be waited for, from close by.
            if (std::any_of(legs_.begin() + static_cast<std::ptrdiff_t>(first),
                            legs_.begin() + static_cast<std::ptrdiff_t>(last + 1),
                            [&](const Leg& leg) { return boards(leg, state); }))
                break;
            const std::optional<Move> move = shortcut(state, last);
            if (move) shortcuts.emplace_back(last, *move);
            misses = move ? 0 : misses + 1;
            last = std::max(last + 1, std::min(last + (last - first) / 4, legs_.size() - 1));
        }
        for (const auto& [last, move] : std::views::reverse(shortcuts)) {
            if (!still_shows(state, move, last)) continue;
            legs_[last].move = move;
            legs_.erase(legs_.begin() + static_cast<std::ptrdiff_t>(first),
                        legs_.begin() + static_cast<std::ptrdiff_t>(last));
            return;
        }
    }

    // A lift may not pause for long, so a walk onto one is made from just beside it.
    void approach(std::size_t i, const Situation& state) {
        if (!boards(legs_[i], state) || legs_[i].move.leap != Leap::none) return;
        const double radius = level_.body().radius;
        const DBounds beside = level_.machines()[legs_[i].ends_on].bounds.grown(2 * radius);
        const DVec3 way = legs_[i].end - state.mover.feet;
        double run = 0;
        while (run < length(way) && !beside.contains(state.mover.feet + normalize(way) * (run + radius / 2)))
            run += radius / 2;
        if (run < 2 * radius) return;
        const Move nearer{state.mover.feet + normalize(way) * run};
        const auto added = legs_.insert(legs_.begin() + static_cast<std::ptrdiff_t>(i), {nearer, nearer.target});
        if (!still_shows(state, nearer, i)) legs_.erase(added);
    }

    // Leaves out each key press and each stop that is not needed.
    void simplify(std::size_t i, const Situation& state) {
        Move& move = legs_[i].move;
        const auto prefer = [&](auto Move::* field, auto plain) {
            Move plainer = move;
            plainer.*field = plain;
            if (move.*field != plain && still_shows(state, plainer, i)) move = plainer;
        };
        prefer(&Move::swerve, 0.0f);
        prefer(&Move::leap, Leap::none);
        prefer(&Move::brake, false);
        if (move.gait == Gait::crouch) prefer(&Move::gait, Gait::walk);
        if (i + 1 < legs_.size() && !legs_[i + 1].move.operation && legs_[i + 1].ends_on == no_machine)
            prefer(&Move::flowing, true);
    }

    const SearchLevel& level_;
    const RouteCheck& check_;
    Situation start_;
    TrialMover trial_;
    std::vector<Leg> legs_;
};
} // namespace

std::vector<Leg> legs_to(const ReachGraph& graph, const Attempt& last) {
    std::vector<Leg> legs{{last.move, last.move.target}};
    for (PlaceId id = last.from; id != 0;) {
        const Place& place = graph.places[id];
        legs.push_back({place.arrival.move, place.state.feet});
        id = place.arrival.from;
    }
    std::ranges::reverse(legs);
    return legs;
}

std::vector<Leg> shortened(const SearchLevel& level, const MoverState& start, const Arrangement& arrangement,
                           std::vector<Leg> legs, const RouteCheck& check) {
    return Shortener(level, {start, arrangement}, std::move(legs), check).run();
}
} // namespace amble::navigation
