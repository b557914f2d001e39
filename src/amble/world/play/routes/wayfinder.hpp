#pragma once
#include <deque>
#include <map>

#include "amble/navigation/follower.hpp"
#include "amble/navigation/router.hpp"
#include "amble/world/play/routes/world_level.hpp"

namespace amble::detail {
/// Finds the ways of a World's NPCs. Those of one size share what is learnt, and all share a fixed amount of work in
/// each tick. It is a component of the root, so that a snapshot keeps it.
class Wayfinder final : public Component {
public:
    /// What an NPC should do in this tick.
    struct Guidance {
        DVec3 toward;                   ///< The place to walk to.
        bool on_route = false;          ///< Whether that is a corner of a way that has been found.
        bool drops = false;             ///< Whether the way there is meant to go over an edge.
        bool waits = false;             ///< Whether a way is still being sought.
        std::optional<Command> command; ///< In place of walking: for a jump, a ladder, or a wait for a door.
    };

    /// Adds one if the World has none.
    [[nodiscard]] static Wayfinder& of(World& world);

    /// Call on each tick in which the character heads for `goal`. `stuck` says that it has long made no progress.
    [[nodiscard]] Guidance guide(const Character& character, const DVec3& goal, bool stuck);

    void late_tick() override;

private:
    struct NpcLevel {
        NpcLevel(const World& world, const MoverSettings& body) : level(world, body, Traveller::npc), cells(level) {}
        WorldLevel level;
        navigation::Cells cells;
    };
    struct Atlas {
        std::shared_ptr<const NpcLevel> terrain;
        navigation::Router router;
        std::uint64_t made_at;  ///< The tick.
        std::uint64_t revision; ///< Of the static colliders.
    };
    struct NpcJourney {
        Handle walker;
        DVec3 goal{0};
        bool direct = true; ///< Whether it can walk straight there.
        bool queued = false;
        std::uint64_t look_at = 0; ///< The tick at which it next looks for a straighter way.
        std::uint64_t ask_at = 0;  ///< Likewise, the soonest for a new search.
        DVec3 planned_goal{0};
        std::shared_ptr<const NpcLevel> terrain;
        std::vector<navigation::Leg> legs;
        std::size_t leg = 0;
        std::size_t careful_legs = 0; ///< This many at the start are played exactly as the search made them.
        std::optional<navigation::RouteFollower> feat; ///< Of the present leg, if that is more than walking.
    };

    void look_ahead(NpcJourney& journey, const Character& character, bool stuck);
    [[nodiscard]] static Guidance follow(NpcJourney& journey, const Character& character);
    [[nodiscard]] bool begin_next_search();
    [[nodiscard]] Atlas& atlas_for(const MoverSettings& body);

    std::map<ObjectId, NpcJourney> journeys_;
    std::vector<Atlas> atlases_;
    std::deque<ObjectId> queue_;
    std::optional<std::size_t> searching_; ///< The atlas that is at work for the first in the queue.
};
} // namespace amble::detail
