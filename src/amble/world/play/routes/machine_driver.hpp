#pragma once
#include <tuple>
#include <vector>

#include "amble/world/game_object.hpp"

// Rails and clips behind one interface, for the survey of machines.
namespace amble {
class Animation;
class Rail;
} // namespace amble

namespace amble::detail {
/// How a MachineDriver answers calls.
struct Manner {
    enum class Kind { shuttles, loops, holds, rides, once };

    Kind kind = Kind::shuttles;
    bool use = false;
    const GameObject* trigger = nullptr;
    double seconds = 0; ///< For the whole way.
    double wait = 0;

    /// Whether a call sends it the whole way, and not merely for as long as the call lasts.
    [[nodiscard]] bool goes_to_the_end() const { return kind != Kind::shuttles && kind != Kind::loops; }
};

/// A rail, or one clip of an Animation.
struct MachineDriver {
    const Rail* rail = nullptr;
    const Animation* animation = nullptr;
    std::size_t clip = 0;

    using Key = std::tuple<ObjectId, int, std::size_t>;

    [[nodiscard]] Manner manner() const;
    /// The same for drivers that one call sends together, such as the two leaves of a door.
    [[nodiscard]] Key key() const;
    /// Whether it plays once, and has set off.
    [[nodiscard]] bool is_spent() const;
    /// From where `part` is now to where it is at that share of the way.
    [[nodiscard]] Affine motion_of(const GameObject& part, double share) const;
};

/// All that move the object, nearest first.
[[nodiscard]] std::vector<MachineDriver> drivers_of(const GameObject& object);
} // namespace amble::detail
