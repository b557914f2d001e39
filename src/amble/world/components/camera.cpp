#include "amble/world/components/camera.hpp"

#include "amble/world/components/character.hpp"

namespace amble {
Viewpoint Camera::view(double blend, double aspect) const {
    const Character* character = object().get<Character>();
    if (character == nullptr)
        return {object().placement(blend).offset, object().world_rotation(), lens.fov, lens.near_plane};
    const Settings& settings = character->settings();
    return {character->eye(blend), rotation_from(character->command().yaw, character->command().pitch), settings.fov,
            Eye::near_plane(settings.mover, settings.fov, aspect)};
}
} // namespace amble
