#pragma once
#include <string>

#include "amble/navigation/search.hpp"
#include "amble/navigation/shortener.hpp"
#include "amble/world/play/routes/world_level.hpp"

// The two questions that a search of its own decides: is there a way out of here, and is there a way to there?
namespace amble::findings {
using namespace navigation;
using detail::WorldLevel;

constexpr const char* out_of_budget_doubt = "it ran out of budget";

struct SearchAnswer {
    enum class Way { found, none, unknown };

    Way way = Way::none;
    std::string doubt;     ///< Why it is unknown, to follow the word "since".
    std::vector<Leg> legs; ///< Of a way that was found, if that depends on a machine.
};

struct QuestionLimits {
    Work budget;
    std::function<bool()> is_cancelled;
};

/// Where a player who presses nothing comes to rest after spawning at `home`.
[[nodiscard]] DVec3 resting_place(const SearchLevel& level, const DVec3& home);

/// Whether `place` cannot be a trap: it is at `home`, or in a fall zone.
[[nodiscard]] bool is_safe_place(const Search& search, const Place& place, const DVec3& home);

/// A thorough search for a way back to `home` or out of the level. `is_free` may name more places that lead out.
[[nodiscard]] SearchAnswer find_escape(const WorldLevel& level, const WorldLevel::SearchStart& start, const DVec3& home,
                                       const QuestionLimits& limits,
                                       const std::function<bool(const Place&)>& is_free = {});
[[nodiscard]] SearchAnswer find_way_to(const WorldLevel& level, const WorldLevel::SearchStart& start, std::size_t goal,
                                       const QuestionLimits& limits);

/// What the search has come near and cannot model, such as "'gate' changes shape".
[[nodiscard]] std::vector<std::string> unmodelled_near(const Search& search, const WorldLevel& level);

/// Whether a route sets off, waits for or rides a machine, or pushes a body aside.
[[nodiscard]] bool depends_on_machines(std::span<const Leg> legs);
} // namespace amble::findings
