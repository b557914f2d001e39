#include "amble/navigation/penetration_check.hpp"

#include <utility>

#include "amble/geometry/boxes.hpp"

namespace amble::navigation {
namespace {
// These trade searching often against scanning much. They change the work, and no answer.
constexpr double margin = 0.4; // Metres.
constexpr double ticks_ahead = 12;
constexpr double farthest_ahead = 1.5; // Metres.
constexpr std::size_t most_kept = 96;  // With more, searching the tree is quicker.
} // namespace

std::optional<FacetId> PenetrationCheck::find(const UprightCapsule& body, const Arrangement& arrangement) {
    const DBounds axis{body.base, body.base + upward(body.shaft)};
    const DBounds box = axis.grown(body.radius);
    const DVec3 stride = body.base - std::exchange(last_base_, body.base);
    if (arrangement != queries_.arrangement || !kept_box_.contains(box)) {
        queries_.arrangement = arrangement;
        const DVec3 ahead = length_squared(stride) < margin * margin
                                ? glm::clamp(stride * ticks_ahead, -farthest_ahead, farthest_ahead)
                                : DVec3(0);
        keep_around(DBounds{box.min + glm::min(ahead, 0.0), box.max + glm::max(ahead, 0.0)}.grown(margin));
    }

    ++work_;
    if (is_crowded()) {
        std::optional<FacetId> found;
        queries_.each_near(body, [&](const Facet& facet) {
            ++work_;
            if (!facet.one_sided && sphere_vs_triangle(body, facet).gap < 0) found = facet.id;
            return !found;
        });
        return found;
    }
    for (auto& [bounds, facet, frame] : kept_) {
        const DVec3 gap = glm::max(glm::max(bounds.min - axis.max, axis.min - bounds.max), 0.0);
        if (length_squared(gap) > body.radius * body.radius) continue;
        ++work_;
        if (!frame) frame.emplace(facet.corners);
        if (sphere_vs_triangle(body, facet, *frame).gap < 0) return facet.id;
    }
    return std::nullopt;
}

void PenetrationCheck::keep_around(const DBounds& box) {
    kept_box_ = box;
    kept_.clear();
    queries_.each_in({box}, [&](const Facet& facet) {
        if (!facet.one_sided) kept_.push_back({box_around(facet.corners).grown(facet.radius), facet, std::nullopt});
        return !is_crowded();
    });
}

bool PenetrationCheck::is_crowded() const {
    return kept_.size() > most_kept;
}
} // namespace amble::navigation
