#include "amble/replay/run/blame.hpp"

namespace amble::detail {
const GameObject* blocker_of(const Sandbox& sandbox, const DVec3& off) {
    constexpr double level_enough = 0.7; // About the cosine of 45 degrees.
    double squarest = 0.3;               // The cosine of the widest angle between `off` and a push that explains it.
    const GameObject* blocker = nullptr;
    for (const MoverContact& contact : sandbox.player().mover().contacts()) {
        const double squareness = dot(contact.normal, unit_or_zero(off));
        if (contact.normal.y > level_enough || squareness <= squarest) continue;
        squarest = squareness;
        blocker = sandbox.world().object_of(contact.facet);
    }
    return blocker;
}
} // namespace amble::detail
