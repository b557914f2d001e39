#pragma once
#include "amble/render/gpu/draw_list.hpp"

namespace amble::gpu {
/// What the passes of one picture share.
struct Pass {
    const Frame& frame;
    const Preset& preset;
    Frustum visible; ///< All of space when culling is off.
    Programs& programs;
    Materials& materials;
    DrawList& list;
    FrameStats& stats;
};

/// Replaces `found` with the frame's meshes that may touch `region`, and perhaps others.
inline void find_meshes(const Frame& frame, const Frustum& region, std::vector<MeshInstance>& found) {
    found = frame.meshes;
    if (frame.find_meshes) frame.find_meshes(region, found);
}

/// The maps that `preset` reads, and every feature that is not a map.
[[nodiscard]] inline Features features_in(const Preset& preset) {
    return preset.detail ? ~Features{0} : ~(feature::normal_map | feature::metallic_roughness_map);
}

/// Everything that hides what is behind it, the solid parts of blended materials among it.
void draw_solid_surfaces(const Pass& pass, std::span<const MeshInstance> meshes, bool has_lamps);

/// Blended materials, from the back to the front.
void draw_blended_surfaces(const Pass& pass, std::span<const MeshInstance> meshes, bool has_lamps);

/// Wherever nothing has been drawn.
void draw_sky(const Pass& pass);

/// A faint grid on the backs of one-sided surfaces near the eye: they stop the player, so they must not be invisible.
void draw_near_backs(const Pass& pass, std::span<const MeshInstance> meshes);

/// The frame's slopes and wireframes.
void draw_markings(const Pass& pass);

void draw_lines(const Pass& pass);
} // namespace amble::gpu
