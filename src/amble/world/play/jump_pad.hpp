#pragma once
#include <optional>

#include "amble/world/play/zone.hpp"

namespace amble {
class Mover;

/// Throws the characters that come into its object's trigger, and plays its object's AudioSource.
class JumpPad : public Zone {
public:
    struct Definition {
        double height = 3; ///< Metres to the top of the flight, above the start or the target, whichever is higher.
        /// Where the feet come down if they are not steered, as an offset along the object's own axes.
        /// With none, the throw is straight up, and a run is kept.
        std::optional<DVec3> target;
    };

    explicit JumpPad(const Definition& definition) : definition_(definition) {}

    /// What it would give to that body, where it is now.
    [[nodiscard]] DVec3 launch_velocity(const Mover& mover) const;

    /// The same, within what a Mover accepts; nothing if the body flies, or is already on its way up.
    [[nodiscard]] std::optional<DVec3> launch_for(const Mover& mover) const;

    void late_tick() override;

private:
    Definition definition_;
};
} // namespace amble
