#include "amble/world/components/mesh.hpp"

#include "amble/world/physics.hpp"

namespace amble {
void Mesh::on_enable() {
    Physics::of(world()).drawn().update(*this);
}

void Mesh::on_disable() {
    Physics::of(world()).drawn().remove(*this);
}

void Mesh::on_moved() {
    Physics::of(world()).drawn().update(*this);
}
} // namespace amble
