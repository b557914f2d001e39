#include "amble/physics/coupling/step_motion.hpp"

#include <algorithm>

namespace amble::detail {
// A normalised blend of two dual quaternions (Kavan and others, 2007), which needs no trigonometry.
Pose rewind(const Pose& from, const Pose& to, double time) {
    if (from.rotation == to.rotation) return {(from.position - to.position) * (1 - time)};
    // It is worked out about `to`, which keeps the numbers small far from the origin.
    DQuat turn = from.rotation * conjugate(to.rotation);
    if (turn.w < 0) turn = -turn;
    const DQuat real = turn * (1 - time) + DQuat(time, 0, 0, 0);
    const DQuat dual = DQuat(0, from.position - to.position) * turn * (1 - time);
    const DQuat shift = dual * conjugate(real) / dot(real, real);
    const DQuat rotation = normalize(real);
    return {to.position + DVec3(shift.x, shift.y, shift.z) - rotation * to.position, rotation};
}

StepMotion::StepMotion(const Simulation& simulation, bool stepped)
    : StepMotion(simulation, stepped ? simulation.moved() : std::span<const BodyId>()) {
    stepped_ = stepped;
}

StepMotion::StepMotion(const Simulation& simulation, std::span<const BodyId> moved) : simulation_(simulation) {
    for (const BodyId body : moved) list_if_fast(body);
}

void StepMotion::note_slide(BodyId body, const DVec3& from) {
    if (!stepped_) return;
    slid_from_[body] = from;
    std::erase_if(fast_, [&](const FastCollider& fast) { return simulation_.body_of(fast.id) == body; });
    list_if_fast(body);
}

void StepMotion::list_if_fast(BodyId body) {
    const double travel = travel_of(body);
    if (travel <= short_travel) return;
    simulation_.visit_colliders(body,
                                [&](ColliderId id) { fast_.push_back({id, simulation_.bounds(id).grown(travel)}); });
}

Pose StepMotion::start_of(BodyId body) const {
    if (!stepped_) return simulation_.pose(body);
    if (const auto slid = slid_from_.find(body); slid != slid_from_.end()) return {slid->second};
    return simulation_.last_pose(body);
}

double StepMotion::travel_of(BodyId body) const {
    if (!stepped_) return 0;
    const auto slid = slid_from_.find(body);
    return slid != slid_from_.end() ? distance(slid->second, simulation_.pose(body).position)
                                    : simulation_.last_travel(body);
}

Pose StepMotion::pose_at(ColliderId collider, double time) const {
    const BodyId body = simulation_.body_of(collider);
    const Pose& now = simulation_.placed(collider).pose;
    return time == 1 || !moved(body) ? now : rewind(start_of(body), simulation_.pose(body), time) * now;
}

DVec3 StepMotion::carry(BodyId body, const DVec3& point, double from, double to) const {
    const Pose start = start_of(body);
    const Pose& end = simulation_.pose(body);
    if (start.rotation == end.rotation) return (end.position - start.position) * (to - from);
    if (to - from == 1) return end * (inverse(start) * point) - point;
    return rewind(start, end, to) * (inverse(rewind(start, end, from)) * point) - point;
}

double StepMotion::travel_near(BodyId body, const DVec3& point, double radius) const {
    const DQuat from = start_of(body).rotation;
    const DQuat& to = simulation_.pose(body).rotation;
    // Upper bounds: on the angle from the chord between the quaternions, and on the arc from its own chord.
    const double angle = std::min(length(to - from), length(to + from)) / 0.45;
    return length(carry(body, point, 0, 1)) * (1 + angle / 4) + angle * radius;
}
} // namespace amble::detail
