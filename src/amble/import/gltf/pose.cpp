#include "amble/import/gltf/pose.hpp"

#include <algorithm>
#include <cstring>

#include "amble/import/gltf/accessors.hpp"
#include "amble/import/skin.hpp"

namespace amble::importing {
namespace {
std::span<const Json> morph_weights(const GltfDocument& document, const Json& node) {
    return (node["weights"].present() ? node : document.item("meshes", node["mesh"]))["weights"].items();
}

std::vector<Affine> joint_matrices(GltfDocument& document, const Json& skin, const GltfNodes& nodes,
                                   std::span<const Affine> placements) {
    const std::span<const Json> joints = skin.at("joints").items();
    std::vector<float> binds;
    if (const Json& index = skin["inverseBindMatrices"]; index.present()) {
        binds = read_floats(document, document.item("accessors", index), 16);
        if (binds.size() < 16 * joints.size()) index.fail("are fewer than the joints");
    }
    std::vector<Affine> matrices;
    for (std::size_t i = 0; i < joints.size(); ++i) {
        const int place = joints[i].whole() < nodes.drafted.size() ? nodes.drafted[joints[i].whole()] : -1;
        if (place < 0) {
            warn_of_absent_joints(document.job);
            return {};
        }
        matrices.push_back(binds.empty() ? placements[place] : placements[place] * column_major(&binds[16 * i]));
    }
    return matrices;
}

float float_at(std::string_view bytes, std::size_t index) {
    float value = 0;
    std::memcpy(&value, bytes.data() + index * sizeof value, sizeof value);
    return value;
}

std::vector<Affine> skin_pose(const GltfPrimitive& primitive, std::span<const Affine> joints, const Affine& node) {
    SkinPose pose(primitive.mesh->mNumVertices, node);
    for (const GltfInfluences& influences : primitive.influences) {
        for (std::size_t i = 0; i < influences.joints.size() / sizeof(float); ++i) {
            const float joint = float_at(influences.joints, i);
            if (joint >= 0 && joint < static_cast<float>(joints.size()))
                pose.add(i / 4, joints[static_cast<std::size_t>(joint)], float_at(influences.weights, i));
        }
    }
    return std::move(pose).finish();
}

// Morphing comes before skinning.
void add_morphs(GltfDocument& document, const GltfPrimitive& primitive, std::span<const Json> weights,
                std::vector<Affine>& pose) {
    const std::span<const Json> targets = (*primitive.source)["targets"].items();
    for (std::size_t i = 0; i < std::min(weights.size(), targets.size()); ++i) {
        const Json& index = targets[i]["POSITION"];
        if (weights[i].number() == 0 || !index.present()) continue;
        const Json& accessor = document.item("accessors", index);
        if (!accessor["bufferView"].present() && !accessor["sparse"].present()) continue; // All zeros.
        if (shape_of(accessor).count != primitive.mesh->mNumVertices)
            index.fail("of a morph target has the wrong length");
        const std::vector<float> moves = read_floats(document, accessor, 3);
        pose.resize(primitive.mesh->mNumVertices);
        for (std::size_t v = 0; v < pose.size(); ++v)
            pose[v].offset +=
                pose[v].linear * DVec3(moves[3 * v], moves[3 * v + 1], moves[3 * v + 2]) * weights[i].number();
    }
}
} // namespace

bool is_posed(const GltfDocument& document, const Json& node) {
    return node["skin"].present() ||
           std::ranges::any_of(morph_weights(document, node), [](const Json& weight) { return weight.number() != 0; });
}

std::vector<Affine> rest_pose(GltfDocument& document, const GltfPrimitive& primitive, const GltfNodes& nodes,
                              std::span<const Affine> placements, std::size_t place) {
    const Json& node = *nodes.drawers[place];
    std::vector<Affine> pose;
    if (node["skin"].present())
        pose = skin_pose(primitive, joint_matrices(document, document.item("skins", node["skin"]), nodes, placements),
                         placements[place]);
    add_morphs(document, primitive, morph_weights(document, node), pose);
    return pose;
}
} // namespace amble::importing
