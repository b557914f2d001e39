#pragma once
#include <map>
#include <span>

#include <assimp/scene.h>

#include "amble/import/draft.hpp"
#include "amble/import/job.hpp"

namespace amble::importing {
/// Reads the clips, skins and morph targets of an FBX or Collada scene. Mistakes are Errors.
class SceneMotion {
public:
    /// `named` is `scene` itself, or another reading of its file in which names tell the nodes apart. `sources` holds
    /// the node of `scene` for each node of the Draft. All three must outlive this.
    SceneMotion(ImportJob& job, const aiScene& scene, const aiScene& named, std::span<const aiNode* const> sources);

    /// A node's skin lists the bones of each of its aiMeshes in turn, and those of `mesh` start at `first_joint`.
    /// For `vertices`, see MeshReading::sources.
    [[nodiscard]] std::shared_ptr<const Deformation> deformation(const aiMesh& mesh,
                                                                 std::vector<std::uint32_t> vertices,
                                                                 const Primitive& primitive, std::size_t first_joint);
    /// Gives the Draft's node `place`, which draws these of the scene's meshes, its skin and its morph weights.
    void note_deformation(std::span<const unsigned> meshes, std::size_t place, Draft& draft);

    [[nodiscard]] std::vector<AnimationClip> read_clips(const Draft& draft);

private:
    void mend_fbx_binds(SkinBinding& skin) const;
    void add_morph_channel(const aiMeshMorphAnim& source, double seconds_a_tick, const Draft& draft,
                           AnimationClip& clip);
    void add_channel(AnimationChannel channel, AnimationClip& clip);

    ImportJob& job_;
    const aiScene& named_;
    bool is_fbx_; ///< Collada, the other format with clips, is read twice.
    /// For each node of the Draft, the nodes of `named_` whose matrices multiply to its own, from the top down.
    /// assimp spells out an FBX node's pivots as such a chain, and animates its links.
    std::vector<std::vector<const aiNode*>> chains_;
    std::map<std::string, std::size_t, std::less<>> places_; ///< In the Draft, by the name of any link of the chain.
    std::size_t offsets_ = 0, joints_ = 0, channels_ = 0, numbers_ = 0;
};
} // namespace amble::importing
