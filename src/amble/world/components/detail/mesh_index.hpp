#pragma once
#include <unordered_map>
#include <vector>

#include "amble/geometry/frustum.hpp"
#include "amble/physics/bodies/bounds_tree.hpp"

namespace amble {
class Mesh;
class World;

namespace detail {
/// The bounds of every enabled Mesh, in a tree. It is no part of the simulation: it is built at the first query
/// and brought up to date at each later one, so a World that is never drawn pays nothing for it.
class MeshIndex {
public:
    explicit MeshIndex(const World& world);

    /// For a Mesh that has been enabled or has moved.
    void update(const Mesh& mesh);
    void remove(const Mesh& mesh);
    /// Whether so many changes have piled up, with no query, that building it again would be cheaper.
    [[nodiscard]] bool is_stale() const;

    /// In order of their objects' ids.
    [[nodiscard]] std::vector<const Mesh*> visible(const Frustum& frustum);

private:
    struct IndexedMesh {
        const Mesh* mesh; ///< Null once it is removed.
        DBounds bounds;
        bodies::Index leaf = bodies::none;
        bool outdated = false;
    };

    void refresh(bodies::Index index);

    const World& world_;
    bodies::BoundsTree tree_;
    bodies::Pool<IndexedMesh> entries_;
    std::unordered_map<const Mesh*, bodies::Index> index_of_;
    std::vector<bodies::Index> outdated_;
    std::vector<bodies::Index> deforming_;
    std::uint64_t measured_on_tick_ = 0;
};
} // namespace detail
} // namespace amble
