#include "amble/world/play/target.hpp"

#include "amble/physics/mover/mover_settings.hpp"
#include "amble/world/components/collider.hpp"
#include "amble/world/components/rigidbody.hpp"
#include "amble/world/play/audio_source.hpp"

namespace amble {
void Target::on_enable() {
    if (object().get<Rigidbody>() == nullptr) object().add<Rigidbody>({.motion = Motion::kinematic});
}

void Target::tick() {
    if (!down_ || definition_.reset == 0) return;
    down_for_ += tick_seconds;
    if (down_for_ >= definition_.reset) flip();
}

void Target::on_collision_enter(const CollisionEvent& event) {
    if (event.speed >= definition_.speed && event.other->body_object().get<Rigidbody>() != nullptr) hit();
}

void Target::on_shot(GameObject& /*shooter*/, const DVec3& /*point*/) {
    hit();
}

void Target::hit() {
    if (down_) return;
    ++hits_;
    play_sound_of(object());
    flip();
    if (object().children().empty()) object().set_active(false);
}

void Target::flip() {
    down_ = !down_;
    down_for_ = 0;
    for (const auto& child : std::vector(object().children().begin(), object().children().end()))
        child->set_active(!child->set_as_active());
}

void Target::exchange(Archive& archive) {
    archive.field("down", down_);
    archive.field("down-for", down_for_);
    archive.checked("hits", hits_);
}
} // namespace amble
