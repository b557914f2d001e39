#pragma once
#include <unordered_map>
#include <vector>

#include "amble/geometry/frustum.hpp"
#include "amble/physics/bodies/bounds_tree.hpp"

namespace amble {
class Mesh;
class World;

namespace detail {
/// The bounds of every enabled Mesh, in a tree. It is no part of the simulation: it is built at the first question
/// and brought up to date at each later one, so a World that is never drawn pays nothing for it.
class DrawnIndex {
public:
    /// For a Mesh that has been enabled or has moved.
    void update(const Mesh& mesh) {
        if (built_) mark(mesh);
    }
    void remove(const Mesh& mesh);
    /// Forgets everything, after changes that it was not told of.
    void reset() { *this = {}; }

    /// In order of their objects' ids.
    [[nodiscard]] std::vector<const Mesh*> visible(const World& world, const Frustum& frustum);

private:
    struct Entry {
        const Mesh* mesh; ///< Null once it is removed.
        DBounds bounds;
        bodies::Index leaf = bodies::none;
        bool outdated = false;
    };

    void mark(const Mesh& mesh);
    void refresh(bodies::Index index);

    bool built_ = false;
    bodies::BoundsTree tree_;
    bodies::Pool<Entry> entries_;
    std::unordered_map<const Mesh*, bodies::Index> index_of_;
    std::vector<bodies::Index> outdated_;
};
} // namespace detail
} // namespace amble
