#include "amble/physics/mover/air_move.hpp"

#include <algorithm>

#include "amble/physics/mover/footing.hpp"
#include "amble/physics/mover/tolerances.hpp"

namespace amble::detail {
namespace {
// Of one flight, each ending at a contact. One place among the limits is kept for the limit on rising.
constexpr std::size_t most_bounces = Limits::capacity - 1;

// What has been met so far in a flight.
class Barriers {
public:
    void add(const DVec3& normal) {
        faces_.add(normal);
        walls_.add(horizontal(normal));
    }

    // Steering does not push up a face, and no face turns speed along the ground into height.
    [[nodiscard]] DVec3 clip(const DVec3& velocity, const DVec3& steering) const {
        if (faces_.size() == 0) return velocity + steering;
        Limits limits = faces_;
        limits.add(upward(-1), -std::max(velocity.y, 0.0));
        return limits.clip(velocity + walls_.clip(steering));
    }

private:
    Limits faces_;
    Limits walls_;
};

// A body on its way up passes over an edge that it brushes, or a jump on stairs would end at the next step.
std::optional<Ground> landing(Stage& stage, const DVec3& feet, const Touch& touch, bool rising) {
    if (!stage.rules.walkable(touch.at.normal) || (rising && !touch.at.on_face)) return std::nullopt;
    return ground_under(stage, feet, tolerance::support, any_level);
}
} // namespace

double fall(Stage& stage, MoverState& state, const Flight& flight) {
    // Moving at the mean of the first and last velocity follows the parabola exactly.
    const DVec3 pull = upward(-flight.gravity * flight.seconds);
    const DVec3 mean = state.velocity + pull / 2.0;
    const DVec3 start = state.feet;
    Barriers barriers;
    bool propped = false;
    double left = 1;
    for (std::size_t bounce = 0; bounce < most_bounces; ++bounce) {
        const DVec3 velocity = barriers.clip(mean, flight.steering);
        const std::optional<Hit> hit = stage.advance(state.feet, velocity * (flight.seconds * left));
        if (!hit) break;
        left *= 1 - hit->fraction;
        stage.contacts.add(contact_of(hit->touch));
        state.ground = landing(stage, state.feet, hit->touch, velocity.y > 0);
        if (state.ground) {
            state.velocity = horizontal(velocity);
            return left;
        }
        barriers.add(hit->touch.at.normal);
        propped = propped || hit->touch.at.normal.y > 0;
    }
    state.velocity = barriers.clip(state.velocity + pull, flight.steering);
    if (propped && mean.y <= 0) {
        // A body that has come to a halt must not hang there for want of a millimetre.
        const bool halted = length_squared(state.feet - start) < tolerance::skin * tolerance::skin;
        state.ground = wedge_under(stage, state.feet, halted ? tolerance::support : tolerance::touch);
    }
    if (state.ground) state.velocity.y = 0;
    return 0;
}

void glide(Stage& stage, DVec3& feet, const DVec3& motion) {
    Limits faces;
    double left = 1;
    for (std::size_t bounce = 0; bounce < most_bounces; ++bounce) {
        const std::optional<Hit> hit = stage.advance(feet, faces.clip(motion * left));
        if (!hit) return;
        left *= 1 - hit->fraction;
        stage.contacts.add(contact_of(hit->touch));
        faces.add(hit->touch.at.normal);
    }
}
} // namespace amble::detail
