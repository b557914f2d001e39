#pragma once
#include <memory>
#include <optional>
#include <span>

#include "amble/geometry/shapes/shape.hpp"
#include "amble/geometry/triangle.hpp"

namespace amble::bench {
struct BenchBody {
    Vec3 half_extents; ///< Of a sphere, its radius three times.
    bool sphere = false;
    DVec3 position{0};
    std::optional<double> mass; ///< Kilograms. With none, the engine's own density decides.
};

/// The two bodies do not collide with each other.
struct BenchJoint {
    std::size_t body;
    std::optional<std::size_t> base; ///< With none, the world.
    DVec3 point;                     ///< In the world.
    bool hinge = false;              ///< About Z. Otherwise it is a ball joint.
};

/// One engine's rigid bodies, with its default solver, on one thread and with sleep off. Friction is 0.6.
class BodyEngine {
public:
    static constexpr float friction = 0.6f;
    static constexpr std::size_t most_bodies = 1024;

    virtual ~BodyEngine() = default;

    /// A static box 100 m square, whose top is at height 0.
    virtual void add_slab() = 0;
    virtual void add_level(std::span<const DTriangle> triangles) = 0;
    /// Bodies are numbered from 0 in the order that they are added.
    virtual void add(const BenchBody& body) = 0;
    virtual void add(const BenchJoint& joint) = 0;
    /// A sixtieth of a second.
    virtual void step() = 0;
    [[nodiscard]] virtual Pose pose(std::size_t body) const = 0;
};

std::unique_ptr<BodyEngine> amble_bodies();
std::unique_ptr<BodyEngine> jolt_bodies();
std::unique_ptr<BodyEngine> bullet_bodies();
} // namespace amble::bench
