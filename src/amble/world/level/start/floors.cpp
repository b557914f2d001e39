#include "amble/world/level/start/floors.hpp"

#include <algorithm>

#include "amble/geometry/angles.hpp"
#include "amble/geometry/facets/sphere_triangle.hpp"
#include "amble/physics/mover/depenetration.hpp"

namespace amble::planning {
namespace {
std::optional<double> height_within(const DTriangle& triangle, const DVec3& point) {
    const auto side = [&](const DVec3& from, const DVec3& to) { return glm::cross(from - point, to - point).y; };
    const DVec3 weights(side(triangle.b, triangle.c), side(triangle.c, triangle.a), side(triangle.a, triangle.b));
    const double sum = weights.x + weights.y + weights.z;
    if (sum == 0 || glm::any(glm::lessThan(weights / sum, DVec3(0)))) return std::nullopt;
    return glm::dot(weights, DVec3(triangle.a.y, triangle.b.y, triangle.c.y)) / sum;
}
} // namespace

std::optional<Facet> first_in_the_way(const Obstacles& level, const DVec3& from, const DVec3& to) {
    constexpr double thin = 0.01; // Metres.
    std::optional<Facet> first;
    double nearest = 1;
    EachFacet test([&](const Facet& facet) {
        const std::optional<Impact> impact =
            sweep_sphere_vs_triangle({from, 0, thin}, to - from, facet, BarycentricFrame(facet.corners), 0);
        if (!impact || (first && std::tie(nearest, first->id) < std::tie(impact->fraction, facet.id))) return;
        first = facet;
        nearest = impact->fraction;
    });
    level.gather({{glm::min(from, to), glm::max(from, to)}, thin}, test);
    return first;
}

bool Crossing::walkable(const MoverSettings& body) const {
    return std::abs(rise) >= sine_cosine(body.max_slope).cosine;
}

std::vector<Crossing> crossings_at(const Obstacles& level, const DVec3& low, double high) {
    std::vector<Crossing> all;
    EachFacet collect([&](const Facet& facet) {
        const std::optional<double> height = height_within(facet.corners, low);
        if (!height || *height < low.y || *height > high) return;
        all.push_back({*height, front_normal(facet).y});
    });
    level.gather({{low, {low.x, high, low.z}}, 0}, collect);
    std::ranges::sort(all, {}, [](const Crossing& crossing) { return std::tuple(crossing.height, crossing.rise); });

    constexpr double coinciding = 1e-3; // Metres.
    std::vector<Crossing> distinct;
    for (const Crossing& crossing : all)
        if (distinct.empty() || crossing.height - distinct.back().height > coinciding)
            distinct.push_back(crossing);
        else
            distinct.back().rise = std::min(distinct.back().rise, crossing.rise); // As where a block rests on a floor.
    return distinct;
}

WalkReach probe(const Obstacles& level, const MoverSettings& body, DVec3 floor, const DVec3& ahead) {
    constexpr int strides = 28;
    const double height = body.standing_height(), stride = height / 4;
    const double climb = std::max(body.step_height, stride);
    for (int taken = 0; taken < strides; ++taken) {
        const double reach = static_cast<double>(taken) / strides;
        const DVec3 next = floor + ahead * stride;
        if (first_in_the_way(level, floor + upward(height / 2), next + upward(height / 2))) return {reach, true};
        const std::vector<Crossing> there = crossings_at(level, next - upward(climb), next.y + height);
        if (there.empty()) return {reach, false};
        if (there.back().height > floor.y + climb || !there.back().walkable(body))
            return {reach, there.back().height > floor.y};
        floor = {next.x, there.back().height, next.z};
    }
    return {1, false};
}

bool stand_at(Mover& mover, const DVec3& floor) {
    // On a slope, the body's lowest point rests above the floor that is under it.
    const double radius = mover.settings().radius;
    const DVec3 feet = floor + upward(radius / 100);
    // A spawn searches far for room, which is slow among dense triangles. Only room within one radius is of use here.
    mover.set_state({.feet = feet});
    if (!detail::nearest_clear(detail::MoverAccess::context(mover), feet, 0.99 * radius) || !mover.spawn(feet))
        return false;
    constexpr int settling_ticks = 20;
    for (int tick = 0; tick < settling_ticks && !mover.grounded(); ++tick) mover.tick({});
    const bool held = mover.grounded() || mover.settings().gravity == 0;
    return held && glm::distance(mover.feet(), floor) < radius;
}
} // namespace amble::planning
