#include "amble/world/level/start/floors.hpp"

#include <algorithm>

#include "amble/geometry/angles.hpp"

namespace amble {
namespace {
std::optional<double> height_within(const DTriangle& triangle, const DVec3& point) {
    const auto side = [&](const DVec3& from, const DVec3& to) { return glm::cross(from - point, to - point).y; };
    const DVec3 weights(side(triangle.b, triangle.c), side(triangle.c, triangle.a), side(triangle.a, triangle.b));
    const double sum = weights.x + weights.y + weights.z;
    if (sum == 0 || glm::any(glm::lessThan(weights / sum, DVec3(0)))) return std::nullopt;
    return glm::dot(weights, DVec3(triangle.a.y, triangle.b.y, triangle.c.y)) / sum;
}
} // namespace

std::vector<Crossing> crossings_at(const Obstacles& level, const DVec3& low, double high, double max_slope) {
    const double least_rise = sine_cosine(max_slope).cosine;
    std::vector<Crossing> all;
    EachFacet collect([&](const Facet& facet) {
        const std::optional<double> height = height_within(facet.corners, low);
        if (!height || *height < low.y || *height > high) return;
        const double rise = front_normal(facet).y;
        all.push_back({*height, rise > 0, std::abs(rise) >= least_rise});
    });
    level.gather({{low, {low.x, high, low.z}}, 0}, collect);
    std::ranges::sort(all, {}, [](const Crossing& crossing) {
        return std::tuple(crossing.height, crossing.faces_up, crossing.walkable);
    });

    constexpr double coinciding = 1e-3; // Metres.
    std::vector<Crossing> distinct;
    for (const Crossing& crossing : all)
        if (distinct.empty() || crossing.height - distinct.back().height > coinciding)
            distinct.push_back(crossing);
        else
            distinct.back().faces_up = distinct.back().faces_up && crossing.faces_up;
    return distinct;
}

bool stand_at(Mover& mover, const DVec3& floor) {
    // On a slope, the body's lowest point rests above the floor that is under it.
    const double radius = mover.settings().radius;
    if (!mover.spawn(floor + upward(radius / 100))) return false;
    constexpr int settling_ticks = 20;
    for (int tick = 0; tick < settling_ticks && !mover.grounded(); ++tick) mover.tick({});
    const bool held = mover.grounded() || mover.settings().gravity == 0;
    return held && glm::distance(mover.feet(), floor) < radius;
}
} // namespace amble
