#pragma once
#include <vector>

#include "amble/geometry/transform.hpp"

namespace amble::importing {
/// Blends the joints that hold each vertex of a skinned mesh. A skin is placed by its joints and not by its node.
class SkinPose {
public:
    /// `node` is where the mesh's node stands in the scene.
    SkinPose(std::size_t vertices, const Affine& node);

    /// `joint` is the joint's place in the scene times its inverse bind matrix.
    void add(std::size_t vertex, const Affine& joint, double weight);

    /// What carries each vertex to its rest pose, in the node's space. A vertex that no joint holds stays.
    [[nodiscard]] std::vector<Affine> finish() &&;

private:
    Affine node_;
    std::vector<Affine> sums_;
    std::vector<double> weights_;
};
} // namespace amble::importing
