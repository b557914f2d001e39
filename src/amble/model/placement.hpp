#pragma once
#include <vector>

#include "amble/model/model.hpp"

namespace amble {
/// Where each of the model's nodes stands in the scene, with its ancestors and the origin applied.
[[nodiscard]] std::vector<Affine> node_placements(const Model& model);
} // namespace amble
