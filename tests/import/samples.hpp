#pragma once
#include <fmt/format.h>

#include "amble/import/import.hpp"
#include "amble/model/placement.hpp"
#include "amble/model/statistics.hpp"
#include "testing/expect.hpp"
#include "testing/model_parts.hpp"
#include "testing/scratch_folder.hpp"

namespace amble::testing {
/// A scratch folder whose files can be imported.
class Importing : public ::testing::Test {
protected:
    std::shared_ptr<const Model> import(std::string_view name, std::string_view bytes,
                                        const ImportOptions& options = {}) {
        return import_model(folder.write(name, bytes), options);
    }
    std::string refusal(std::string_view name, std::string_view bytes) {
        return error_of([&] { return import(name, bytes); });
    }

    ScratchFolder folder;
};

/// Three for each triangle, in the scene's space and the model's order.
inline std::vector<DVec3> corners_of(const Model& model) {
    std::vector<DVec3> corners;
    const std::vector<Affine> placements = node_placements(model);
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
        if (!model.nodes[i].mesh) continue;
        for (const Primitive& primitive : model.nodes[i].mesh->primitives)
            for (const std::uint32_t index : primitive.indices)
                corners.push_back(placements[i] * DVec3(primitive.positions[index]));
    }
    return corners;
}

inline ::testing::AssertionResult has_corners(const Model& model, const std::vector<DVec3>& wanted,
                                              double tolerance = 1e-6) {
    const std::vector<DVec3> corners = corners_of(model);
    if (corners.size() != wanted.size())
        return ::testing::AssertionFailure() << corners.size() << " corners, not " << wanted.size();
    for (std::size_t i = 0; i < corners.size(); ++i)
        if (!(glm::distance(corners[i], wanted[i]) <= tolerance))
            return ::testing::AssertionFailure()
                   << fmt::format("corner {} is at {} {} {}", i, corners[i].x, corners[i].y, corners[i].z);
    return ::testing::AssertionSuccess();
}

inline const Primitive& first_primitive(const Model& model) {
    for (const Node& node : model.nodes)
        if (node.mesh) return node.mesh->primitives.at(0);
    throw std::logic_error("the model has no mesh");
}

inline std::string warnings_of(const Model& model) {
    std::string all;
    for (const std::string& warning : model.warnings) all += warning + "\n";
    return all;
}

inline const std::vector<DVec3> sample_triangle{{0, 0, 0}, {2, 0, 0}, {0, 1, -3}};
} // namespace amble::testing
