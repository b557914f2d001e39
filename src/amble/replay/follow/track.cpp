#include "amble/replay/follow/track.hpp"

#include <algorithm>

#include "amble/physics/mover/eye.hpp"

namespace amble::detail {
namespace {
double distance_to_segment(const DVec3& point, const DVec3& from, const DVec3& to) {
    const DVec3 along = to - from;
    const double share = along == DVec3(0) ? 0 : std::clamp(dot(point - from, along) / length_squared(along), 0.0, 1.0);
    return distance(point, from + along * share);
}
} // namespace

const DVec3& Track::ahead(std::size_t i, std::size_t ticks) const {
    for (; ticks > 0 && goes_on(i); --ticks) ++i;
    return points[i].feet;
}

double Track::gap(std::size_t i, const DVec3& feet) const {
    const DVec3& here = points[i].feet;
    const DVec3& before = i > 0 && goes_on(i - 1) ? points[i - 1].feet : here;
    return std::min(distance_to_segment(feet, glm::mix(before, here, 0.5), here),
                    distance_to_segment(feet, here, glm::mix(here, ahead(i, 1), 0.5)));
}

bool Track::ends_level() const {
    constexpr std::size_t ticks = 24; // Longer than the top of a jump is flat, even in a coarsely sampled path.
    constexpr double bumps = 0.05, first_tick_of_a_fall = 0.0015; // Metres.
    const std::size_t last = points.size() - 1;
    if (last < ticks) return false;
    const auto rise = [&](std::size_t i) { return std::abs(points[i].feet.y - points[last].feet.y); };
    for (std::size_t i = last - ticks; i < last; ++i)
        if (!goes_on(i) || rise(i) > bumps) return false;
    return rise(last - 1) < first_tick_of_a_fall;
}

double height_of(BodyPoint point, const Settings& settings, double height) {
    if (point != BodyPoint::eye) return point == BodyPoint::centre ? height / 2 : 0;
    const double standing = settings.mover.standing_height();
    return settings.eye_height.value_or(standing - Eye::clearance(settings.mover)) * height / standing;
}

bool is_sudden(const DVec3& before, const DVec3& move, const DVec3& after, double least) {
    constexpr double factor = 3;
    const double speed = length(move) / factor;
    const bool ends_a_fall = before.y < 0 && move.y > 0;
    return speed > std::max(least, length(after)) && (speed > length(before) || ends_a_fall);
}
} // namespace amble::detail
