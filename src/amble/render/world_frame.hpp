#pragma once
#include "amble/render/frame.hpp"
#include "amble/world/components/camera.hpp"
#include "amble/world/components/mesh.hpp"

namespace amble {
/// The World's meshes, lights, sprites and sky, `blend` of the way from before its last tick to after it.
/// The Frame refers to the World, so draw it before the next tick.
[[nodiscard]] Frame frame_of(const World& world, const View& view, double blend = 1);

[[nodiscard]] inline View view_from(const Viewpoint& viewpoint) {
    return {viewpoint.position, viewpoint.rotation, viewpoint.fov, viewpoint.near_plane};
}

/// Whether it, or an ancestor, is a rigid body or has been moved in play.
[[nodiscard]] bool can_move(const GameObject& object);

/// Frame::shelter: enough under a roof to read a room by, and less in the open, where that much would wash the shadows
/// out.
[[nodiscard]] float shelter_of(const World& world, const View& view);

/// Each of the World's meshes, once.
[[nodiscard]] std::vector<std::shared_ptr<const MeshData>> meshes_in(const World& world);

[[nodiscard]] DBounds drawn_bounds(const Mesh& mesh);
/// Of its meshes and those of its descendants.
[[nodiscard]] DBounds drawn_bounds(const GameObject& object);

/// What a plan should show: as high and low as all that is drawn, but no wider than what is solid, since a sea or a
/// sky dome may reach for kilometres around where one can walk.
[[nodiscard]] DBounds plan_bounds(const World& world);

/// Whether the World looks like a blockout, which the metre grid helps, rather than like finished art, which it spoils:
/// it has no textures and only a few materials.
[[nodiscard]] bool is_blockout(const World& world);
} // namespace amble
