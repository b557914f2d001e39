#pragma once
#include <map>
#include <span>

#include "amble/model/model.hpp"
#include "amble/world/game_object.hpp"

namespace amble::detail {
/// Where a clip is, and its share of the pose.
struct ClipSample {
    double seconds = 0;
    double weight = 0;
};
using ClipSampler = std::function<ClipSample(std::size_t clip)>;

/// An object that some clip drives.
struct AnimatedNode {
    struct Driver {
        std::size_t clip;
        const AnimationChannel* channel;
    };

    Handle object;
    const Node* source = nullptr;
    Transform rest; ///< Of the node's pivot, as the keys are.
    DVec3 shift{0}; ///< By how much the level moved it from where its model has it. Its keys are moved likewise.
    double least_scale = 0; ///< At a smaller scale on every axis, it is hidden.
    bool starts_active = true;
    std::vector<Driver> drivers;

    /// Its transform with those clips blended. Where their weights add up to less than 1, the rest pose makes it up.
    [[nodiscard]] Transform transform(const ClipSampler& sampler) const;
    [[nodiscard]] std::vector<double> morph_weights(const ClipSampler& sampler) const;
    /// Whether any clip drives its transform, and not only its morph weights.
    [[nodiscard]] bool is_placed() const;
    /// Whether going to `wanted` is a jump and not a motion: it is very far, or stepped keys drive what changes.
    [[nodiscard]] bool jumps_to(const Transform& wanted, const ClipSampler& sampler) const;
    /// Sets the object's transform. No collider can have a scale of zero, so an object that shrinks to nothing is made
    /// inactive, and one that is flattened keeps a little thickness.
    void place(Transform transform) const;
};

/// A Mesh that clips reshape, through its joints or its morph weights.
struct ReshapedMesh {
    Handle object;
    std::vector<std::size_t> clips;

    /// Gives its triangle mesh Collider the Mesh's present shape, if it has few enough triangles.
    void reshape_collider() const;
};

/// How the clips of a model are tied to the objects of one copy of it. It never changes, so snapshots share it.
struct AnimationRig {
    struct ClipTies {
        std::vector<std::size_t> nodes; ///< Those that it drives, in order.
        bool closed = false;            ///< Whether it ends as it began.
        bool loops = false;
    };

    /// Also binds the model's skins, and gives its Meshes their morph weights at rest.
    AnimationRig(std::shared_ptr<const Model> source, std::span<const Handle> objects);

    /// Null if no clip drives the object.
    [[nodiscard]] const AnimatedNode* node_of(const GameObject& object) const;
    /// The other clips that drive some property of some node that this one drives.
    [[nodiscard]] std::vector<std::size_t> rivals_of(std::size_t clip) const;
    /// The clips that move the object or an ancestor, in order.
    [[nodiscard]] std::vector<std::size_t> clips_carrying(const GameObject& object) const;

    std::shared_ptr<const Model> model;
    std::vector<AnimatedNode> nodes; ///< Parents first.
    std::vector<ClipTies> clips;
    std::map<ObjectId, std::size_t> node_numbers;
    std::map<ObjectId, ReshapedMesh> reshaped;

private:
    void bind_meshes(std::span<const Handle> objects);
};

/// A reshaped mesh with more triangles collides in its rest pose, since its tree is built anew at every tick.
constexpr std::size_t most_reshaped_triangles = 2000;

/// `scale`, with an axis that is as good as zero made a thousandth of the largest.
[[nodiscard]] DVec3 with_thickness(DVec3 scale);
} // namespace amble::detail
