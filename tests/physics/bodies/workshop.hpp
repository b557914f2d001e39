#pragma once
#include <cmath>
#include <vector>

#include "yard.hpp"

namespace amble::testing {
/// A Yard, with short ways to make and measure joints.
struct Workshop : Yard {
    BodyId ground = add_body({}, {.motion = Motion::fixed});

    BodyId add_loose(const Shape& shape, const Pose& pose, double mass) {
        return add(shape, pose, {.mass = mass, .angular_damping = 0});
    }
    /// Both frames begin at `frame`, which is in the world.
    JointId join(BodyId body, BodyId base, const Pose& frame, const JointDefinition& definition) {
        return add_joint({body, inverse(pose(body)) * frame}, {base, inverse(pose(base)) * frame}, definition);
    }
    /// The time between two upward crossings of zero by `value()`.
    template <class Value>
    double period_of(Value&& value) {
        std::vector<double> crossings;
        for (int i = 0; i < 1200 && crossings.size() < 2; ++i) {
            const double before = value();
            step(tick);
            if (before < 0 && value() >= 0) crossings.push_back((i + before / (before - value())) * tick);
        }
        return crossings.size() == 2 ? crossings[1] - crossings[0] : 0;
    }
    /// About Y, in radians.
    [[nodiscard]] double yaw(BodyId body) const { return 2 * std::atan2(pose(body).rotation.y, pose(body).rotation.w); }
};
} // namespace amble::testing
