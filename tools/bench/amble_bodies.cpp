#include <vector>

#include "amble/world/components/collider.hpp"
#include "amble/world/components/joint.hpp"
#include "amble/world/components/rigidbody.hpp"
#include "amble/world/world.hpp"
#include "bench/body_engine.hpp"

namespace amble::bench {
namespace {
// It is timed through World::step, so that includes writing the bodies' poses back to their objects.
class AmbleBodies final : public BodyEngine {
public:
    void add_slab() override { world_.create("slab", {.position = upward(-1)}).add<Collider>(Box{{50, 1, 50}}); }

    void add_level(std::span<const DTriangle> triangles) override {
        world_.create("level").add<Collider>(TriangleMesh{std::make_shared<const CollisionMesh>(triangles)});
    }

    void add(const BenchBody& body) override {
        GameObject& object = world_.create("body", {.position = body.position});
        // The damping is Jolt's default.
        object.add<Rigidbody>(
            {.mass = body.mass, .linear_damping = 0.05f, .rolling_resistance = 0, .can_sleep = false});
        if (body.sphere)
            object.add<Collider>(Sphere{body.half_extents.x});
        else
            object.add<Collider>(Box{body.half_extents});
        objects_.push_back(&object);
    }

    void add(const BenchJoint& joint) override {
        GameObject& object = *objects_[joint.body];
        object.add<Joint>({.constraint = joint.hinge ? hinge_joint() : ball_joint(),
                           .connected = joint.base ? Handle(*objects_[*joint.base]) : Handle(),
                           .frame = joint_frame(joint.point - object.world_position(), {0, 0, 1})});
    }

    void step() override { world_.step(); }

    [[nodiscard]] Pose pose(std::size_t body) const override {
        return {objects_[body]->world_position(), objects_[body]->world_rotation()};
    }

private:
    World world_;
    std::vector<GameObject*> objects_;
};
} // namespace

std::unique_ptr<BodyEngine> amble_bodies() {
    return std::make_unique<AmbleBodies>();
}
} // namespace amble::bench
