#pragma once
#include <functional>
#include <memory>
#include <vector>

#include "amble/model/environment.hpp"
#include "amble/model/model.hpp"
#include "amble/render/view.hpp"

// Everything in one picture, as plain data. Colours are linear.
namespace amble {
/// Of a surface that its file gave no material.
inline constexpr Vec4 bare_color{0.35f, 0.35f, 0.34f, 1};

enum class Mobility {
    fixed,   ///< Part of the level. Only these get the metre grid.
    resting, ///< Able to move.
    moving,  ///< Its shadow is drawn over the kept shadows of the rest.
};

struct MeshInstance {
    std::shared_ptr<const MeshData> mesh;
    Affine placement;
    Vec4 tint{1}; ///< Multiplies the base colour.
    Mobility mobility = Mobility::fixed;

    [[nodiscard]] DBounds bounds() const { return placement * DBounds{mesh->bounds.min, mesh->bounds.max}; }
};

struct PlacedLight {
    LightData light;
    Affine placement;
};

/// An unlit image that faces the eye, blended by its alpha.
struct PlacedSprite {
    std::shared_ptr<const Image> image;
    DVec3 center{0};
    DVec2 size{1}; ///< Metres.
    Vec4 tint{1};
};

struct DebugLine {
    DVec3 from{0};
    DVec3 to{0};
    Vec4 color{1};
    float width = 2;     ///< Pixels.
    bool on_top = false; ///< Whether it shows through walls.
};

struct Frame {
    View view;
    Environment environment;
    /// Since the frame before. The exposure adapts and bounced light follows the eye only as this time passes.
    double seconds = 0;
    float shelter = 1; ///< Multiplies the flat ambient light, which must be stronger under a roof.
    /// Meshes that are at rest. The renderer keeps what it makes of them while this is the same pointer.
    /// Only these bounce light.
    std::shared_ptr<const std::vector<MeshInstance>> still;
    std::vector<MeshInstance> meshes;
    /// If set, appends more meshes: at least all that touch the region.
    /// It is asked for the view and for each shadow map.
    std::function<void(const Frustum&, std::vector<MeshInstance>&)> find_meshes;
    std::vector<PlacedLight> lights;
    std::vector<PlacedSprite> sprites;
    bool blockout = false; ///< Puts the metre grid on untextured materials too, not only on surfaces with none.

    std::vector<MeshInstance> wireframes; ///< Their edges are drawn over the scene, in their tints.
    std::vector<MeshInstance> slopes;     ///< Painted over the scene, green where walkable and red where too steep.
    double max_slope = 50;                ///< Degrees.
    std::vector<DebugLine> lines;
};
} // namespace amble
