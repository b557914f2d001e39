#include "amble/import/skin.hpp"

namespace amble::importing {
SkinPose::SkinPose(std::size_t vertices, const Affine& node)
    : node_(node), sums_(vertices, Affine{DMat3(0)}), weights_(vertices, 0) {}

void SkinPose::add(std::size_t vertex, const Affine& joint, double weight) {
    if (vertex >= sums_.size() || !(weight > 0)) return;
    sums_[vertex].linear += joint.linear * weight;
    sums_[vertex].offset += joint.offset * weight;
    weights_[vertex] += weight;
}

std::vector<Affine> SkinPose::finish() && {
    if (glm::determinant(node_.linear) == 0) return {};
    const Affine to_node = inverse(node_);
    for (std::size_t i = 0; i < sums_.size(); ++i) {
        const double weight = weights_[i];
        sums_[i] = weight > 0 ? to_node * Affine{sums_[i].linear / weight, sums_[i].offset / weight} : Affine{};
    }
    return std::move(sums_);
}
} // namespace amble::importing
