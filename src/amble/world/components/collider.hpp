#pragma once
#include "amble/geometry/collision_mesh.hpp"
#include "amble/world/component.hpp"

namespace amble {
/// Makes its object solid.
class Collider : public Component {
public:
    /// The mesh takes its object's position and rotation.
    explicit Collider(std::shared_ptr<const CollisionMesh> mesh, bool one_sided = false)
        : mesh_(std::move(mesh)), one_sided_(one_sided) {}

    void on_enable() override;
    void on_disable() override;

private:
    std::shared_ptr<const CollisionMesh> mesh_;
    bool one_sided_;
    std::uint32_t id_ = 0;
};
} // namespace amble
