#include <utility>

#include "amble/import/assimp_reader.hpp"
#include "amble/import/formats.hpp"
#include "amble/import/primitives.hpp"
#include "amble/import/scene/checks.hpp"
#include "amble/import/scene/scene_axes.hpp"
#include "amble/import/scene/scene_materials.hpp"
#include "amble/import/scene/scene_nodes.hpp"
#include "amble/import/skin.hpp"
#include "amble/support/text.hpp"

namespace amble::importing {
namespace {
struct SceneTraits {
    bool own_materials = true; ///< Otherwise assimp makes one up, which is of use only if it has a texture.
    bool skins = false;        ///< Whether a skinned mesh is placed by its joints.
    bool srgb_colors = true;
};

// Gives each node one mesh of all its aiMeshes. Nodes with the same ones share it.
class SceneMeshMaker {
public:
    SceneMeshMaker(Job& job, const aiScene& scene, const SceneTraits& traits, Draft& draft)
        : job_(job), scene_(scene), traits_(traits), draft_(draft), sources_(read_scene_nodes(job, scene, draft)),
          placements_(placements_of(draft)) {
        for (std::size_t i = 0; traits.skins && i < sources_.size(); ++i)
            places_.try_emplace(sources_[i]->mName.C_Str(), i);
    }

    void run() {
        std::map<std::vector<unsigned>, int> made;
        for (std::size_t place = 0; place < sources_.size(); ++place) {
            const std::vector<unsigned> meshes(sources_[place]->mMeshes,
                                               sources_[place]->mMeshes + sources_[place]->mNumMeshes);
            if (meshes.empty()) continue;
            const auto [known, added] = made.try_emplace(meshes, static_cast<int>(draft_.meshes.size()));
            if (added) draft_.meshes.push_back(make_mesh(meshes, place));
            draft_.nodes[place].mesh_index = known->second;
        }
    }

private:
    MeshData make_mesh(const std::vector<unsigned>& meshes, std::size_t place) {
        MeshData mesh{.name = draft_.nodes[place].name};
        for (const unsigned index : meshes) {
            if (index >= scene_.mNumMeshes) job_.fail("is damaged: a node names a mesh that is not there");
            const aiMesh& source = *scene_.mMeshes[index];
            const std::vector<Affine> pose = rest_pose(source, place);
            Primitive primitive = make_primitive(job_, source, {.pose = pose, .srgb_colors = traits_.srgb_colors});
            if (primitive.indices.empty()) continue;
            primitive.material = material(source.mMaterialIndex);
            mesh.primitives.push_back(std::move(primitive));
        }
        return mesh;
    }

    [[nodiscard]] std::vector<Affine> rest_pose(const aiMesh& mesh, std::size_t place) const {
        if (!traits_.skins || !mesh.HasBones()) return {};
        SkinPose pose(mesh.mNumVertices, placements_[place]);
        for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
            const auto joint = places_.find(bone->mName.C_Str());
            if (joint == places_.end()) continue;
            const Affine matrix = placements_[joint->second] * affine_of(bone->mOffsetMatrix);
            for (const aiVertexWeight& hold : std::span(bone->mWeights, bone->mNumWeights))
                pose.add(hold.mVertexId, matrix, hold.mWeight);
        }
        return std::move(pose).finish();
    }

    std::shared_ptr<const Material> material(unsigned index) {
        if (index >= scene_.mNumMaterials) return nullptr;
        const aiMaterial& source = *scene_.mMaterials[index];
        const bool made_up = !traits_.own_materials || source.GetName() == aiString(AI_DEFAULT_MATERIAL_NAME);
        if (made_up && source.GetTextureCount(aiTextureType_DIFFUSE) == 0) return nullptr;
        std::shared_ptr<const Material>& known = materials_[index];
        if (!known) known = read_scene_material(job_, scene_, source, draft_);
        return known;
    }

    Job& job_;
    const aiScene& scene_;
    SceneTraits traits_;
    Draft& draft_;
    std::vector<const aiNode*> sources_;
    std::vector<Affine> placements_;
    std::map<std::string, std::size_t> places_; ///< Of the nodes, by name.
    std::map<unsigned, std::shared_ptr<const Material>> materials_;
};

std::unique_ptr<aiScene> read_served(Job& job, const std::string& name, std::string bytes) {
    std::unique_ptr<aiScene> scene = read_with_assimp(job, {{name, bytes}}, name);
    std::string().swap(bytes);
    if (scene->mRootNode == nullptr) job.fail("has no triangles");
    if (scene->mNumAnimations > 0) job.warn("animations were left out; everything stands at rest");
    return scene;
}

Draft draft_of(Job& job, const aiScene& scene, const SceneTraits& traits) {
    Draft draft;
    SceneMeshMaker(job, scene, traits, draft).run();
    return draft;
}
} // namespace

// An FBX keeps a skinned mesh where it was bound, so its node already places it at rest.
Draft read_fbx(Job& job, std::string bytes) {
    if (!bytes.starts_with("Kaydara")) bytes = decode_text(std::move(bytes));
    const std::unique_ptr<aiScene> scene = read_served(job, "scene.fbx", std::move(bytes));
    Draft draft = draft_of(job, *scene, {});
    read_fbx_axes(*scene, draft);
    return draft;
}

Draft read_collada(Job& job, std::string bytes) {
    const std::unique_ptr<aiScene> scene = read_served(job, "scene.dae", decode_text(std::move(bytes)));
    Draft draft = draft_of(job, *scene, {.skins = true, .srgb_colors = false});
    read_collada_axes(*scene, draft);
    return draft;
}

Draft read_ply(Job& job, std::string bytes) {
    return draft_of(job, *read_served(job, "scene.ply", checked_ply(job, std::move(bytes))), {.own_materials = false});
}

Draft read_stl(Job& job, std::string bytes) {
    const std::unique_ptr<aiScene> scene = read_served(job, "scene.stl", checked_stl(job, std::move(bytes)));
    // Its normals are one to a face and often wrong. Without them it is shaded flat, and its corners can be joined.
    for (aiMesh* mesh : std::span(scene->mMeshes, scene->mNumMeshes)) delete[] std::exchange(mesh->mNormals, nullptr);
    return draft_of(job, *scene, {.own_materials = false});
}
} // namespace amble::importing
