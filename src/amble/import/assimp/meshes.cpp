#include "amble/import/assimp/meshes.hpp"

#include <algorithm>

#include "amble/import/assimp/collada_skins.hpp"
#include "amble/import/assimp/materials.hpp"
#include "amble/import/assimp/motion.hpp"
#include "amble/import/assimp/nodes.hpp"
#include "amble/import/assimp/primitives.hpp"

namespace amble::importing {
namespace {
using MeshList = std::span<const unsigned>; ///< Indices of the scene's meshes.

// Gives each node one mesh of all its aiMeshes. Nodes with the same ones share it.
class SceneMeshMaker {
public:
    SceneMeshMaker(ImportJob& job, const aiScene& scene, const SceneTraits& traits, Draft& draft)
        : job_(job), scene_(scene), traits_(traits), draft_(draft), sources_(read_scene_nodes(job, scene, draft)) {
        if (traits.by_id != nullptr) skins_.emplace(*traits.by_id, sources_, placements_of(draft));
        const aiScene& named = traits.by_id != nullptr ? *traits.by_id : scene;
        if (named.mNumAnimations > 0) motion_.emplace(job, scene, named, sources_);
    }

    void run() {
        const auto before = [](MeshList a, MeshList b) { return std::ranges::lexicographical_compare(a, b); };
        std::map<MeshList, int, decltype(before)> made(before);
        for (std::size_t place = 0; place < sources_.size(); ++place) {
            const MeshList meshes(sources_[place]->mMeshes, sources_[place]->mNumMeshes);
            if (meshes.empty()) continue;
            const auto [known, added] = made.try_emplace(meshes, static_cast<int>(draft_.meshes.size()));
            if (added) draft_.meshes.push_back(make_mesh(meshes, place));
            draft_.nodes[place].mesh_index = known->second;
            for_animation([&] { motion_->note_deformation(meshes, place, draft_); });
        }
        for_animation([&] { draft_.clips = motion_->read_clips(draft_); });
    }

private:
    MeshData make_mesh(MeshList meshes, std::size_t place) {
        MeshData mesh{.name = draft_.nodes[place].name};
        std::size_t first_joint = 0;
        for (const unsigned index : meshes) {
            if (index >= scene_.mNumMeshes) job_.fail("is damaged: a node names a mesh that is not there");
            const aiMesh& source = *scene_.mMeshes[index];
            const std::vector<Affine> pose = skins_ ? skins_->rest_pose(job_, index, place) : std::vector<Affine>();
            const bool deforms = motion_ && (source.HasBones() || source.mNumAnimMeshes > 0);
            std::vector<std::uint32_t> vertices;
            Primitive primitive = make_primitive(
                job_, source,
                {.pose = pose, .srgb_colors = traits_.srgb_colors, .sources = deforms ? &vertices : nullptr});
            if (deforms)
                for_animation([&] {
                    primitive.deformation = motion_->deformation(source, std::move(vertices), primitive, first_joint);
                });
            first_joint += source.mNumBones;
            if (primitive.indices.empty()) continue;
            primitive.material = material(source.mMaterialIndex);
            mesh.primitives.push_back(std::move(primitive));
        }
        return mesh;
    }

    // Runs `work` if the scene is animated and that has not failed. A mistake in it is the model's animation fault.
    void for_animation(const std::function<void()>& work) {
        if (motion_ && job_.model.animation_fault.empty()) job_.keep_fault(job_.model.animation_fault, work);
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

    ImportJob& job_;
    const aiScene& scene_;
    SceneTraits traits_;
    Draft& draft_;
    std::vector<const aiNode*> sources_;
    std::optional<ColladaSkins> skins_;
    std::optional<SceneMotion> motion_;
    std::map<unsigned, std::shared_ptr<const Material>> materials_;
};
} // namespace

Draft draft_of(ImportJob& job, const aiScene& scene, const SceneTraits& traits) {
    Draft draft;
    SceneMeshMaker(job, scene, traits, draft).run();
    return draft;
}
} // namespace amble::importing
