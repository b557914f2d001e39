#include "amble/render/light/ray_scene.hpp"

#include <algorithm>

#include "amble/model/color.hpp"

namespace amble::light {
RayScene::RayScene(std::span<const MeshInstance> meshes, const DVec3& origin, const RayScene& earlier)
    : origin_(origin) {
    std::vector<PlacedMesh> unsorted;
    std::vector<Triangle> boxes; // The builder takes triangles, so each is one that spans a mesh's bounds.
    for (const MeshInstance& each : meshes) {
        if (!each.mesh) continue;
        std::shared_ptr<const RayMesh>& mesh = meshes_[each.mesh];
        if (!mesh) {
            const auto built = earlier.meshes_.find(each.mesh);
            mesh = built != earlier.meshes_.end() ? built->second : std::make_shared<RayMesh>(*each.mesh);
        }
        if (mesh->bounds().empty()) continue;
        const DBounds bounds = each.placement * DBounds{mesh->bounds().min, mesh->bounds().max};
        const Mat3 to_local(glm::inverse(each.placement.linear));
        const Triangle box{Vec3(bounds.min - origin), Vec3(bounds.max - origin), Vec3(bounds.min - origin)};
        if (!is_finite(to_local * Vec3(1)) || !is_finite(box.b - box.a)) continue;
        bounds_.add(bounds);
        boxes.push_back(box);
        unsorted.push_back(
            {mesh.get(), Mat3(each.placement.linear), to_local, Vec3(each.placement.offset - origin), Vec3(each.tint)});
    }
    Bvh bvh = build_bvh(boxes);
    nodes_ = std::move(bvh.nodes);
    placed_.reserve(unsorted.size());
    for (const TriangleId index : bvh.order) placed_.push_back(unsorted[index]);
    list_emitters();
}

void RayScene::list_emitters() {
    constexpr std::size_t most_listed = 200'000; // The rest still shine, but are found only by chance.
    double power = 0;
    for (std::uint32_t index = 0; index < placed_.size(); ++index) {
        PlacedMesh& placed = placed_[index];
        placed.has_listed_emitters = emitters_.size() + placed.mesh->emitters().size() <= most_listed;
        if (!placed.has_listed_emitters) continue;
        for (const std::uint32_t triangle : placed.mesh->emitters()) {
            const auto [a, b, c] = placed.triangle(triangle);
            const float own = glm::length(glm::cross(b - a, c - a)) / 2 * luminance(placed.mesh->emission(triangle));
            if (own > 0 && std::isfinite(own)) emitters_.push_back({index, triangle, power += own});
        }
    }
}

LightRay RayScene::PlacedMesh::local(const LightRay& ray) const {
    return {to_local * (ray.from - offset), to_local * ray.direction, ray.limit};
}

Triangle RayScene::PlacedMesh::triangle(std::uint32_t index) const {
    const auto [a, b, c] = mesh->triangle(index);
    return {linear * a + offset, linear * b + offset, linear * c + offset};
}

float RayScene::density_of(const Vec3& emission) const {
    return emitters_.empty() ? 0 : static_cast<float>(luminance(emission) / emitters_.back().power_so_far);
}

std::optional<SurfaceHit> RayScene::first_hit(LightRay ray, bool walls_only) const {
    const PlacedMesh* nearest = nullptr;
    std::uint32_t index = 0;
    search_along(nodes_, ray, [&](std::uint32_t first, std::uint32_t count) {
        for (const PlacedMesh& placed : std::span(placed_).subspan(first, count)) {
            LightRay local = placed.local(ray);
            const std::optional<std::uint32_t> found = placed.mesh->first_hit(local, walls_only);
            if (!found) continue;
            ray.limit = local.limit;
            nearest = &placed;
            index = *found;
        }
        return false;
    });
    if (nearest == nullptr) return std::nullopt;

    const auto [a, b, c] = nearest->mesh->triangle(index);
    const Vec3 front = unit_or_zero(glm::cross(b - a, c - a) * nearest->to_local);
    const bool is_back = glm::dot(front, ray.direction) > 0;
    const Paint& paint = nearest->mesh->paint(index);
    const Vec3 emission = nearest->mesh->emission(index);
    return SurfaceHit{.distance = ray.limit,
                      .normal = is_back ? -front : front,
                      .is_back = is_back,
                      .reflected = share_of(paint.reflected) * nearest->tint,
                      .passed = share_of(paint.passed),
                      .emission = emission,
                      .emitter_density = nearest->has_listed_emitters ? density_of(emission) : 0};
}

Vec3 RayScene::transmittance(const LightRay& ray) const {
    Vec3 light{1};
    search_along(nodes_, ray, [&](std::uint32_t first, std::uint32_t count) {
        return std::ranges::any_of(std::span(placed_).subspan(first, count), [&](const PlacedMesh& placed) {
            return placed.mesh->absorb(placed.local(ray), light);
        });
    });
    return light;
}

bool RayScene::may_touch(const Bounds& box) const {
    return search_within(nodes_, box, [&](std::uint32_t first, std::uint32_t count) {
        return std::ranges::any_of(std::span(placed_).subspan(first, count), [&](const PlacedMesh& placed) {
            const Mat3& turn = placed.to_local;
            const Vec3 center = turn * (box.center() - placed.offset);
            const Vec3 half = Mat3(glm::abs(turn[0]), glm::abs(turn[1]), glm::abs(turn[2])) * box.size() / 2.0f;
            return placed.mesh->may_touch({center - half, center + half});
        });
    });
}

EmitterPoint RayScene::pick_emitter(const Vec3& random) const {
    const double power = std::min(random.z, 1.0f) * emitters_.back().power_so_far;
    const Emitter& emitter = *std::ranges::lower_bound(emitters_, power, {}, &Emitter::power_so_far);
    const PlacedMesh& placed = placed_[emitter.placed];
    const auto [a, b, c] = placed.triangle(emitter.triangle);
    const Vec3 emission = placed.mesh->emission(emitter.triangle);
    return {Mat3(a, b, c) * within_triangle(random), unit_or_zero(glm::cross(b - a, c - a)), emission,
            density_of(emission)};
}
} // namespace amble::light
