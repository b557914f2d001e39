#pragma once
#include <span>
#include <vector>

#include "amble/render/gpu/still_meshes.hpp"

namespace amble::gpu {
/// One draw call: some pieces of a primitive in one place, or one piece in many.
struct DrawBatch {
    const GpuPrimitive* primitive;
    bool mirrored;
    bool fixed;
    std::size_t first_instance;
    std::size_t instances;
    std::size_t first_piece;
    std::size_t pieces;
    GLuint records; ///< The buffer that holds the instances.
    Vec3 origin;    ///< What they are relative to.
    DBounds bounds; ///< In the world.
};

struct Selection {
    enum class Order {
        by_state,      ///< The fewest changes of program and material.
        near_to_far,   ///< By state within a few bands of distance, so that little is shaded and then hidden.
        back_to_front, ///< Strictly, for blending.
    };

    DVec3 eye; ///< What positions are made relative to.
    Frustum region;
    bool (*wanted)(const GpuPrimitive&) = nullptr; ///< Null takes all.
    Order order = Order::by_state;
};

/// Turns placed meshes into few draw calls: it culls, sorts, and joins the instances of one primitive.
class DrawList {
public:
    DrawList(Meshes& meshes, FrameStats& stats) : meshes_(meshes), stats_(stats) {}

    /// The batches are good until the next call.
    std::span<const DrawBatch> build(std::span<const MeshInstance> placed, const Selection& selection,
                                     std::span<const InstanceGroup* const> groups = {});
    std::span<const DrawBatch> build(const MeshSet& meshes, const Selection& selection) {
        return build(meshes.placed, selection, meshes.groups);
    }

    /// With the program and the material that are bound.
    void draw(const DrawBatch& batch);

private:
    struct DrawItem {
        const GpuPrimitive* primitive;
        const Piece* piece;
        const MeshInstance* placed;
        bool mirrored;
        double distance;
        int band;
        DBounds bounds;
        const InstanceGroup* group = nullptr; ///< If so, `placed` is its example.
    };

    void gather(const MeshInstance& placed, const Selection& selection);
    void gather(const InstanceGroup& group, const Selection& selection);
    void sort(Selection::Order order);
    void append(const DrawItem& item, const DrawItem* previous, const DVec3& eye);

    Meshes& meshes_;
    FrameStats& stats_;
    std::vector<DrawItem> items_;
    std::vector<DrawBatch> batches_;
    std::vector<InstanceRecord> instances_;
    std::vector<GLsizei> piece_counts_;
    std::vector<const void*> piece_offsets_;
    std::unordered_map<const MeshData*, std::size_t> placements_; ///< How often each mesh is placed.
    Buffer instance_buffer_;
};
} // namespace amble::gpu
