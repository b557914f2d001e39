#include "amble/render/light/ray_mesh.hpp"

#include <algorithm>

#include "amble/geometry/boxes.hpp"

namespace amble::light {
namespace {
using lanes::Float4;

template <class A, class B>
std::array<Float4, 3> cross_lanes(const A& a, const B& b) {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

template <class A, class B>
Float4 dot_lanes(const A& a, const B& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}
} // namespace

RayMesh::RayMesh(const MeshData& mesh) {
    std::vector<Triangle> triangles;
    std::vector<Paint> paints;
    for (const Primitive& primitive : mesh.primitives) {
        emissives_.push_back(primitive.material ? primitive.material->emissive : Vec3(0));
        if (primitive.material && primitive.material->unlit) continue;
        // The triangles of a coarse mesh each cover much of a texture.
        const auto samples = static_cast<int>(std::clamp<std::size_t>(12'000 / (primitive.indices.size() + 1), 2, 64));
        for (std::size_t first = 0; first + 2 < primitive.indices.size(); first += 3) {
            const auto corner = [&](std::size_t i) { return primitive.positions[primitive.indices[first + i]]; };
            if (!is_finite(corner(0) + corner(1) + corner(2))) continue;
            triangles.push_back({corner(0), corner(1), corner(2)});
            bounds_.add(box_around(triangles.back()));
            paints.push_back(paint_of(primitive, first, samples));
            paints.back().primitive = static_cast<std::uint32_t>(emissives_.size() - 1);
        }
    }

    Bvh bvh = build_bvh(triangles);
    nodes_ = std::move(bvh.nodes);
    for (BvhNode& node : nodes_) {
        for (std::uint32_t& child : node.child) {
            const std::uint32_t count = child & BvhNode::count_mask;
            if (count == 0) continue;
            pack(triangles, paints, std::span(bvh.order).subspan(child >> BvhNode::count_bits, count));
            child = static_cast<std::uint32_t>(packs_.size() - 1) << BvhNode::count_bits | count;
        }
    }
    packs_.shrink_to_fit();
    paints_.shrink_to_fit();
    for (std::uint32_t index = 0; index < paints_.size(); ++index)
        if (emission(index) != Vec3(0)) emitters_.push_back(index);
}

void RayMesh::pack(std::span<const Triangle> triangles, std::span<const Paint> paints,
                   std::span<const TriangleId> leaf) {
    TrianglePack& pack = packs_.emplace_back();
    for (std::size_t lane = 0; lane < leaf.size(); ++lane) {
        const auto& [a, b, c] = triangles[leaf[lane]];
        for (int axis = 0; axis < 3; ++axis) {
            pack.corner[axis][lane] = a[axis];
            pack.first_edge[axis][lane] = b[axis] - a[axis];
            pack.second_edge[axis][lane] = c[axis] - a[axis];
        }
        paints_.push_back(paints[leaf[lane]]);
    }
    paints_.resize(packs_.size() * BvhNode::leaf_size);
}

Triangle RayMesh::triangle(std::uint32_t index) const {
    const TrianglePack& pack = packs_[index / BvhNode::leaf_size];
    const std::uint32_t lane = index % BvhNode::leaf_size;
    const auto of = [&](const Lanes3& values) { return Vec3(values[0][lane], values[1][lane], values[2][lane]); };
    return {of(pack.corner), of(pack.corner) + of(pack.first_edge), of(pack.corner) + of(pack.second_edge)};
}

Vec3 RayMesh::emission(std::uint32_t index) const {
    return emissives_[paints_[index].primitive] * share_of(paints_[index].emitted);
}

// Möller and Trumbore's test.
unsigned RayMesh::TrianglePack::intersect(const LightRay& ray, Float4& distances) const {
    constexpr float overlap = 2e-6f; // Of an edge, so that no ray slips between two triangles.
    const Lanes3 offset{ray.from.x - corner[0], ray.from.y - corner[1], ray.from.z - corner[2]};
    const Lanes3 across = cross_lanes(ray.direction, second_edge);
    const Lanes3 along = cross_lanes(offset, first_edge);
    const Float4 inverse = 1.0f / dot_lanes(first_edge, across);
    const Float4 u = dot_lanes(offset, across) * inverse;
    const Float4 v = dot_lanes(ray.direction, along) * inverse;
    distances = dot_lanes(second_edge, along) * inverse;
    return lanes::bits((u >= -overlap) & (v >= -overlap) & (u + v <= 1 + overlap) & (distances > 0) &
                       (distances < ray.limit));
}

std::optional<std::uint32_t> RayMesh::first_hit(LightRay& ray, bool walls_only) const {
    std::optional<std::uint32_t> found;
    search_along(nodes_, ray, [&](std::uint32_t pack, std::uint32_t /*count*/) {
        Float4 distances;
        for (unsigned hits = packs_[pack].intersect(ray, distances); hits != 0; hits &= hits - 1) {
            const int lane = std::countr_zero(hits);
            const std::uint32_t index = pack * BvhNode::leaf_size + lane;
            if (distances[lane] >= ray.limit || (walls_only && !paints_[index].is_wall)) continue;
            ray.limit = distances[lane];
            found = index;
        }
        return false;
    });
    return found;
}

bool RayMesh::absorb(const LightRay& ray, Vec3& light) const {
    return search_along(nodes_, ray, [&](std::uint32_t pack, std::uint32_t /*count*/) {
        Float4 distances;
        for (unsigned hits = packs_[pack].intersect(ray, distances); hits != 0; hits &= hits - 1)
            light *= share_of(paints_[pack * BvhNode::leaf_size + std::countr_zero(hits)].passed);
        return light == Vec3(0);
    });
}

bool RayMesh::may_touch(const Bounds& box) const {
    return search_within(nodes_, box, [&](std::uint32_t pack, std::uint32_t count) {
        for (std::uint32_t lane = 0; lane < count; ++lane) {
            const Triangle face = triangle(pack * BvhNode::leaf_size + lane);
            const Vec3 normal = glm::cross(face.b - face.a, face.c - face.a);
            const float from_plane = std::abs(glm::dot(normal, box.center() - face.a));
            if (box_around(face).overlaps(box) && 2 * from_plane <= glm::dot(glm::abs(normal), box.size())) return true;
        }
        return false;
    });
}
} // namespace amble::light
