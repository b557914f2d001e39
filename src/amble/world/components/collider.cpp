#include "amble/world/components/collider.hpp"

#include "amble/world/world.hpp"

namespace amble {
void Collider::on_enable() {
    id_ = world().physics().add({&object(), mesh_, object().world_position(), object().world_rotation(), one_sided_});
}

void Collider::on_disable() {
    world().physics().remove(id_);
}
} // namespace amble
