#pragma once
#include <unordered_map>
#include <vector>

#include "amble/physics/bodies/simulation.hpp"

namespace amble::detail {
/// The rigid transform that takes a body from where it is at `to` back to where it was at `time`, on its way from
/// `from` (time 0) to `to` (time 1). The way is a screw motion, so all the parts of one machine keep together.
[[nodiscard]] Pose rewind(const Pose& from, const Pose& to, double time);

/// Where a Simulation's colliders were at each moment of its last step.
class StepMotion {
public:
    /// With `stepped` off, everything is taken to have stood still.
    StepMotion(const Simulation& simulation, bool stepped);
    /// Of the bodies that the step moved, `moved` are those that still exist.
    StepMotion(const Simulation& simulation, std::span<const BodyId> moved);

    /// Call after moving a character's capsule, for which the Simulation keeps no earlier pose.
    void note_slide(BodyId body, const DVec3& from);

    [[nodiscard]] const Simulation& simulation() const { return simulation_; }
    [[nodiscard]] Pose start_of(BodyId body) const;
    [[nodiscard]] bool moved(BodyId body) const { return start_of(body) != simulation_.pose(body); }
    /// Of a collider, at a time from 0 to 1.
    [[nodiscard]] Pose pose_at(ColliderId collider, double time) const;
    /// How far the body takes a point that is fixed to it, between two times.
    [[nodiscard]] DVec3 carry(BodyId body, const DVec3& point, double from, double to) const;
    /// The farthest that the whole step would take any part of the body that is within `radius` of `point`.
    [[nodiscard]] double travel_near(BodyId body, const DVec3& point, double radius) const;

    /// Calls `visitor(ColliderId)` once for each collider that may have been in `region` during the step.
    template <class Visitor>
    void visit(const DBounds& region, const QueryFilter& filter, Visitor&& visitor) const {
        const DBounds wider = region.grown(stepped_ ? short_travel : 0);
        simulation_.visit_near(wider, filter, [&](ColliderId id) {
            if (simulation_.bounds(id).grown(travel_of(simulation_.body_of(id))).overlaps(region)) visitor(id);
        });
        for (const FastCollider& fast : fast_)
            if (fast.swept.overlaps(region) && !simulation_.bounds(fast.id).overlaps(wider) &&
                filter.passes(simulation_.definition(fast.id), simulation_.body_of(fast.id)))
                visitor(fast.id);
    }

private:
    /// Metres. Queries are widened by this; colliders that moved farther are kept in a separate list.
    static constexpr double short_travel = 0.25;

    struct FastCollider {
        ColliderId id;
        DBounds swept;
    };

    [[nodiscard]] double travel_of(BodyId body) const;
    void list_if_fast(BodyId body);

    const Simulation& simulation_;
    bool stepped_ = true;
    std::vector<FastCollider> fast_;
    std::unordered_map<BodyId, DVec3> slid_from_; ///< Only looked up, so its order does not matter.
};
} // namespace amble::detail
