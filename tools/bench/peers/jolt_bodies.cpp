// clang-format off
#include "bench/peers/jolt.hpp" // Before Jolt's other headers.
// clang-format on
#include <vector>

#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/GroupFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include "bench/body_engine.hpp"

namespace amble::bench {
namespace {
// Its default solver has 10 velocity and 2 position iterations.
class JoltBodies final : public BodyEngine {
public:
    JoltBodies() {
        for (const JPH::ObjectLayer layer : {still, moving}) {
            layers_.MapObjectToBroadPhaseLayer(layer, JPH::BroadPhaseLayer(static_cast<JPH::uint8>(layer)));
            pairs_.EnableCollision(layer, moving);
        }
        filter_.emplace(layers_, 2, pairs_, 2);
        system_.Init(most_bodies, 0, 16 * most_bodies, 16 * most_bodies, layers_, *filter_, pairs_);
    }

    void add_slab() override { add_static(new JPH::BoxShape(JPH::Vec3(50, 1, 50)), upward(-1)); }
    void add_level(std::span<const DTriangle> triangles) override { add_static(jolt_mesh(triangles), DVec3(0)); }

    void add(const BenchBody& body) override {
        const Vec3& half = body.half_extents;
        JPH::ShapeRefC shape = new JPH::SphereShape(half.x);
        if (!body.sphere) shape = new JPH::BoxShape(to_jolt(half), std::min(JPH::cDefaultConvexRadius, half.y / 2));
        JPH::BodyCreationSettings settings(shape, to_jolt(body.position), JPH::Quat::sIdentity(),
                                           JPH::EMotionType::Dynamic, moving);
        settings.mFriction = friction;
        settings.mAllowSleeping = false;
        if (body.mass) {
            settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
            settings.mMassPropertiesOverride.mMass = static_cast<float>(*body.mass);
        }
        bodies_.push_back(system_.GetBodyInterface().CreateBody(settings));
        system_.GetBodyInterface().AddBody(bodies_.back()->GetID(), JPH::EActivation::Activate);
    }

    void add(const BenchJoint& joint) override {
        JPH::Body& base = joint.base ? *bodies_[*joint.base] : JPH::Body::sFixedToWorld;
        if (joint.hinge) {
            JPH::HingeConstraintSettings hinge;
            hinge.mPoint1 = hinge.mPoint2 = to_jolt(joint.point);
            hinge.mHingeAxis1 = hinge.mHingeAxis2 = JPH::Vec3::sAxisZ();
            system_.AddConstraint(hinge.Create(base, *bodies_[joint.body]));
        } else {
            JPH::PointConstraintSettings ball;
            ball.mPoint1 = ball.mPoint2 = to_jolt(joint.point);
            system_.AddConstraint(ball.Create(base, *bodies_[joint.body]));
        }
        if (!joint.base) return;
        const std::array ends{static_cast<JPH::uint32>(joint.body), static_cast<JPH::uint32>(*joint.base)};
        for (const JPH::uint32 end : ends) bodies_[end]->SetCollisionGroup({jointed_, 0, end});
        jointed_->DisableCollision(ends[0], ends[1]);
    }

    void step() override {
        if (system_.Update(1.0f / 60, 1, &scratch_, &jobs_) != JPH::EPhysicsUpdateError::None)
            throw std::runtime_error("Jolt ran out of room for contacts");
    }

    [[nodiscard]] Pose pose(std::size_t body) const override {
        const JPH::Quat turn = bodies_[body]->GetRotation();
        return {from_jolt(bodies_[body]->GetPosition()), {turn.GetW(), from_jolt(turn.GetXYZ())}};
    }

private:
    static constexpr JPH::ObjectLayer still = 0;
    static constexpr JPH::ObjectLayer moving = 1;

    void add_static(const JPH::ShapeRefC& shape, const DVec3& position) {
        JPH::BodyCreationSettings settings(shape, to_jolt(position), JPH::Quat::sIdentity(), JPH::EMotionType::Static,
                                           still);
        settings.mFriction = friction;
        system_.GetBodyInterface().CreateAndAddBody(settings, JPH::EActivation::DontActivate);
        system_.OptimizeBroadPhase();
    }

    JPH::BroadPhaseLayerInterfaceTable layers_{2, 2};
    JPH::ObjectLayerPairFilterTable pairs_{2};
    std::optional<JPH::ObjectVsBroadPhaseLayerFilterTable> filter_;
    JPH::Ref<JPH::GroupFilterTable> jointed_ = new JPH::GroupFilterTable(most_bodies);
    JPH::PhysicsSystem system_;
    JPH::TempAllocatorImpl scratch_{64 << 20};
    JPH::JobSystemSingleThreaded jobs_{JPH::cMaxPhysicsJobs};
    std::vector<JPH::Body*> bodies_;
};
} // namespace

std::unique_ptr<BodyEngine> jolt_bodies() {
    start_jolt();
    return std::make_unique<JoltBodies>();
}
} // namespace amble::bench
