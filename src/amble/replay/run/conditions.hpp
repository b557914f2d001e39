#pragma once
#include <set>

#include "amble/replay/check.hpp"
#include "amble/replay/format/line_reader.hpp"
#include "amble/replay/format/walk.hpp"
#include "amble/world/sandbox.hpp"

namespace amble::detail {
[[nodiscard]] Condition read_condition(LineReader& line);

/// What conditions need to know of the walk so far.
struct History {
    /// Two objects that met or parted. They are kept by id, since either may be destroyed before the check.
    struct Meeting {
        ObjectId subject;
        ObjectId other;
        bool enter;

        auto operator<=>(const Meeting&) const = default;
    };

    SearchCheck search_check; ///< With none, what needs one is taken to be met.
    DVec3 last_move{0};
    bool respawned = false;
    bool fell = false; ///< Out of the level, as far as a respawn.
    std::set<Meeting> meetings;
    /// How many pairs of their colliders touch now, by subject and other. One leaves the other when that reaches 0.
    std::map<std::pair<ObjectId, ObjectId>, int> touching;
    /// For each name in a condition, every object that has had it. An object's parts count as the object.
    std::map<std::string, std::map<ObjectId, Handle>, std::less<>> named;

    /// Looks for the objects that the walk's conditions name, and has those that must meet make events.
    void find_names(const Walk& walk, const Sandbox& sandbox);
    /// Takes in the last tick's collision events.
    void note_events(const World& world);
};

/// Why the condition does not hold, or nothing if it does.
[[nodiscard]] std::optional<std::string> why_not(const Condition& condition, const Sandbox& sandbox,
                                                 const History& history);
} // namespace amble::detail
