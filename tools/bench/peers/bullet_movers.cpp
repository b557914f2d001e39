#include <deque>

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <btBulletCollisionCommon.h>

#include "bench/movers.hpp"
#include "bench/peers/bullet.hpp"

namespace amble::bench {
namespace {
struct BulletCharacter {
    btPairCachingGhostObject ghost;
    btKinematicCharacterController controller;
    DVec3 velocity{0};

    explicit BulletCharacter(btConvexShape* shape)
        : controller(&ghost, shape, static_cast<btScalar>(peer::step_lift), {0, 1, 0}) {
        ghost.setCollisionShape(shape);
        ghost.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
        controller.setGravity(to_bullet(upward(-peer::settings.gravity)));
        controller.setMaxSlope(btRadians(static_cast<btScalar>(peer::settings.max_slope)));
        controller.setMaxPenetrationDepth(0.001f);
        controller.setUseGhostSweepTest(false); // That misses a level that the body is not yet near.
    }
};

class BulletMovers final : public Movers {
public:
    explicit BulletMovers(std::span<const DTriangle> level) : mesh_(level) {
        ground_.setCollisionShape(mesh_.shape());
        broad_phase_.getOverlappingPairCache()->setInternalGhostPairCallback(&ghost_pairs_);
        world_.getDispatchInfo().m_allowedCcdPenetration = 0.0001f;
        world_.addCollisionObject(&ground_, btBroadphaseProxy::StaticFilter, btBroadphaseProxy::CharacterFilter);
    }

    void create(std::size_t count, BodyShape body) override {
        for (BulletCharacter& character : characters_) world_.removeCollisionObject(&character.ghost);
        characters_.clear();
        const auto radius = static_cast<btScalar>(peer::settings.radius + peer::skin);
        const auto shaft = static_cast<btScalar>(peer::settings.height - 2 * peer::settings.radius);
        if (body == BodyShape::sphere)
            shape_ = std::make_unique<btSphereShape>(radius);
        else
            shape_ = std::make_unique<btCapsuleShape>(radius, shaft);
        center_height_ = radius + (body == BodyShape::sphere ? 0 : shaft / 2);
        for (std::size_t i = 0; i < count; ++i) characters_.emplace_back(shape_.get());
    }

    void spawn(std::size_t index, const DVec3& feet) override {
        BulletCharacter& character = characters_[index];
        character.controller.warp(to_bullet(feet + upward(center_height_)));
        character.controller.setLinearVelocity({0, 0, 0});
        character.velocity = DVec3(0);
        if (character.ghost.getBroadphaseHandle() == nullptr)
            world_.addCollisionObject(&character.ghost, btBroadphaseProxy::CharacterFilter,
                                      btBroadphaseProxy::StaticFilter);
    }

    void tick(std::size_t index, const MoveIntent& intent) override {
        BulletCharacter& character = characters_[index];
        if (intent.jump && character.controller.onGround())
            character.controller.jump(to_bullet(upward(peer::jump_speed())));
        character.velocity = peer::steer(character.velocity, intent);
        character.controller.setWalkDirection(to_bullet(character.velocity * tick_seconds));
        character.controller.updateAction(&world_, static_cast<btScalar>(tick_seconds));
    }

    [[nodiscard]] DVec3 feet(std::size_t index) const override {
        const btVector3& center = characters_[index].ghost.getWorldTransform().getOrigin();
        return {center.x(), center.y() - center_height_, center.z()};
    }

private:
    BulletMesh mesh_;
    btCollisionObject ground_;
    std::unique_ptr<btConvexShape> shape_;
    double center_height_ = 0;
    std::deque<BulletCharacter> characters_;
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btGhostPairCallback ghost_pairs_;
    btDbvtBroadphase broad_phase_;
    btCollisionWorld world_{&dispatcher_, &broad_phase_, &configuration_}; ///< Last, since it uses the rest as it ends.
};
} // namespace

std::unique_ptr<Movers> bullet_movers(std::span<const DTriangle> level) {
    return std::make_unique<BulletMovers>(level);
}
} // namespace amble::bench
