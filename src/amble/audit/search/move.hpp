#pragma once
#include "amble/physics/mover/mover_state.hpp"
#include "amble/world/command.hpp"

namespace amble::search {
enum class Gait : std::uint8_t { walk, crouch, sprint };

enum class Leap : std::uint8_t {
    none,
    at_once,
    late, ///< At the edge of the ground, or at what blocks the way.
};

/// One thing that a player might do: face a point, go there, and come to rest. It names a place and not a time,
/// so that it does much the same from a start that is a little off.
struct Move {
    DVec3 target{0};
    Gait gait = Gait::walk;
    Leap leap = Leap::none;
    bool brake = false;   ///< Holds `back` in the air, so as to come down on the target and not past it.
    bool flowing = false; ///< Ends on arrival, with no stop before the next.
    float swerve = 0;     ///< Degrees turned in mid-air, to get round a corner.
};

enum class Ending : std::uint8_t {
    rested,
    fell,      ///< Out of the level.
    broke,     ///< A tick left the body inside something.
    unsettled, ///< Still moving when its time was up.
};

struct Outcome {
    Ending ending = Ending::rested;
    bool blocked = false;
    int air_ticks = 0;
};

/// A body that takes a player's Commands.
class Controllable {
public:
    [[nodiscard]] virtual const MoverState& state() const = 0;
    [[nodiscard]] virtual const MoverSettings& settings() const = 0;
    [[nodiscard]] virtual bool swimming() const = 0;
    /// One tick. Returns how the move ends, if this tick ends it.
    virtual std::optional<Ending> step(const Command& command) = 0;

protected:
    ~Controllable() = default;
};

/// Presses the keys for `move`, with one yaw or two and few changes, so that it makes a few lines of a walk file.
Outcome perform(const Move& move, Controllable& body);

/// The horizontal speed that `gait` reaches, in metres a second.
[[nodiscard]] double speed_of(Gait gait, const MoverSettings& body);
} // namespace amble::search
