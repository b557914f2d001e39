#pragma once
#include <map>

#include "amble/geometry/shapes/shape.hpp"
#include "amble/render/frame.hpp"
#include "amble/world/world.hpp"

namespace amble {
struct CollisionViews {
    bool colliders = false; ///< Their edges, and the joints.
    bool slopes = false;    ///< Surfaces painted walkable or too steep.
    bool contacts = false;  ///< Points and normals.
};

/// Adds what the simulation sees to Frames. Keep one from frame to frame: it holds the meshes of the last one's shapes.
class CollisionPainter {
public:
    /// Colliders are where the last tick left them, but for those of `left_out`. Slopes go by the Frame's `max_slope`.
    void paint(Frame& frame, const World& world, const CollisionViews& views, const GameObject* left_out = nullptr);

private:
    /// A shape's kind, its shared data and its sizes.
    using ShapeKey = std::tuple<std::size_t, const void*, float, float, float>;
    struct CachedShapeMesh {
        Shape shape; ///< Keeps the key's address in use.
        std::shared_ptr<const MeshData> mesh;
    };

    const std::shared_ptr<const MeshData>& mesh_for(const Shape& shape);

    void add_collider(Frame& frame, const Collider& collider, const CollisionViews& views);

    std::map<ShapeKey, CachedShapeMesh> kept_;
    std::map<ShapeKey, CachedShapeMesh> earlier_;
};
} // namespace amble
