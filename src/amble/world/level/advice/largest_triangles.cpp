#include <algorithm>

#include "amble/world/level/advice/advice.hpp"
#include "amble/world/level/advice/triangles.hpp"

namespace amble::planning {
std::vector<DTriangle> largest_triangles(const Plan& plan, std::span<const Affine> placements) {
    constexpr std::size_t most = 100'000;
    const auto size_of = [](const DTriangle& triangle) { return length_squared(area_vector(triangle)); };
    std::vector<DTriangle> kept;
    double least = 0;
    const auto keep_largest = [&] {
        if (kept.size() <= most) return;
        std::ranges::nth_element(kept, kept.begin() + most, std::greater{}, size_of);
        least = size_of(kept[most]);
        kept.resize(most);
    };
    for (std::size_t i = 0; i < placements.size(); ++i) {
        if (!plan.objects[i].mesh) continue;
        for (const Primitive& part : plan.objects[i].mesh->primitives) {
            if (is_cut_out(part.material.get())) continue;
            each_placed_triangle(part, placements[i], [&](const DTriangle& triangle) {
                if (size_of(triangle) > least) kept.push_back(triangle);
                if (kept.size() == 2 * most) keep_largest();
            });
        }
    }
    keep_largest();
    return kept;
}
} // namespace amble::planning
