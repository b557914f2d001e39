#include "amble/import/assimp/collada_skins.hpp"

#include "amble/import/assimp/axes.hpp"
#include "amble/import/skin.hpp"

namespace amble::importing {
namespace {
std::string noted_text(const aiNode& node, const std::string& key) {
    aiString text;
    if (node.mMetaData != nullptr) node.mMetaData->Get(key, text);
    return text.C_Str();
}
} // namespace

ColladaSkins::ColladaSkins(const aiScene& by_id, std::span<const aiNode* const> nodes, std::vector<Affine> placements)
    : by_id_(by_id), placements_(std::move(placements)) {
    for (std::size_t place = 0; place < nodes.size(); ++place) {
        const std::string id = noted_text(*nodes[place], "Collada_id");
        const std::string sid = noted_text(*nodes[place], "Collada_sid");
        joints_.try_emplace(id.empty() ? sid : id, SkinJoint{place, sid});
        ++sid_counts_[sid];
    }
}

std::vector<Affine> ColladaSkins::rest_pose(ImportJob& job, unsigned index, std::size_t place) const {
    const aiMesh& mesh = *by_id_.mMeshes[index];
    if (!mesh.HasBones()) return {};
    SkinPose pose(mesh.mNumVertices, placements_[place]);
    for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
        const auto found = joints_.find(bone->mName.C_Str());
        if (found == joints_.end()) {
            warn_of_absent_joints(job);
            return {};
        }
        const SkinJoint& joint = found->second;
        // assimp takes the first joint of that sid, whichever skeleton the skin names.
        if (!joint.sid.empty() && sid_counts_.at(joint.sid) > 1)
            job.warn("several skeletons have joints of the same name, so a skinned mesh may stand on the wrong one; "
                     "export it as glTF");
        const Affine matrix = placements_[joint.place] * affine_of(bone->mOffsetMatrix);
        for (const aiVertexWeight& hold : std::span(bone->mWeights, bone->mNumWeights))
            pose.add(hold.mVertexId, matrix, hold.mWeight);
    }
    return std::move(pose).finish();
}
} // namespace amble::importing
