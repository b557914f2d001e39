#pragma once
#include "amble/render/gpu/data_texture.hpp"
#include "amble/render/gpu/draw_list.hpp"
#include "amble/render/gpu/target.hpp"

namespace amble::gpu {
/// What the passes of one picture share.
struct Pass {
    const Frame& frame;
    const Preset& preset;
    Frustum visible; ///< All of space when culling is off.
    Programs& programs;
    Materials& materials;
    Meshes& meshes;
    const StillMeshes& still;
    DrawList& list;
    FrameStats& stats;
    DBounds lamplit{}; ///< Around all that the lamps in view reach.
};

/// Replaces `found` with the frame's meshes that may touch `region`, and perhaps others, but none of Frame::still.
void find_loose_meshes(const Frame& frame, const Frustum& region, std::vector<MeshInstance>& found);

/// The maps that `preset` reads, and every feature that is not a map.
[[nodiscard]] Features features_in(const Preset& preset);

/// Where a blended material is this opaque, it is drawn as solid too. Exporters mark whole trees and characters as
/// blended, and no sorting would put their triangles in order.
constexpr float solid_alpha = 0.99f;

[[nodiscard]] bool is_blended(const GpuPrimitive& primitive);
[[nodiscard]] bool has_solid_parts(const GpuPrimitive& primitive);

/// Runs the shader on every pixel, at the farthest depth.
void fill_picture(const Pass& pass, std::string_view fragment_shader);

/// The uniforms of shadow.vert.
struct ShadowProjection {
    glm::mat4 center_to_map{1};
    float cut_height = 1e30f;
};

/// Draws the depth of batches, with the holes of their masks.
class DepthPainter {
public:
    DepthPainter(const Pass& pass, std::string_view vertex_shader, Features always,
                 const ShadowProjection& projection = {})
        : pass_(pass), vertex_shader_(vertex_shader), always_(always), projection_(projection) {}

    void draw(const DrawBatch& batch);

private:
    const Pass& pass_;
    std::string_view vertex_shader_;
    Features always_;
    ShadowProjection projection_;
    const Program* program_ = nullptr;
    Features features_ = 0;
};

/// Everything that hides what is behind it, the solid parts of blended materials among it.
/// `lighting` is which of feature::lamps and feature::creases there are.
void draw_solid_surfaces(const Pass& pass, const MeshSet& meshes, Features lighting);

/// Blended materials and glass, from the back to the front.
void draw_blended_surfaces(const Pass& pass, const MeshSet& meshes, Features lighting);

/// Wherever nothing has been drawn.
void draw_sky(const Pass& pass);

/// A faint grid on the backs of one-sided surfaces near the eye: they stop the player, so they must not be invisible.
void draw_near_backs(const Pass& pass, const MeshSet& meshes);

/// The frame's slopes and wireframes.
void draw_markings(const Pass& pass);

void draw_lines(const Pass& pass);
} // namespace amble::gpu
