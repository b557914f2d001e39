#include "amble/physics/mover/eye.hpp"

#include <algorithm>

#include "amble/geometry/angles.hpp"
#include "amble/geometry/facets/sphere_triangle.hpp"

namespace amble {
namespace {
constexpr double catch_up = 0.2;     // Of the way to its resting height, each tick: 90% in a sixth of a second.
constexpr double head_room = 0.1;    // Metres.
constexpr double corner_share = 0.8; // Of the clearance: a view between two ticks cuts corners a little.

double resting_height(const Mover& mover, double standing_height) {
    if (!mover.state().crouched) return standing_height;
    const double lowered = standing_height * mover.height() / mover.settings().standing_height();
    return std::min(lowered, mover.height() - Eye::clearance(mover.settings()));
}

class FirstImpact final : public FacetSink {
public:
    FirstImpact(const UprightCapsule& ball, const DVec3& motion) : ball_(ball), motion_(motion) {}

    bool add(const Facet& facet) override {
        if (const auto impact =
                sweep_sphere_vs_triangle(ball_, motion_, facet, BarycentricFrame(facet.corners), 0, fraction))
            fraction = impact->fraction;
        return true;
    }

    double fraction = 1;

private:
    UprightCapsule ball_;
    DVec3 motion_;
};
} // namespace

double Eye::clearance(const MoverSettings& settings) {
    return std::min(head_room, settings.radius / 3);
}

double Eye::near_plane(const MoverSettings& settings, double fov_degrees, double aspect) {
    const SineCosine half = sine_cosine(fov_degrees / 2);
    const double spread = half.sine / half.cosine;
    return clearance(settings) * corner_share / std::sqrt(1 + spread * spread * (1 + aspect * aspect));
}

void Eye::follow(const Mover& mover, double standing_height) {
    before_ = now_;
    now_.feet = mover.feet();
    const double rest = resting_height(mover, standing_height);
    if (was_grounded_ && mover.grounded()) {
        // The rise that the slope does not account for is a step.
        const DVec3& slope = mover.ground()->surface_normal;
        const double step = dot(now_.feet - before_.feet, slope) / slope.y;
        const double most = mover.settings().step_height;
        if (std::abs(step) <= 2 * most) now_.height -= step;
    }
    constexpr double sliver = 1e-6; // Metres. Snapping it keeps the gap from dwindling into denormals, which are slow.
    now_.height = std::abs(rest - now_.height) < sliver ? rest : now_.height + (rest - now_.height) * catch_up;
    was_grounded_ = mover.grounded();
}

void Eye::snap(const Mover& mover, double standing_height) {
    before_ = now_ = {mover.feet(), resting_height(mover, standing_height)};
    was_grounded_ = false;
}

DVec3 Eye::position(const Mover& mover, const Obstacles& obstacles, double blend) const {
    const DVec3 eye = glm::mix(before_.feet + upward(before_.height), now_.feet + upward(now_.height), blend);
    if (mover.state().flying) return eye;

    // The body is clear, so the eye is if it can be reached from the body's axis.
    const UprightCapsule body = mover.body();
    const DVec3 inside{body.base.x, std::clamp(eye.y, body.base.y, body.base.y + body.shaft), body.base.z};
    const UprightCapsule ball{inside, 0, clearance(mover.settings())};
    FirstImpact impact(ball, eye - inside);
    obstacles.gather({{glm::min(inside, eye), glm::max(inside, eye)}, ball.radius}, impact);
    return glm::mix(inside, eye, impact.fraction);
}
} // namespace amble
