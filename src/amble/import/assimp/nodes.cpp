#include "amble/import/assimp/nodes.hpp"

#include <algorithm>
#include <span>

#include "amble/import/assimp/axes.hpp"
#include "amble/model/limits.hpp"
#include "amble/support/json.hpp"
#include "amble/support/text.hpp"

namespace amble::importing {
namespace {
Json property_value(const aiMetadataEntry& entry) {
    switch (entry.mType) {
    case AI_BOOL: return *static_cast<const bool*>(entry.mData);
    case AI_INT32: return *static_cast<const std::int32_t*>(entry.mData);
    case AI_FLOAT: return *static_cast<const float*>(entry.mData);
    case AI_DOUBLE: return *static_cast<const double*>(entry.mData);
    case AI_AISTRING: return static_cast<const aiString*>(entry.mData)->C_Str();
    case AI_AIVECTOR3D: {
        const auto& vector = *static_cast<const aiVector3D*>(entry.mData);
        return Json::array({vector.x, vector.y, vector.z});
    }
    default: return {};
    }
}

std::string custom_properties(const aiMetadata* metadata) {
    // What assimp and the exporters put on every node.
    constexpr std::array<std::string_view, 8> routine{"Collada_id",  "Collada_sid",   "DefaultAttributeIndex",
                                                      "InheritType", "IsNull",        "RotationActive",
                                                      "ScalingMax",  "UserProperties"};
    Json extras = Json::object();
    for (unsigned i = 0; metadata != nullptr && i < metadata->mNumProperties; ++i) {
        const std::string_view key = metadata->mKeys[i].C_Str();
        if (metadata->mValues[i].mData == nullptr || std::ranges::find(routine, key) != routine.end()) continue;
        if (Json value = property_value(metadata->mValues[i]); value.present()) extras.add(key, std::move(value));
    }
    return extras.members().empty() ? "" : extras.dump();
}

// These formats have no unit for brightness, and assimp multiplies it into the colour.
std::optional<LightData> light_of(const aiLight& source) {
    const Vec3 color(source.mColorDiffuse.r, source.mColorDiffuse.g, source.mColorDiffuse.b);
    const float brightest = std::max({color.r, color.g, color.b});
    if (!is_finite(color) || brightest <= 0 || source.mType == aiLightSource_AMBIENT) return std::nullopt;
    LightData light{.color = color / brightest, .intensity = brightest};
    if (source.mType == aiLightSource_DIRECTIONAL) light.kind = LightKind::sun;
    if (source.mType == aiLightSource_SPOT) {
        light.kind = LightKind::spot;
        light.inner_angle = std::min(90.0f, glm::degrees(source.mAngleInnerCone) / 2);
        light.outer_angle = std::min(90.0f, glm::degrees(source.mAngleOuterCone) / 2);
    }
    return light;
}

// Most programs write about 1 for an ordinary lamp, and Blender writes tens of watts or more.
void guess_light_units(Draft& draft) {
    constexpr float fewest_watts = 10;
    const bool in_watts = std::ranges::any_of(draft.nodes, [](const DraftNode& node) {
        return node.light && node.light->kind != LightKind::sun && node.light->intensity >= fewest_watts;
    });
    for (DraftNode& node : draft.nodes)
        if (node.light) node.light->unit = in_watts ? unit_of_watts(node.light->kind) : lumens_per_watt;
}

// Lights and cameras name their nodes.
void attach_lights_and_cameras(const aiScene& scene, Draft& draft) {
    if (scene.mNumLights + scene.mNumCameras == 0) return;
    std::map<std::string, DraftNode*> named;
    for (DraftNode& node : draft.nodes) named.try_emplace(node.name, &node);
    const auto aimed = [&](const aiString& name, const aiVector3D& direction) {
        DraftNode* node = named[valid_utf8(name.C_Str())];
        if (node != nullptr) node->aim = {direction.x, direction.y, direction.z};
        return node;
    };
    for (const aiLight* light : std::span(scene.mLights, scene.mNumLights))
        if (DraftNode* node = aimed(light->mName, light->mDirection)) node->light = light_of(*light);
    guess_light_units(draft);
    for (const aiCamera* camera : std::span(scene.mCameras, scene.mNumCameras))
        if (DraftNode* node = aimed(camera->mName, camera->mLookAt)) node->camera = true;
}

struct PendingNode {
    const aiNode* source;
    int parent = -1;
    std::size_t depth = 1;
    Affine above; ///< From the nodes between it and its parent that were left out.
};
} // namespace

std::vector<const aiNode*> read_scene_nodes(const ImportJob& job, const aiScene& scene, Draft& draft) {
    std::vector<const aiNode*> sources;
    std::vector<PendingNode> pending{{scene.mRootNode}};
    while (!pending.empty()) {
        PendingNode next = pending.back();
        pending.pop_back();
        const aiNode& source = *next.source;
        const bool root = &source == scene.mRootNode;
        const std::string name = valid_utf8(source.mName.C_Str());
        if (!root) next.above = next.above * affine_of(source.mTransformation);
        // assimp spells out an FBX node's pivots as a chain of nodes.
        if (source.mNumMeshes > 0 || !(root || name.find("_$AssimpFbx$_") != std::string::npos)) {
            job.check_limit(next.depth, limits::nesting, "levels of nesting");
            job.check_limit(draft.nodes.size() + 1, limits::objects, "objects");
            DraftNode& node = draft.nodes.emplace_back();
            node.name = name.starts_with('<') || name.empty() ? valid_utf8(job.file.stem().string()) : name;
            node.parent = next.parent;
            node.extras = custom_properties(source.mMetaData);
            node.set_matrix(next.above);
            next = {.parent = static_cast<int>(sources.size()), .depth = next.depth + 1};
            sources.push_back(&source);
        }
        for (unsigned i = source.mNumChildren; i > 0; --i)
            pending.push_back({source.mChildren[i - 1], next.parent, next.depth, next.above});
    }
    attach_lights_and_cameras(scene, draft);
    return sources;
}
} // namespace amble::importing
