#pragma once
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "amble/geometry/frustum.hpp"
#include "amble/physics/bodies/bounds_tree.hpp"

namespace amble {
class Component;
class Mesh;
class World;

namespace detail {
/// The bounds of every enabled Mesh, in a tree. It is no part of the simulation: it is built at the first query
/// and brought up to date at each later one, so a World that is never drawn pays nothing for it.
class MeshIndex {
public:
    explicit MeshIndex(const World& world);

    /// The World's own, which is built if need be.
    [[nodiscard]] static MeshIndex& of(const World& world);

    /// For a Mesh that has been enabled or has moved.
    void update(const Mesh& mesh);
    void remove(const Mesh& mesh);
    /// Whether so many changes have piled up, with no query, that building it again would be cheaper.
    [[nodiscard]] bool is_stale() const;

    /// In order of their objects' ids.
    [[nodiscard]] std::vector<const Mesh*> visible(const Frustum& frustum);

    /// Those of visible() that deform, or that have changed lately. The others are still().
    [[nodiscard]] std::vector<const Mesh*> restless(const Frustum& frustum);
    /// In order of their objects' ids.
    [[nodiscard]] std::vector<const Mesh*> still();
    /// A place for whoever draws to keep what it made of still(). It is emptied when that changes.
    [[nodiscard]] std::shared_ptr<const void>& still_cache();

    /// The enabled Lights, Skies and Sprites, parents first.
    [[nodiscard]] const std::vector<const Component*>& other_visuals();

private:
    struct IndexedMesh {
        const Mesh* mesh; ///< Null once it is removed.
        DBounds bounds;
        bodies::Index leaf = bodies::none;
        bool outdated = false;
        bool restless = false;
        std::uint64_t changed_on_tick = 0;
    };

    void refresh(bodies::Index index);
    void refresh_all();
    void make_restless(bodies::Index index);
    void settle_restless();

    const World& world_;
    bodies::BoundsTree tree_;
    bodies::Pool<IndexedMesh> entries_;
    std::unordered_map<const Mesh*, bodies::Index> index_of_;
    std::vector<bodies::Index> outdated_;
    std::vector<bodies::Index> deforming_;
    std::uint64_t measured_on_tick_ = 0;
    std::vector<bodies::Index> restless_;
    std::uint64_t settled_on_tick_;
    std::shared_ptr<const void> still_cache_;
    std::vector<const Component*> other_visuals_;
    std::optional<std::uint64_t> listed_at_change_;
};
} // namespace detail
} // namespace amble
