#include "amble/render/gpu/still_meshes.hpp"

#include <algorithm>
#include <bit>

#include "amble/geometry/random.hpp"
#include "amble/model/statistics.hpp"

namespace amble::gpu {
namespace {
constexpr std::size_t fewest_grouped = 32; // Fewer copies of a mesh are cheap to handle one by one.

// Culling a group as one draws some triangles that are out of view, and this bounds how many.
constexpr std::size_t triangles_in_a_group = 2048;
constexpr std::size_t fewest_in_a_group = 4;
constexpr double widest_group = 500; // Metres, over which a float is good to a twentieth of a millimetre.

/// Blended surfaces are sorted anew for each frame.
bool can_be_grouped(const std::shared_ptr<const MeshData>& mesh, Meshes& meshes) {
    for (std::size_t i = 0; i < mesh->primitives.size(); ++i)
        if ((meshes.get(mesh, i).features & feature::blend) != 0) return false;
    return triangle_count(*mesh) * fewest_in_a_group <= triangles_in_a_group;
}
} // namespace

InstanceRecord InstanceRecord::of(const MeshInstance& placed, const DVec3& origin) {
    const DMat3 rows = glm::transpose(placed.placement.linear);
    const DVec3 offset = placed.placement.offset - origin;
    return {{Vec4(rows[0], offset.x), Vec4(rows[1], offset.y), Vec4(rows[2], offset.z)}, placed.tint};
}

std::uint64_t fingerprint_of(const MeshInstance& placed, Meshes& meshes) {
    if (!placed.mesh) return 0;
    std::uint64_t hash = meshes.serial_of(placed.mesh);
    const Affine& place = placed.placement;
    for (const DVec3& part : {place.linear[0], place.linear[1], place.linear[2], place.offset})
        for (int axis = 0; axis < 3; ++axis) hash = Random(hash ^ std::bit_cast<std::uint64_t>(part[axis])).bits();
    return hash;
}

void StillMeshes::update(const std::shared_ptr<const std::vector<MeshInstance>>& still, Meshes& meshes) {
    if (still == source_) return;
    source_ = still;
    ++version_;
    singles_.clear();
    groups_.clear();
    if (!still) return;

    std::map<std::tuple<std::size_t, bool, bool>, std::vector<BoundedMesh>> alike;
    for (const MeshInstance& placed : *still) {
        if (!placed.mesh || placed.mesh->bounds.empty()) continue;
        const DBounds bounds = placed.bounds();
        if (!is_finite(bounds.center())) continue;
        const bool mirrored = glm::determinant(placed.placement.linear) < 0;
        alike[{meshes.serial_of(placed.mesh), mirrored, placed.mobility == Mobility::fixed}].push_back(
            {&placed, bounds, fingerprint_of(placed, meshes)});
    }
    std::vector<InstanceRecord> records;
    for (auto& [key, members] : alike) {
        if (members.size() >= fewest_grouped && can_be_grouped(members.front().placed->mesh, meshes))
            add_groups(members, records);
        else
            singles_.insert(singles_.end(), members.begin(), members.end());
    }
    std::ranges::sort(singles_, {}, &BoundedMesh::placed); // Back into the order of the source.
    fill(GL_ARRAY_BUFFER, records_, records, GL_STATIC_DRAW);
}

void StillMeshes::add_groups(std::span<BoundedMesh> members, std::vector<InstanceRecord>& records) {
    InstanceGroup group{members.front().placed, {}, records_, records.size(), members.size(), 0};
    for (const BoundedMesh& member : members) group.bounds.add(member.bounds);
    const DVec3 size = group.bounds.size();
    const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    const std::size_t triangles = members.size() * triangle_count(*group.example->mesh);
    if (members.size() > 1 && (triangles > triangles_in_a_group || size[axis] > widest_group)) {
        const std::size_t half = members.size() / 2;
        std::ranges::nth_element(members, members.begin() + static_cast<std::ptrdiff_t>(half), {},
                                 [axis](const BoundedMesh& member) { return member.bounds.center()[axis]; });
        add_groups(members.first(half), records);
        return add_groups(members.subspan(half), records);
    }
    for (const BoundedMesh& member : members) {
        records.push_back(InstanceRecord::of(*member.placed, group.bounds.center()));
        group.fingerprint += member.fingerprint;
    }
    groups_.push_back(group);
}

void StillMeshes::find(const Frustum& region, MeshSet& found) const {
    for (const BoundedMesh& single : singles_)
        if (region.may_overlap(single.bounds)) found.placed.push_back(*single.placed);
    for (const InstanceGroup& group : groups_)
        if (region.may_overlap(group.bounds)) found.groups.push_back(&group);
}

std::uint64_t StillMeshes::fingerprint(const Frustum& region) const {
    std::uint64_t sum = 0;
    for (const BoundedMesh& single : singles_) sum += region.may_overlap(single.bounds) ? single.fingerprint : 0;
    for (const InstanceGroup& group : groups_) sum += region.may_overlap(group.bounds) ? group.fingerprint : 0;
    return sum;
}
} // namespace amble::gpu
