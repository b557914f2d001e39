#include "amble/model/placement.hpp"

namespace amble {
std::vector<Affine> node_placements(const Model& model) {
    const Affine scene{.offset = model.origin};
    std::vector<Affine> placements;
    placements.reserve(model.nodes.size());
    for (const Node& node : model.nodes)
        placements.push_back((node.parent < 0 ? scene : placements[node.parent]) * to_affine(node.transform));
    return placements;
}
} // namespace amble
