#include <cmath>
#include <vector>

#include <btBulletDynamicsCommon.h>

#include "bench/body_engine.hpp"
#include "bench/peers/bullet.hpp"

namespace amble::bench {
namespace {
// Its default solver is sequential impulses, with 10 iterations.
class BulletBodies final : public BodyEngine {
public:
    BulletBodies() { world_.setGravity({0, -9.81f, 0}); }

    void add_slab() override { create(keep(std::make_unique<btBoxShape>(btVector3(50, 1, 50))), upward(-1), 0); }
    void add_level(std::span<const DTriangle> triangles) override {
        create(level_.emplace(triangles).shape(), DVec3(0), 0);
    }

    void add(const BenchBody& body) override {
        constexpr double density = 1000; // Jolt's default. Bullet has none.
        const Vec3& half = body.half_extents;
        const double volume = half.x * half.y * half.z * (body.sphere ? 4.18879f : 8);
        btCollisionShape* shape = body.sphere ? keep(std::make_unique<btSphereShape>(half.x))
                                              : keep(std::make_unique<btBoxShape>(to_bullet(half)));
        moving_.push_back(create(shape, body.position, static_cast<btScalar>(body.mass.value_or(density * volume))));
        moving_.back()->setActivationState(DISABLE_DEACTIVATION);
    }

    void add(const BenchJoint& joint) override {
        btRigidBody& body = *moving_[joint.body];
        btRigidBody& base = joint.base ? *moving_[*joint.base] : btTypedConstraint::getFixedBody();
        const btVector3 on_body = to_bullet(joint.point) - body.getCenterOfMassPosition();
        const btVector3 on_base = to_bullet(joint.point) - base.getCenterOfMassPosition();
        const btVector3 axis(0, 0, 1);
        if (joint.hinge)
            joints_.push_back(std::make_unique<btHingeConstraint>(body, base, on_body, on_base, axis, axis));
        else
            joints_.push_back(std::make_unique<btPoint2PointConstraint>(body, base, on_body, on_base));
        world_.addConstraint(joints_.back().get(), joint.base.has_value());
    }

    void step() override { world_.stepSimulation(1.0f / 60, 0); }

    [[nodiscard]] Pose pose(std::size_t body) const override {
        const btVector3& place = moving_[body]->getCenterOfMassPosition();
        const btQuaternion turn = moving_[body]->getOrientation();
        return {{place.x(), place.y(), place.z()}, {turn.w(), turn.x(), turn.y(), turn.z()}};
    }

private:
    btCollisionShape* keep(std::unique_ptr<btCollisionShape> shape) {
        return shapes_.emplace_back(std::move(shape)).get();
    }

    btRigidBody* create(btCollisionShape* shape, const DVec3& position, btScalar mass) {
        btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, shape);
        if (mass > 0) shape->calculateLocalInertia(mass, info.m_localInertia);
        info.m_startWorldTransform.setOrigin(to_bullet(position));
        info.m_friction = std::sqrt(friction); // Bullet multiplies the two bodies' values.
        btRigidBody* body = bodies_.emplace_back(std::make_unique<btRigidBody>(info)).get();
        world_.addRigidBody(body);
        return body;
    }

    std::optional<BulletMesh> level_;
    std::vector<std::unique_ptr<btCollisionShape>> shapes_;
    std::vector<std::unique_ptr<btRigidBody>> bodies_;
    std::vector<std::unique_ptr<btTypedConstraint>> joints_;
    std::vector<btRigidBody*> moving_;
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broad_phase_;
    btSequentialImpulseConstraintSolver solver_;
    btDiscreteDynamicsWorld world_{&dispatcher_, &broad_phase_, &solver_, &configuration_};
};
} // namespace

std::unique_ptr<BodyEngine> bullet_bodies() {
    return std::make_unique<BulletBodies>();
}
} // namespace amble::bench
