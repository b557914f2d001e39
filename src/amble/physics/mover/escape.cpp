#include "amble/physics/mover/escape.hpp"

#include <algorithm>
#include <tuple>

#include "amble/physics/mover/air_move.hpp"
#include "amble/physics/mover/limits.hpp"
#include "amble/physics/mover/tolerances.hpp"

namespace amble::detail {
namespace {
constexpr int most_rounds = 12;    // Of following tangent planes round curved surfaces.
constexpr double march_step = 0.5; // Radii. A pocket between two steps is found by pushing out from each.
constexpr double most_rings = 64;  // A tall, thin body takes longer steps, so that its search ends soon.

// A one-sided facet counts while the lower sphere's centre is in front, so that a spawn in a floor comes out on top.
bool pushes(const Facet& facet, const Separation& at) {
    return !facet.one_sided || dot(at.normal, front_normal(facet)) > 0;
}

// The facet that a body at `feet` would be deepest in after `shift`, going by tangent planes taken at `feet`.
std::optional<Touch> deepest(Stage& stage, const DVec3& feet, const DVec3& shift, bool solid_only) {
    std::optional<Touch> worst;
    double least = tolerance::clearance - tolerance::least_move;
    const auto consider = [&](const Separation& at, const Facet& facet) {
        const double gap = at.gap + dot(at.normal, shift);
        const bool deeper = gap < least || (gap == least && worst && facet.id < worst->facet.id);
        if (!deeper || !(solid_only ? is_solid(facet, at) : pushes(facet, at))) return;
        least = gap;
        worst = Touch{at, facet};
    };
    stage.near.each_within(stage.body_at(feet), tolerance::clearance + length(shift), consider);
    return worst;
}

// The shift from `feet` nearest to `wanted` that clears the tangent plane of every facet, and so the facets themselves.
std::optional<DVec3> clearing_shift(Stage& stage, const DVec3& feet, const DVec3& wanted, double longest,
                                    bool solid_only) {
    Limits planes;
    DVec3 shift = wanted;
    while (const std::optional<Touch> touch = deepest(stage, feet, shift, solid_only)) {
        if (planes.size() == Limits::capacity) return std::nullopt;
        planes.add(touch->at.normal, tolerance::skin - touch->at.gap);
        const std::optional<DVec3> nearest = planes.nearest(wanted);
        if (!nearest || length(*nearest) > longest) return std::nullopt;
        shift = *nearest;
    }
    return shift;
}

// From a place that is clear or nearly so, works round the surfaces to the clear place nearest to `goal`.
std::optional<DVec3> draw_towards(Stage& stage, const DVec3& start, const DVec3& goal) {
    const double stride = stage.rules.radius;
    std::optional<DVec3> feet;
    for (int round = 0; round < most_rounds; ++round) {
        const DVec3 from = feet.value_or(start);
        const DVec3 wanted = (goal - from) * std::min(1.0, stride / (distance(goal, from) + tolerance::least_move));
        const std::optional<DVec3> shift = clearing_shift(stage, from, wanted, 2 * stride, false);
        if (!shift) break;
        feet = from + *shift;
        if (length(*shift) < tolerance::least_move) break;
    }
    return feet;
}

// Up comes first, so that it wins a tie.
std::array<DVec3, 26> all_round() {
    std::array<DVec3, 26> directions;
    std::size_t count = 0;
    for (const double y : {1, 0, -1})
        for (const double x : {0, 1, -1})
            for (const double z : {0, 1, -1})
                if (x != 0 || y != 0 || z != 0) directions[count++] = normalize(DVec3{x, y, z});
    return directions;
}
} // namespace

std::optional<DVec3> nearest_clear(Stage& stage, const DVec3& feet, double reach) {
    if (!deepest(stage, feet, DVec3(0), false)) return feet;
    std::optional<DVec3> best;
    const auto try_from = [&](const DVec3& start) {
        const std::optional<DVec3> found = draw_towards(stage, start, feet);
        if (!found || distance(*found, feet) > reach) return;
        best = found;
        reach = distance(*found, feet) - tolerance::touch;
    };

    try_from(feet);
    // Any other way out crosses some facet's plane, and so is at least a radius long.
    const double step = std::max(stage.rules.radius * march_step, reach / most_rings);
    if (reach < stage.rules.radius) return best;
    for (int ring = 1; (ring - 2) * step <= reach; ++ring)
        for (const DVec3& direction : all_round()) try_from(feet + direction * (ring * step));
    return best;
}

DVec3 first_clear_above(Stage& stage, DVec3 feet) {
    while (deepest(stage, feet, DVec3(0), false)) feet.y += stage.rules.radius * march_step;
    return feet;
}

std::optional<Touch> squeeze_out(Stage& stage, DVec3& feet) {
    for (int round = 0; round < most_rounds; ++round) {
        const std::optional<Touch> touch = deepest(stage, feet, DVec3(0), true);
        if (!touch) return std::nullopt;
        stage.contacts.add(contact_of(*touch));
        // With no room anywhere near, go as far from the deepest as the rest allow.
        const DVec3 shift = clearing_shift(stage, feet, DVec3(0), 2 * stage.rules.radius, true)
                                .value_or(touch->at.normal * (tolerance::skin - touch->at.gap));
        const DVec3 before = feet;
        glide(stage, feet, shift);
        if (distance(before, feet) < tolerance::least_move) break;
    }
    const std::optional<Touch> left = deepest(stage, feet, DVec3(0), true);
    return left && left->at.gap < 0 ? left : std::nullopt;
}
} // namespace amble::detail
