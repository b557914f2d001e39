#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "amble/support/text.hpp"
#include "amble/world/level/level.hpp"
#include "amble/world/level/plan/plan.hpp"

namespace amble {
namespace {
constexpr std::size_t most_triangles_sampled = 20'000;

// What a sample of the triangles says about a level's proportions.
struct Proportions {
    std::vector<double> sizes; ///< Of the triangles: the root of each one's area.
    DVec3 facing{0};           ///< Their area as seen along each axis.
    DBounds bounds;

    [[nodiscard]] double typical_size() {
        if (sizes.empty()) return 0;
        std::ranges::sort(sizes);
        return sizes[sizes.size() / 2];
    }
};

Proportions sample_proportions(const planning::Plan& plan, std::span<const Affine> placements, const Statistics& all) {
    Proportions proportions{.bounds = all.bounds};
    // An odd number of triangles, so as to see both halves of quads.
    const std::size_t stride = 3 * ((all.triangles / most_triangles_sampled) | 1);
    std::size_t next = 0;
    for (std::size_t i = 0; i < placements.size(); ++i) {
        if (!plan.objects[i].mesh) continue;
        for (const Primitive& part : plan.objects[i].mesh->primitives) {
            for (; next < part.indices.size(); next += stride) {
                const auto corner = [&](std::size_t k) {
                    return placements[i] * DVec3(part.positions[part.indices[next + k]]);
                };
                const DVec3 area = glm::cross(corner(1) - corner(0), corner(2) - corner(0)) / 2.0;
                proportions.facing += glm::abs(area);
                proportions.sizes.push_back(std::sqrt(glm::length(area)));
            }
            next -= part.indices.size();
        }
    }
    return proportions;
}

// A town on a wide ground plane is large too, but its triangles are small.
std::optional<std::string> scale_advice(Proportions& proportions, double scale) {
    constexpr double large = 400, vast = 20'000, tiny = 1.5; // Metres across.
    constexpr double coarse = 5;                             // Metres for a typical triangle.
    const DVec3 size = proportions.bounds.size();
    const double across = std::max({size.x, size.y, size.z});
    if (across < tiny)
        return fmt::format("only {:.2g} m across: if it was scaled down, try --scale {:g}", across, scale * 100);
    if (across < large || proportions.typical_size() < coarse) return std::nullopt;
    const std::string millimetres = across > vast ? fmt::format(", or {:g} for millimetres", scale / 1000) : "";
    return fmt::format("{} m across: if this is centimetres, use --scale {:g}{}",
                       with_thousands(static_cast<std::uint64_t>(std::round(across))), scale / 100, millimetres);
}

// Levels are wider than they are tall, and have more floor than any one wall.
std::optional<std::string> up_advice(const Proportions& proportions, UpAxis up) {
    const DVec3 size = proportions.bounds.size();
    constexpr double clearly = 1.5; // A level may have somewhat more wall than floor, and still be upright.
    if (size.z >= size.y || proportions.facing.z <= std::max(proportions.facing.y * clearly, proportions.facing.x))
        return std::nullopt;
    return fmt::format("seems to lie on its side: try --up {}", up == UpAxis::y ? "z" : "y");
}
} // namespace

LevelSummary Level::summary() const {
    LevelSummary summary{.objects = plan_->objects.size() - 1};
    const std::vector<Affine> placements = plan_->placements();
    std::set<const MeshData*> meshes;
    std::set<const Material*> materials{nullptr};
    for (std::size_t i = 0; i < placements.size(); ++i) {
        const planning::PlannedObject& object = plan_->objects[i];
        summary.lights += std::ranges::count(object.components, "light", &planning::PlannedComponent::type);
        if (!object.mesh) continue;
        summary.surfaces.add(*object.mesh, placements[i]);
        if (!meshes.insert(object.mesh.get()).second) continue;
        for (const Primitive& part : object.mesh->primitives) materials.insert(part.material.get());
    }
    std::set<std::filesystem::path> files;
    for (const planning::ModelCopy& copy : plan_->copies)
        if (files.insert(*copy.source.file).second)
            for (const AnimationClip& clip : copy.model->clips)
                summary.clips.push_back({clip.name, *copy.source.file, clip.duration, clip_loops(clip)});
    summary.meshes = meshes.size();
    summary.materials = materials.size() - 1;
    if (summary.surfaces.triangles == 0) return summary;

    Proportions proportions = sample_proportions(*plan_, placements, summary.surfaces);
    for (const auto& advice : {scale_advice(proportions, settings_.scale), up_advice(proportions, settings_.up)})
        if (advice) summary.advice.push_back(*advice);
    return summary;
}
} // namespace amble
