#include <algorithm>

#include "amble/geometry/angles.hpp"
#include "amble/model/limits.hpp"
#include "amble/world/level/plan/plan.hpp"
#include "amble/world/level/start/floors.hpp"
#include "amble/world/level/start/start.hpp"

namespace amble::planning {
namespace {
// An OBJ has no empty objects, so its marker is a mesh, with its origin anywhere.
DVec3 foot_of(const PlannedObject& marker, const Affine& placement) {
    if (!marker.mesh) return placement.offset;
    const DBounds bounds = placement * DBounds{marker.mesh->bounds.min, marker.mesh->bounds.max};
    return {bounds.center().x, bounds.min.y, bounds.center().z};
}

// Along -Z; but if that points straight down, as for a plan camera or an empty in Blender's FBX, along its top.
double heading_of(const Affine& placement) {
    constexpr double least_slant = 1e-3;
    const DVec3 ahead = unit_or_zero(-placement.linear[2]);
    return yaw_of(glm::length(horizontal(ahead)) > least_slant ? ahead : placement.linear[1] * -ahead.y);
}

std::optional<Start> start_at(const PlannedObject& object, const Affine& placement, const Obstacles& level,
                              Mover& mover) {
    const auto yaw = static_cast<float>(heading_of(placement));
    const DVec3& place = placement.offset;
    if (object.mark == StartMark::level_spawn) return Start{place, yaw, Start::Reason::given};
    if (object.mark != StartMark::camera)
        return mover.spawn(foot_of(object, placement)) ? std::optional(Start{mover.feet(), yaw, Start::Reason::marker})
                                                       : std::nullopt;

    const std::vector<Crossing> below = crossings_at(level, {place.x, -limits::distance, place.z}, place.y);
    if (below.empty() || !below.back().walkable(mover.settings()) ||
        !stand_at(mover, {place.x, below.back().height, place.z}))
        return std::nullopt;
    return Start{mover.feet(), yaw, Start::Reason::camera};
}
} // namespace

std::optional<Start> marked_start(const Plan& plan, const World& world, const MoverSettings& body) {
    const Obstacles& level = world.obstacles();
    const auto counts = [&](StartMark mark) {
        return mark == StartMark::declared_spawn ? world.options().settings.gltf_physics : mark != StartMark::none;
    };
    std::vector<std::size_t> marked;
    for (std::size_t i = 0; i < plan.objects.size(); ++i)
        if (counts(plan.objects[i].mark) && plan.objects[i].active) marked.push_back(i);
    if (marked.empty()) return std::nullopt;
    // A level's own marks beat those of the files that it names, and "spawn" beats "spawn.001".
    std::ranges::stable_sort(marked, {}, [&](std::size_t i) {
        return std::tie(plan.objects[i].mark, plan.objects[i].depth, plan.objects[i].name);
    });

    constexpr std::size_t most_tried = 64;
    marked.resize(std::min(marked.size(), most_tried));
    const std::vector<Affine> placements = plan.placements();
    Mover mover(level, body);
    for (const std::size_t i : marked)
        if (const std::optional<Start> start = start_at(plan.objects[i], placements[i], level, mover)) return start;
    return std::nullopt;
}
} // namespace amble::planning
