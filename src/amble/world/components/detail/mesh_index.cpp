#include "amble/world/components/detail/mesh_index.hpp"

#include <algorithm>
#include <utility>

#include "amble/world/components/light.hpp"
#include "amble/world/components/mesh.hpp"
#include "amble/world/components/sky.hpp"
#include "amble/world/components/sprite.hpp"
#include "amble/world/systems.hpp"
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

std::vector<const Mesh*> in_order(const std::vector<const Mesh*>& meshes) {
    std::vector<std::pair<std::pair<ObjectId, std::ptrdiff_t>, const Mesh*>> placed;
    placed.reserve(meshes.size());
    for (const Mesh* mesh : meshes) placed.emplace_back(place_in_order(mesh), mesh);
    std::ranges::sort(placed);
    std::vector<const Mesh*> sorted;
    sorted.reserve(placed.size());
    for (const auto& [order, mesh] : placed) sorted.push_back(mesh);
    return sorted;
}
} // namespace

MeshIndex::MeshIndex(const World& world) : world_(world), settled_on_tick_(world.ticks()) {
    world.each<Mesh>([&](const Mesh& mesh) {
        const bodies::Index index = entries_.add({.mesh = &mesh, .outdated = true});
        index_of_.emplace(&mesh, index);
        outdated_.push_back(index);
        if (mesh.deforms() || mesh.object().placement(0) != mesh.object().placement()) make_restless(index);
    });
}

MeshIndex& MeshIndex::of(const World& world) {
    std::shared_ptr<MeshIndex>& index = WorldSystems::of(world).meshes;
    if (!index) index = std::make_shared<MeshIndex>(world);
    return *index;
}

void MeshIndex::update(const Mesh& mesh) {
    const auto [found, is_new] = index_of_.try_emplace(&mesh);
    if (is_new) found->second = entries_.add({&mesh});
    if (!is_new && !entries_[found->second].restless) still_cache_.reset();
    make_restless(found->second);
    if (!std::exchange(entries_[found->second].outdated, true)) outdated_.push_back(found->second);
}

void MeshIndex::remove(const Mesh& mesh) {
    const auto node = index_of_.extract(&mesh);
    if (node.empty()) return;
    if (entries_[node.mapped()].leaf != bodies::none) tree_.remove(entries_[node.mapped()].leaf);
    if (entries_[node.mapped()].restless)
        std::erase(restless_, node.mapped());
    else
        still_cache_.reset();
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

void MeshIndex::make_restless(bodies::Index index) {
    entries_[index].changed_on_tick = world_.ticks();
    if (!std::exchange(entries_[index].restless, true)) restless_.push_back(index);
}

// Meshes become still in batches, since each batch makes the renderer rebuild what it keeps.
void MeshIndex::settle_restless() {
    constexpr std::uint64_t calm_ticks = ticks_per_second;
    const std::uint64_t now = world_.ticks();
    if (now < settled_on_tick_ + calm_ticks) return;
    settled_on_tick_ = now;
    const std::size_t settled = std::erase_if(restless_, [&](bodies::Index index) {
        IndexedMesh& entry = entries_[index];
        entry.restless = entry.mesh->deforms() || now < entry.changed_on_tick + calm_ticks;
        return !entry.restless;
    });
    if (settled > 0) still_cache_.reset();
}

void MeshIndex::refresh_all() {
    // A Mesh is not told when its joints move, so those that deform are measured again after every tick.
    if (std::exchange(measured_on_tick_, world_.ticks()) != world_.ticks())
        for (const bodies::Index index : std::exchange(deforming_, {}))
            if (const Mesh* mesh = entries_[index].mesh) update(*mesh);
    for (const bodies::Index index : outdated_) refresh(index);
    outdated_.clear();
}

std::vector<const Mesh*> MeshIndex::visible(const Frustum& frustum) {
    refresh_all();
    std::vector<const Mesh*> found;
    tree_.search([&](const Bounds& bounds) { return frustum.may_overlap({bounds.min, bounds.max}); },
                 [&](bodies::Index index) {
                     if (frustum.may_overlap(entries_[index].bounds)) found.push_back(entries_[index].mesh);
                 });
    return in_order(found);
}

std::vector<const Mesh*> MeshIndex::restless(const Frustum& frustum) {
    refresh_all();
    std::vector<const Mesh*> found;
    for (const bodies::Index index : restless_) {
        const IndexedMesh& entry = entries_[index];
        if (entry.leaf != bodies::none && frustum.may_overlap(entry.bounds)) found.push_back(entry.mesh);
    }
    return in_order(found);
}

std::vector<const Mesh*> MeshIndex::still() {
    std::vector<const Mesh*> found;
    for (const auto& [mesh, index] : index_of_)
        if (!entries_[index].restless) found.push_back(mesh);
    return in_order(found);
}

std::shared_ptr<const void>& MeshIndex::still_cache() {
    settle_restless();
    return still_cache_;
}

const std::vector<const Component*>& MeshIndex::other_visuals() {
    const std::uint64_t changes = WorldSystems::of(world_).component_changes;
    if (std::exchange(listed_at_change_, changes) == changes) return other_visuals_;
    other_visuals_.clear();
    world_.each<Component>([&](const Component& component) {
        if (dynamic_cast<const Light*>(&component) != nullptr || dynamic_cast<const Sky*>(&component) != nullptr ||
            dynamic_cast<const Sprite*>(&component) != nullptr)
            other_visuals_.push_back(&component);
    });
    return other_visuals_;
}
} // namespace amble::detail
