// clang-format off
#include "bench/peers/jolt.hpp" // Before Jolt's other headers.
// clang-format on
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include "bench/movers.hpp"

namespace amble::bench {
namespace {
// CharacterVirtual, with back faces solid and inner edges removed, as it needs to walk real levels without a fault.
class JoltMovers final : public Movers {
public:
    explicit JoltMovers(std::span<const DTriangle> level) {
        layers_.MapObjectToBroadPhaseLayer(0, JPH::BroadPhaseLayer(0));
        system_.Init(1, 0, 16, 16, layers_, filter_, pairs_);
        system_.GetBodyInterface().CreateAndAddBody(
            {jolt_mesh(level), JPH::RVec3::sZero(), JPH::Quat::sIdentity(), JPH::EMotionType::Static, 0},
            JPH::EActivation::DontActivate);
        system_.OptimizeBroadPhase();
        update_.mWalkStairsStepUp = to_jolt(upward(peer::step_lift));
    }

    void create(std::size_t count, BodyShape body) override {
        const auto radius = static_cast<float>(peer::settings.radius);
        const float half_shaft = body == BodyShape::sphere ? 0 : static_cast<float>(peer::settings.height / 2) - radius;
        JPH::CharacterVirtualSettings settings;
        if (body == BodyShape::sphere)
            settings.mShape = new JPH::SphereShape(radius);
        else
            settings.mShape = new JPH::CapsuleShape(half_shaft, radius);
        settings.mShapeOffset = {0, half_shaft + radius, 0};
        settings.mMaxSlopeAngle = JPH::DegreesToRadians(static_cast<float>(peer::settings.max_slope));
        settings.mCharacterPadding = static_cast<float>(peer::skin);
        settings.mEnhancedInternalEdgeRemoval = true;
        settings.mBackFaceMode = JPH::EBackFaceMode::CollideWithBackFaces;
        settings.mSupportingVolume = JPH::Plane(JPH::Vec3::sAxisY(), -radius);
        characters_.resize(count);
        for (auto& character : characters_)
            character = new JPH::CharacterVirtual(&settings, JPH::RVec3::sZero(), JPH::Quat::sIdentity(), &system_);
    }

    void spawn(std::size_t index, const DVec3& feet) override {
        characters_[index]->SetPosition(to_jolt(feet));
        characters_[index]->SetLinearVelocity(JPH::Vec3::sZero());
    }

    void tick(std::size_t index, const MoveIntent& intent) override {
        JPH::CharacterVirtual& character = *characters_[index];
        const DVec3 before = from_jolt(character.GetLinearVelocity());
        const bool grounded =
            character.GetGroundState() == JPH::CharacterBase::EGroundState::OnGround && before.y < 0.1;
        const double rise = !grounded ? before.y : intent.jump ? peer::jump_speed() : 0;
        character.SetLinearVelocity(
            to_jolt(peer::steer(before, intent) + upward(rise - peer::settings.gravity * tick_seconds)));
        character.ExtendedUpdate(static_cast<float>(tick_seconds), to_jolt(upward(-peer::settings.gravity)), update_,
                                 {}, {}, {}, {}, scratch_);
    }

    [[nodiscard]] DVec3 feet(std::size_t index) const override { return from_jolt(characters_[index]->GetPosition()); }

private:
    JPH::BroadPhaseLayerInterfaceTable layers_{1, 1};
    JPH::ObjectLayerPairFilterTable pairs_{1};
    JPH::ObjectVsBroadPhaseLayerFilterTable filter_{layers_, 1, pairs_, 1};
    JPH::PhysicsSystem system_;
    JPH::TempAllocatorImpl scratch_{4 << 20};
    JPH::CharacterVirtual::ExtendedUpdateSettings update_;
    std::vector<JPH::Ref<JPH::CharacterVirtual>> characters_;
};
} // namespace

std::unique_ptr<Movers> jolt_movers(std::span<const DTriangle> level) {
    start_jolt();
    return std::make_unique<JoltMovers>(level);
}
} // namespace amble::bench
