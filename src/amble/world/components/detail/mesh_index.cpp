#include "amble/world/components/detail/mesh_index.hpp"

#include <algorithm>
#include <utility>

#include "amble/world/components/mesh.hpp"
#include "amble/world/world.hpp"

namespace amble::detail {
namespace {
// Metres by which the bounds of a mesh that has moved are loosened, so that small moves leave the tree as it is.
constexpr double drawn_play = 0.25;

std::pair<ObjectId, std::ptrdiff_t> place_in_order(const Mesh* mesh) {
    const auto components = mesh->object().components();
    return {mesh->object().id(),
            std::ranges::find(components, mesh, &std::shared_ptr<Component>::get) - components.begin()};
}
} // namespace

MeshIndex::MeshIndex(const World& world) : world_(world) {
    world.each<Mesh>([&](const Mesh& mesh) { update(mesh); });
}

void MeshIndex::update(const Mesh& mesh) {
    const auto [found, is_new] = index_of_.try_emplace(&mesh);
    if (is_new) found->second = entries_.add({&mesh});
    if (!std::exchange(entries_[found->second].outdated, true)) outdated_.push_back(found->second);
}

void MeshIndex::remove(const Mesh& mesh) {
    const auto node = index_of_.extract(&mesh);
    if (node.empty()) return;
    if (entries_[node.mapped()].leaf != bodies::none) tree_.remove(entries_[node.mapped()].leaf);
    entries_[node.mapped()] = {};
    entries_.remove(node.mapped());
}

// Only a query empties `outdated_`, and a minimised window makes none.
bool MeshIndex::is_stale() const {
    constexpr std::size_t most_stale = 1000;
    return outdated_.size() > 2 * index_of_.size() + most_stale;
}

void MeshIndex::refresh(bodies::Index index) {
    IndexedMesh& entry = entries_[index];
    if (!std::exchange(entry.outdated, false)) return;
    const MeshData* data = entry.mesh->data().get();
    if (data == nullptr || data->bounds.empty()) return;
    // It may be drawn anywhere between its last two places.
    DBounds local{data->bounds.min, data->bounds.max};
    if (entry.mesh->deforms()) {
        for (const double blend : {0.0, 1.0}) local.add(deformed_bounds(*data, entry.mesh->pose(blend)));
        deforming_.push_back(index);
    }
    entry.bounds = entry.mesh->object().placement() * local;
    entry.bounds.add(entry.mesh->object().placement(0) * local);

    const bool placed_before = entry.leaf != bodies::none;
    if (placed_before && tree_.bounds(entry.leaf).contains(rounded_out(entry.bounds))) return;
    if (placed_before) tree_.remove(entry.leaf);
    entry.leaf = tree_.insert(rounded_out(entry.bounds.grown(placed_before ? drawn_play : 0)), index);
}

std::vector<const Mesh*> MeshIndex::visible(const Frustum& frustum) {
    // A Mesh is not told when its joints move, so those that deform are measured again after every tick.
    if (std::exchange(measured_on_tick_, world_.ticks()) != world_.ticks())
        for (const bodies::Index index : std::exchange(deforming_, {}))
            if (const Mesh* mesh = entries_[index].mesh) update(*mesh);
    for (const bodies::Index index : outdated_) refresh(index);
    outdated_.clear();

    std::vector<std::pair<std::pair<ObjectId, std::ptrdiff_t>, const Mesh*>> found;
    tree_.search([&](const Bounds& bounds) { return frustum.may_overlap({bounds.min, bounds.max}); },
                 [&](bodies::Index index) {
                     const IndexedMesh& entry = entries_[index];
                     if (frustum.may_overlap(entry.bounds)) found.emplace_back(place_in_order(entry.mesh), entry.mesh);
                 });
    std::ranges::sort(found);
    std::vector<const Mesh*> meshes;
    meshes.reserve(found.size());
    for (const auto& [order, mesh] : found) meshes.push_back(mesh);
    return meshes;
}
} // namespace amble::detail
