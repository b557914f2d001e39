#pragma once
#include "amble/world/command.hpp"
#include "amble/world/play/zone.hpp"

namespace amble {
class Mover;

/// Lets characters climb the wall behind it. Its object stands at the foot of the wall, with +Z pointing out of it.
/// It adds its own trigger. Walking into it, or coming to it through the air, takes hold. `forward` then climbs for one
/// who faces the wall and is not looking down, and descends for any other; `jump` pushes off.
class Ladder : public Zone {
public:
    struct Definition {
        double height = 3; ///< Metres up to the floor that it leads to.
        double width = 1;
    };

    explicit Ladder(const Definition& definition) : definition_(definition) {}

    [[nodiscard]] DVec3 foot() const { return object().world_position(); }
    [[nodiscard]] DVec3 top() const { return foot() + upward(definition_.height); }
    /// The look that faces it, in degrees.
    [[nodiscard]] double yaw() const;

    /// For a body in its trigger that has just obeyed `command`: which way `forward` goes, or null if it has no hold.
    [[nodiscard]] std::optional<DVec3> climb_axis(const Mover& mover, const Command& command) const;

    void on_enable() override;
    void late_tick() override;

private:
    void on_departure(Character& character) override;
    [[nodiscard]] DVec3 inward() const;

    Definition definition_;
    bool fitted_ = false;
};
} // namespace amble
