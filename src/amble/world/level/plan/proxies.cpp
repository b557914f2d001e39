#include "amble/world/level/plan/proxies.hpp"

#include <algorithm>
#include <utility>

#include "amble/geometry/angles.hpp"
#include "amble/support/text.hpp"
#include "amble/world/names.hpp"

namespace amble::planning {
namespace {
using MeshesByName = std::map<std::string, std::size_t>;

// "UCX_Wall_02.001" may mean "Wall_02.001", "Wall_02", "Wall.001" or "Wall".
std::optional<std::size_t> named_by(const NameParts& proxy, const MeshesByName& meshes) {
    const std::size_t last = proxy.stem.find_last_not_of("0123456789");
    const bool numbered = last != std::string::npos && proxy.stem[last] == '_';
    for (const std::string& stem : {proxy.stem, numbered ? proxy.stem.substr(0, last) : proxy.stem})
        for (const std::string& name : {stem + proxy.copy, stem})
            if (const auto found = meshes.find(name); found != meshes.end()) return found->second;
    return std::nullopt;
}

// A sphere, or a capsule whose tips are the points furthest from the middle.
void fit_round(std::span<const Vec3> points, bool capsule, PlannedObject& fitted) {
    constexpr float least_radius = 0.005f; // Metres; a shape must have some size.
    Bounds bounds;
    for (const Vec3& point : points) bounds.add(point);
    const Vec3 middle = bounds.center();
    const Vec3 tip =
        std::ranges::max(points, {}, [&](const Vec3& point) { return length_squared(point - middle); }) - middle;
    const float reach = std::max(glm::length(tip), least_radius);
    fitted.transform.position = middle;
    fitted.shape = Sphere{reach};
    if (!capsule) return;

    // The mean of each end is on the axis even if the mesh has no vertex at its tips, as a cylinder has not.
    DVec3 sum(0);
    for (const Vec3& point : points) sum += DVec3(glm::dot(point - middle, tip) < 0 ? middle - point : point - middle);
    const DVec3 axis = unit_or_zero(sum);
    float radius = least_radius, half_height = least_radius;
    for (const Vec3& point : points) {
        radius = std::max(radius, glm::length(glm::cross(point - middle, Vec3(axis))));
        half_height = std::max(half_height, glm::dot(point - middle, Vec3(axis)));
    }
    fitted.transform.rotation = rotation_from(yaw_of(axis), arc_tangent(axis.y, glm::length(horizontal(axis))) - 90);
    fitted.shape = Capsule{radius, std::max(half_height, radius)};
}

// A box's hull is that box, however its vertices are turned.
PlannedObject fitted_proxy(const PlannedObject& proxy, Prefix prefix, const Affine& to_parent) {
    PlannedObject fitted{.name = proxy.name};
    std::vector<Vec3> points = points_of(*proxy.mesh, to_parent);
    if (prefix == Prefix::sphere || prefix == Prefix::capsule)
        fit_round(points, prefix == Prefix::capsule, fitted);
    else
        fitted.shape = solid_hull(std::move(points));
    return fitted;
}
} // namespace

std::vector<Vec3> points_of(const MeshData& mesh, const Affine& affine) {
    std::vector<Vec3> points;
    for (const Primitive& part : mesh.primitives)
        for (const Vec3& position : part.positions) points.emplace_back(affine * DVec3(position));
    return points;
}

ConvexHull solid_hull(std::vector<Vec3> points) {
    try {
        return ConvexHull(points);
    } catch (const std::invalid_argument&) {
        constexpr float half_thickness = 0.005f;
        for (const Vec3& point : std::exchange(points, {}))
            for (int axis = 0; axis < 3; ++axis)
                for (const float side : {-half_thickness, half_thickness}) points.emplace_back(point)[axis] += side;
        return ConvexHull(points);
    }
}

void attach_proxies(const Reading& reading) {
    Plan& plan = reading.plan;
    MeshesByName meshes;
    std::vector<std::pair<std::size_t, NameParts>> proxies;
    for (std::size_t i = 0; i < plan.objects.size(); ++i) {
        if (!plan.objects[i].mesh || plan.objects[i].imported) continue;
        NameParts name = split_name(plan.objects[i].name);
        if (name.prefix == Prefix::none)
            meshes.try_emplace(name.stem + name.copy, i);
        else
            proxies.emplace_back(i, std::move(name));
    }
    if (proxies.empty()) return;

    const std::vector<Affine> placements = plan.placements();
    for (const auto& [index, name] : proxies) {
        const std::optional<std::size_t> target = named_by(name, meshes);
        const std::size_t parent = target.value_or(index);
        const std::string who = "object " + quote(plan.objects[index].name);
        if (!target) reading.loader.warn(*reading.file, who + " names no mesh of this model, so it collides by itself");
        plan.objects[index].drawn = false;
        try {
            plan.add(fitted_proxy(plan.objects[index], name.prefix, inverse(placements[parent]) * placements[index]),
                     parent);
            plan.objects[index].replaced = plan.objects[parent].replaced = true;
        } catch (const std::invalid_argument& error) {
            reading.loader.warn(*reading.file, who + " collides as its triangles: " + error.what());
        }
    }
}
} // namespace amble::planning
