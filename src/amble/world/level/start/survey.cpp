#include "amble/world/level/start/survey.hpp"

#include <algorithm>

#include "amble/geometry/boxes.hpp"
#include "amble/geometry/facets/sphere_triangle.hpp"
#include "amble/geometry/random.hpp"
#include "amble/model/limits.hpp"
#include "amble/world/level/start/floors.hpp"

namespace amble::planning {
namespace {
constexpr std::size_t survey_size = 1000; // Triangles.

struct SurveySample {
    std::uint64_t lot; ///< Drawn from the facet's id, so that the order in which facets come does not matter.
    DTriangle corners;
};

void keep_lowest_lots(std::vector<SurveySample>& samples) {
    std::ranges::sort(samples, {}, &SurveySample::lot);
    samples.resize(std::min(samples.size(), survey_size));
}
} // namespace

Survey survey_of(const Obstacles& level) {
    Survey survey;
    std::vector<SurveySample> samples;
    std::uint64_t highest_lot = ~std::uint64_t{0};
    EachFacet sample([&](const Facet& facet) {
        survey.bounds.add(box_around(facet.corners).grown(facet.radius));
        const std::uint64_t lot = Random(std::uint64_t{facet.id.collider} << 32 | facet.id.triangle).bits();
        if (lot <= highest_lot) samples.push_back({lot, facet.corners});
        if (samples.size() < 2 * survey_size) return;
        keep_lowest_lots(samples);
        highest_lot = samples.back().lot;
    });
    level.gather({DBounds{DVec3(0), DVec3(0)}.grown(limits::distance), 0}, sample);
    keep_lowest_lots(samples);

    std::vector<DVec3> middles;
    for (const auto& [lot, triangle] : samples) {
        constexpr double flat = 0.7; // About the cosine of 45 degrees.
        middles.push_back(
            glm::clamp((triangle.a + triangle.b + triangle.c) / 3.0, -limits::distance, limits::distance));
        if (std::abs(front_normal({triangle}).y) > flat)
            survey.flats.push_back(middles.back());
        else
            survey.walls.push_back(box_around(triangle));
    }
    constexpr std::size_t outermost = 20; // One in this many, at each end of each axis.
    for (int axis = 0; axis < 3 && !middles.empty(); ++axis) {
        std::ranges::sort(middles, {}, [&](const DVec3& middle) { return middle[axis]; });
        survey.core.min[axis] = middles[middles.size() / outermost][axis];
        survey.core.max[axis] = middles[middles.size() - 1 - middles.size() / outermost][axis];
        survey.middle[axis] = (middles[(middles.size() - 1) / 2][axis] + middles[middles.size() / 2][axis]) / 2;
    }
    return survey;
}
} // namespace amble::planning
