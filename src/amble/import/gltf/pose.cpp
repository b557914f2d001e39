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

std::vector<Affine> joint_matrices(const std::optional<SkinBinding>& skin, std::span<const Affine> placements) {
    std::vector<Affine> matrices;
    for (std::size_t i = 0; skin && i < skin->joints.size(); ++i)
        matrices.push_back(placements[skin->joints[i]] * skin->inverse_binds[i]);
    return matrices;
}

float float_at(std::string_view bytes, std::size_t index) {
    float value = 0;
    std::memcpy(&value, bytes.data() + index * sizeof value, sizeof value);
    return value;
}

// Calls `visit(vertex, joint, weight)` for each influence that names one of the joints.
template <class Visit>
void each_influence(const GltfPrimitive& primitive, std::size_t joints, Visit visit) {
    for (const GltfInfluences& influences : primitive.influences) {
        for (std::size_t i = 0; i < influences.joints.size() / sizeof(float); ++i) {
            const float joint = float_at(influences.joints, i);
            if (joint >= 0 && joint < static_cast<float>(joints))
                visit(i / 4, static_cast<std::size_t>(joint), float_at(influences.weights, i));
        }
    }
}

std::vector<Affine> skin_pose(const GltfPrimitive& primitive, std::span<const Affine> joints, const Affine& node) {
    SkinPose pose(primitive.mesh->mNumVertices, node);
    each_influence(primitive, joints.size(), [&](std::size_t vertex, std::size_t joint, float weight) {
        pose.add(vertex, joints[joint], weight);
    });
    return std::move(pose).finish();
}

// One attribute of a morph target. It is empty if it is absent or all zeros.
std::vector<Vec3> target_offsets(GltfDocument& document, const GltfPrimitive& primitive, const Json& index) {
    if (!index.present()) return {};
    const Json& accessor = document.item("accessors", index);
    if (is_all_zeros(accessor)) return {};
    if (shape_of(accessor).count != primitive.mesh->mNumVertices) index.fail("of a morph target has the wrong length");
    const std::vector<float> numbers = read_floats(document, accessor, 3);
    std::vector<Vec3> offsets(numbers.size() / 3);
    for (std::size_t i = 0; i < offsets.size(); ++i)
        offsets[i] = {numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]};
    return offsets;
}

// Morphing comes before skinning.
void add_morphs(GltfDocument& document, const GltfPrimitive& primitive, std::span<const Json> weights,
                std::vector<Affine>& pose) {
    const std::span<const Json> targets = (*primitive.source)["targets"].items();
    for (std::size_t i = 0; i < std::min(weights.size(), targets.size()); ++i) {
        if (weights[i].number() == 0) continue;
        const std::vector<Vec3> offsets = target_offsets(document, primitive, targets[i]["POSITION"]);
        if (!offsets.empty()) pose.resize(offsets.size());
        for (std::size_t v = 0; v < offsets.size(); ++v)
            pose[v].offset += pose[v].linear * DVec3(offsets[v]) * weights[i].number();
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
        pose =
            skin_pose(primitive, joint_matrices(read_gltf_skin(document, nodes, place), placements), placements[place]);
    add_morphs(document, primitive, morph_weights(document, node), pose);
    return pose;
}

std::optional<SkinBinding> read_gltf_skin(GltfDocument& document, const GltfNodes& nodes, std::size_t place) {
    const Json& named = (*nodes.drawers[place])["skin"];
    if (!named.present()) return std::nullopt;
    const Json& skin = document.item("skins", named);
    const std::span<const Json> joints = skin.at("joints").items();
    std::vector<float> binds;
    if (const Json& index = skin["inverseBindMatrices"]; index.present()) {
        binds = read_floats(document, document.item("accessors", index), 16);
        if (binds.size() < 16 * joints.size()) index.fail("are fewer than the joints");
    }
    SkinBinding binding{.node = static_cast<int>(place)};
    for (std::size_t i = 0; i < joints.size(); ++i) {
        binding.joints.push_back(joints[i].whole() < nodes.drafted.size() ? nodes.drafted[joints[i].whole()] : -1);
        binding.inverse_binds.push_back(binds.empty() ? Affine{} : column_major(&binds[16 * i]));
        if (binding.joints.back() >= 0) continue;
        warn_of_absent_joints(document.job);
        return std::nullopt;
    }
    return binding;
}

std::vector<double> rest_weights(const GltfDocument& document, const Json& node) {
    if (!node["mesh"].present()) return {};
    std::size_t targets = 0;
    for (const Json& primitive : document.item("meshes", node["mesh"])["primitives"].items())
        targets = std::max(targets, primitive["targets"].items().size());
    std::vector<double> weights(targets);
    const std::span<const Json> given = morph_weights(document, node);
    for (std::size_t i = 0; i < std::min(targets, given.size()); ++i) weights[i] = given[i].number();
    return weights;
}

void add_gltf_influences(const GltfPrimitive& primitive, std::size_t joints, DeformationBuilder& builder) {
    each_influence(primitive, joints, [&](std::size_t vertex, std::size_t joint, float weight) {
        builder.add_influence(vertex, joint, weight);
    });
}

void add_gltf_targets(GltfDocument& document, const GltfPrimitive& primitive, DeformationBuilder& builder) {
    for (const Json& target : (*primitive.source)["targets"].items()) {
        const std::vector<Vec3> positions = target_offsets(document, primitive, target["POSITION"]);
        const std::vector<Vec3> normals = target_offsets(document, primitive, target["NORMAL"]);
        if (!std::ranges::all_of(positions, is_finite<float>))
            target["POSITION"].fail("of a morph target is not finite");
        builder.add_target(positions, normals);
    }
}
} // namespace amble::importing
