#include "amble/world/components/mesh.hpp"

#include "amble/world/world.hpp"

namespace amble {
void Mesh::on_enable() {
    world().physics().drawn().update(*this);
}

void Mesh::on_disable() {
    world().physics().drawn().remove(*this);
}

void Mesh::on_moved() {
    world().physics().drawn().update(*this);
}
} // namespace amble
