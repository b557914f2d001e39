#pragma once
#include <optional>
#include <vector>

#include "amble/render/gpu/materials.hpp"
#include "amble/render/gpu/mesh_preparation.hpp"

namespace amble::gpu {
struct GpuPrimitive {
    const GpuMaterial* material = nullptr;
    std::size_t serial = 0; ///< Orders draws without depending on addresses.
    Features features = 0;  ///< The material's.
    bool colored = false;   ///< Whether it has vertex colours.
    bool bare = false;      ///< Whether its file gave it no material.
    Piece whole;
    std::vector<Piece> pieces;
    std::size_t bytes = 0;
    VertexArray vertex_array;
    Buffer vertices;
    Buffer indices;
};

/// Meshes on the GPU.
class Meshes {
public:
    explicit Meshes(Materials& materials) : materials_(materials) {}

    const GpuPrimitive& get(const std::shared_ptr<const MeshData>& mesh, std::size_t primitive);

    /// Differs for every mesh, even one that has a dead one's address. It uploads nothing.
    [[nodiscard]] std::size_t serial_of(const std::shared_ptr<const MeshData>& mesh) { return entry(mesh).serial; }

    void sweep() { meshes_.sweep(); }
    void add_usage(GpuUsage& usage) const;

private:
    struct GpuMesh {
        std::size_t serial;
        std::vector<std::optional<GpuPrimitive>> primitives;
    };

    GpuMesh& entry(const std::shared_ptr<const MeshData>& mesh);
    GpuPrimitive upload(const Primitive& primitive);

    Materials& materials_;
    std::shared_ptr<const Material> white_ = std::make_shared<Material>(Material{.double_sided = true});
    WeakCache<MeshData, GpuMesh> meshes_;
    std::size_t made_ = 0;
};
} // namespace amble::gpu
