#pragma once
#include <functional>

#include "amble/physics/coupling/step_motion.hpp"
#include "amble/physics/mover/obstacles.hpp"

namespace amble::detail {
/// Some of a Simulation's colliders, as they were at one moment of its last step.
class SceneView final : public Obstacles {
public:
    using Choice = std::function<bool(ColliderId)>;

    /// At first it shows all that `filter` passes, at the end of the step.
    SceneView(const StepMotion& motion, const QueryFilter& filter, Choice shown = {})
        : motion_(motion), filter_(filter), shown_(std::move(shown)) {}

    /// An empty choice shows all.
    void show(Choice shown);
    /// Moves on to `time`. A one-sided triangle that was solid to `body` at `earlier` stays so, although it may now
    /// have moved into that body.
    void advance(double earlier, double time, const UprightCapsule& body);

    void gather(const Region& region, FacetSink& sink) const override;
    [[nodiscard]] std::uint64_t revision(const DBounds& /*box*/) const override { return revision_; }

private:
    bool gather_collider(ColliderId id, const Region& region, FacetSink& sink) const;

    const StepMotion& motion_;
    QueryFilter filter_;
    Choice shown_;
    double earlier_ = 1;
    double time_ = 1;
    UprightCapsule earlier_body_{};
    std::uint64_t revision_ = 0;
};
} // namespace amble::detail
