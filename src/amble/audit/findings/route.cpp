#include <algorithm>
#include <ranges>

#include "amble/audit/findings/candidate.hpp"

namespace amble::search {
namespace {
constexpr int most_passes = 4;
constexpr int most_misses = 4; // Shortcuts that fail in a row before longer ones are given up.
constexpr Work shortening_budget = 20'000'000;
constexpr double sprinting_distance = 100; // Radii. A longer leg is sprinted.

// Shortens a route. Each change is simulated to the end, and kept only if the route still reproduces the suspect.
class Shortener {
public:
    Shortener(const Search& search, const Candidate& candidate, std::vector<Leg> legs)
        : candidate_(candidate), start_(search.graph().places.front().state), trial_(search.level()),
          legs_(std::move(legs)) {}

    std::vector<Leg> run() {
        std::size_t before = SIZE_MAX;
        for (int pass = 0; pass < most_passes && legs_.size() < before; ++pass) {
            before = legs_.size();
            each_leg([&](std::size_t i, const MoverState& state) { cut_from(i, state); });
        }
        each_leg([&](std::size_t i, const MoverState& state) { simplify(i, state); });
        return std::move(legs_);
    }

private:
    template <class Improve>
    void each_leg(Improve&& improve) {
        MoverState state = start_;
        for (std::size_t i = 0; i < legs_.size(); ++i) {
            if (trial_.work() < shortening_budget) improve(i, state);
            trial_.attempt(state, legs_[i].move);
            state = trial_.state();
            legs_[i].end = state.feet;
        }
    }

    // Whether `move`, in place of the legs up to `last`, and then the legs after it, still reproduces the suspect.
    bool still_shows(const MoverState& state, const Move& move, std::size_t last) {
        Outcome outcome = trial_.attempt(state, move);
        for (std::size_t i = last + 1; i < legs_.size(); ++i) {
            if (outcome.ending != Ending::rested) return false;
            outcome = trial_.attempt(MoverState(trial_.state()), legs_[i].move);
        }
        return candidate_.is_shown(trial_, outcome);
    }

    // A single move from `state` that ends as leg `last` does.
    std::optional<Move> shortcut(const MoverState& state, std::size_t last) {
        const Leg& leg = legs_[last];
        const double radius = trial_.settings().radius;
        const bool is_final = last + 1 == legs_.size();
        const Gait gait = distance(state.feet, leg.end) > sprinting_distance * radius ? Gait::sprint : Gait::walk;
        for (const Move& move : {Move{is_final ? leg.move.target : leg.end, gait}, leg.move}) {
            const Outcome outcome = trial_.attempt(state, move);
            if (is_final ? candidate_.is_shown(trial_, outcome)
                         : outcome.ending == Ending::rested && distance(trial_.state().feet, leg.end) < radius / 2)
                return move;
        }
        return std::nullopt;
    }

    void cut_from(std::size_t first, const MoverState& state) {
        std::vector<std::pair<std::size_t, Move>> shortcuts;
        int misses = 0;
        for (std::size_t last = first + 1; last < legs_.size() && misses < most_misses;) {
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

    // Leaves out each key press and each stop that is not needed.
    void simplify(std::size_t i, const MoverState& state) {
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
        if (i + 1 < legs_.size()) prefer(&Move::flowing, true);
    }

    const Candidate& candidate_;
    const MoverState& start_;
    TrialMover trial_;
    std::vector<Leg> legs_;
};
} // namespace

std::vector<Leg> short_route(const Search& search, const Candidate& candidate, const Attempt& last) {
    std::vector<Leg> legs{{last.move, last.move.target}};
    for (PlaceId id = last.from; id != 0;) {
        const Place& place = search.graph().places[id];
        legs.push_back({place.arrival.move, place.state.feet});
        id = place.arrival.from;
    }
    std::ranges::reverse(legs);
    return Shortener(search, candidate, std::move(legs)).run();
}
} // namespace amble::search
