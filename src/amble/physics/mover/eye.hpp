#pragma once
#include "amble/physics/mover/mover.hpp"

namespace amble {
/// Where a character sees from. It glides over steps and crouches, and has no effect on the body.
class Eye {
public:
    /// The radius of a ball around the eye that nothing enters. An eye that far under the top is inside the body.
    [[nodiscard]] static double clearance(const MoverSettings& settings);

    /// The farthest near plane whose corners stay in that ball, for a vertical field of view and width / height.
    [[nodiscard]] static double near_plane(const MoverSettings& settings, double fov_degrees, double aspect);

    /// Call after each tick. `standing_height` is the eye's, above the feet; crouching lowers it in proportion.
    void follow(const Mover& mover, double standing_height);

    /// Call when something has moved the body after its tick, which is then not taken for a step.
    void carry(const DVec3& displacement) { now_.feet += displacement; }

    /// Resets the smoothing, after a teleport such as a spawn.
    void snap(const Mover& mover, double standing_height);

    /// The eye, `blend` of the way from the tick before to the last. Out of the body, it stops short of any surface.
    [[nodiscard]] DVec3 position(const Mover& mover, const Obstacles& obstacles, double blend) const;

private:
    struct Sample {
        DVec3 feet{0};
        double height = 0; ///< Of the eye above the feet.
    };

    Sample before_;
    Sample now_;
    bool was_grounded_ = false;
};
} // namespace amble
