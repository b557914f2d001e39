#pragma once
#include <string>

#include "amble/navigation/machine.hpp"
#include "amble/physics/mover/mover_settings.hpp"
#include "amble/world/game_object.hpp"

// Turns a World's rails, clips and loose bodies into the Machines that the search for routes knows.
namespace amble::detail {
/// An NPC pushes loose bodies aside without planning to, and cannot call a clip by aiming at it.
enum class Traveller { player, npc };

enum class ColliderRole : std::uint8_t {
    fixed,
    machine,   ///< Part of one of the survey's machines.
    immovable, ///< Of a dynamic body that a character cannot push aside, and so is taken to stay where it is.
    ignored,   ///< Of a character, or of a body that is in nobody's way.
};

/// Something that can change the level in a way that the search does not know.
struct Unmodelled {
    std::string what; ///< Such as "'gate' changes shape".
    DBounds bounds;
};

/// A body that a player could move somewhere else, to stand on.
struct PortableBody {
    std::vector<navigation::LevelVolume> solids;
    DBounds bounds;
    DVec3 size; ///< Along its own axes.
};

struct MachineSurvey {
    std::vector<navigation::Machine> machines;
    std::vector<ColliderRole> roles; ///< By ColliderId.
    std::vector<Unmodelled> unmodelled;
    std::vector<PortableBody> portable;
    std::size_t moving = 0; ///< How many solid colliders can move.
};

[[nodiscard]] MachineSurvey survey_machines(const World& world, const MoverSettings& body, Traveller traveller);

/// How far any corner of `bounds` goes when what is at pose `from` moves to pose `to`.
[[nodiscard]] double distance_between(const Pose& from, const Pose& to, const DBounds& bounds);
} // namespace amble::detail
