#include "amble/physics/mover/air_move.hpp"

#include <algorithm>

#include "amble/physics/mover/ground_contact.hpp"
#include "amble/physics/mover/slide.hpp"
#include "amble/physics/mover/tolerances.hpp"

namespace amble::detail {
namespace {
// The clip planes of the surfaces touched so far in an air move.
class AirPlanes {
public:
    void add(const DVec3& normal) {
        faces_.add(normal);
        walls_.add(horizontal(normal));
    }

    // Steering does not push up a face, and no face turns speed along the ground into height.
    [[nodiscard]] DVec3 clip(const DVec3& velocity, const DVec3& steering) const {
        if (faces_.size() == 0) return velocity + steering;
        ClipPlanes limits = faces_;
        limits.add(upward(-1), -std::max(velocity.y, 0.0));
        return limits.clip(velocity + walls_.clip(steering));
    }

private:
    ClipPlanes faces_;
    ClipPlanes walls_;
};

// A body on its way up passes over an edge that it brushes, or a jump on stairs would end at the next step.
std::optional<Ground> landing(MoveContext& context, const DVec3& feet, const FacetContact& contact, bool rising) {
    if (!context.rules.walkable(contact.at.normal) || (rising && !contact.at.on_face)) return std::nullopt;
    return ground_under(context, feet, tolerance::support, any_level);
}
} // namespace

double air_move(MoveContext& context, MoverState& state, const AirMove& air) {
    // Moving at the mean of the first and last velocity follows the parabola exactly.
    const DVec3 pull = upward(-air.gravity * air.seconds);
    const DVec3 mean = state.velocity + pull / 2.0;
    const DVec3 start = state.feet;
    AirPlanes planes;
    bool propped = false;
    double left = 1;
    for (std::size_t slide = 0; slide < most_slide_planes; ++slide) {
        const DVec3 velocity = planes.clip(mean, air.steering);
        const std::optional<SweepHit> hit = context.advance(state.feet, velocity * (air.seconds * left));
        if (!hit) break;
        left *= 1 - hit->fraction;
        context.contacts.add(contact_of(hit->contact));
        state.ground = landing(context, state.feet, hit->contact, velocity.y > 0);
        if (state.ground) {
            state.velocity = horizontal(velocity);
            return left;
        }
        planes.add(hit->contact.at.normal);
        propped = propped || hit->contact.at.normal.y > 0;
    }
    state.velocity = planes.clip(state.velocity + pull, air.steering);
    if (propped && mean.y <= 0) {
        // A body that has stopped gets the wider tolerance, or it could stay wedged without being grounded.
        const bool halted = length_squared(state.feet - start) < tolerance::skin * tolerance::skin;
        state.ground = wedge_under(context, state.feet, halted ? tolerance::support : tolerance::touch);
    }
    if (state.ground) state.velocity.y = 0;
    return 0;
}

} // namespace amble::detail
