#pragma once
#include <map>
#include <span>

#include <assimp/scene.h>

#include "amble/import/job.hpp"

namespace amble::importing {
/// Finds the joints of a Collada scene's skins by their ids, since a node may have no name, or that of another.
class ColladaSkins {
public:
    /// `by_id` was read with ColladaNaming::ids, and must outlive this. `nodes` are those of the same file read with
    /// names, and `placements` says where each of them stands.
    ColladaSkins(const aiScene& by_id, std::span<const aiNode* const> nodes, std::vector<Affine> placements);

    /// What carries each vertex of the scene's mesh `index` to its rest pose, in the space of the node `place`; empty
    /// if it has no skin. A joint that is absent or in doubt is a warning.
    [[nodiscard]] std::vector<Affine> rest_pose(ImportJob& job, unsigned index, std::size_t place) const;

private:
    struct SkinJoint {
        std::size_t place = 0;
        std::string sid; ///< What a skin calls it, which need be unique only within its skeleton.
    };

    const aiScene& by_id_;
    std::vector<Affine> placements_;
    std::map<std::string, SkinJoint> joints_; ///< By id, or by sid if it has none.
    std::map<std::string, int> sid_counts_;
};
} // namespace amble::importing
