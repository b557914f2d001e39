#include "amble/physics/mover/depenetration.hpp"

#include <algorithm>
#include <tuple>

#include "amble/physics/mover/clip_planes.hpp"
#include "amble/physics/mover/slide.hpp"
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
std::optional<FacetContact> deepest(MoveContext& context, const DVec3& feet, const DVec3& shift, bool solid_only) {
    std::optional<FacetContact> worst;
    double least = tolerance::clearance - tolerance::least_move;
    const auto consider = [&](const Separation& at, const Facet& facet) {
        const double gap = at.gap + dot(at.normal, shift);
        const bool deeper = gap < least || (gap == least && worst && facet.id < worst->facet.id);
        if (!deeper || !(solid_only ? is_solid(facet, at) : pushes(facet, at))) return;
        least = gap;
        worst = FacetContact{at, facet};
    };
    context.facets.each_within(context.body_at(feet), tolerance::clearance + length(shift), consider);
    return worst;
}

// The shift from `feet` nearest to `wanted` that clears the tangent plane of every facet, and so the facets themselves.
std::optional<DVec3> clearing_shift(MoveContext& context, const DVec3& feet, const DVec3& wanted, double longest,
                                    bool solid_only) {
    ClipPlanes planes;
    DVec3 shift = wanted;
    while (const std::optional<FacetContact> contact = deepest(context, feet, shift, solid_only)) {
        if (planes.size() == ClipPlanes::capacity) return std::nullopt;
        planes.add(contact->at.normal, tolerance::skin - contact->at.gap);
        const std::optional<DVec3> nearest = planes.nearest(wanted);
        if (!nearest || length(*nearest) > longest) return std::nullopt;
        shift = *nearest;
    }
    return shift;
}

// From a place that is clear or nearly so, works round the surfaces to the clear place nearest to `goal`.
std::optional<DVec3> project_towards(MoveContext& context, const DVec3& start, const DVec3& goal) {
    const double stride = context.rules.radius;
    std::optional<DVec3> feet;
    for (int round = 0; round < most_rounds; ++round) {
        const DVec3 from = feet.value_or(start);
        const DVec3 wanted = (goal - from) * std::min(1.0, stride / (distance(goal, from) + tolerance::least_move));
        const std::optional<DVec3> shift = clearing_shift(context, from, wanted, 2 * stride, false);
        if (!shift) break;
        feet = from + *shift;
        if (length(*shift) < tolerance::least_move) break;
    }
    return feet;
}

} // namespace

std::array<DVec3, 26> search_directions() {
    std::array<DVec3, 26> directions;
    std::size_t count = 0;
    for (const double y : {1, 0, -1})
        for (const double x : {0, 1, -1})
            for (const double z : {0, 1, -1})
                if (x != 0 || y != 0 || z != 0) directions[count++] = normalize(DVec3{x, y, z});
    return directions;
}

std::optional<DVec3> nearest_clear(MoveContext& context, const DVec3& feet, double reach,
                                   const std::function<bool(const DVec3&)>& accept) {
    if (!deepest(context, feet, DVec3(0), false) && (!accept || accept(feet))) return feet;
    std::optional<DVec3> best;
    const auto try_from = [&](const DVec3& start) {
        const std::optional<DVec3> found = project_towards(context, start, feet);
        if (!found || distance(*found, feet) > reach || (accept && !accept(*found))) return;
        best = found;
        reach = distance(*found, feet) - tolerance::touch;
    };

    try_from(feet);
    // Any other way out crosses some facet's plane, and so is at least a radius long.
    const double step = std::max(context.rules.radius * march_step, reach / most_rings);
    if (reach < context.rules.radius) return best;
    for (int ring = 1; (ring - 2) * step <= reach; ++ring)
        for (const DVec3& direction : search_directions()) try_from(feet + direction * (ring * step));
    return best;
}

bool is_open_between(MoveContext& context, const DVec3& from, const DVec3& to, double radius) {
    return !context.facets.sweep({from, 0, radius}, to - from);
}

DVec3 first_clear_above(MoveContext& context, DVec3 feet) {
    while (deepest(context, feet, DVec3(0), false)) feet.y += context.rules.radius * march_step;
    return feet;
}

std::optional<FacetContact> depenetrate(MoveContext& context, DVec3& feet) {
    for (int round = 0; round < most_rounds; ++round) {
        const std::optional<FacetContact> contact = deepest(context, feet, DVec3(0), true);
        if (!contact) return std::nullopt;
        context.contacts.add(contact_of(*contact));
        // If no shift clears every facet, move out of the deepest one as far as the others allow.
        const DVec3 shift = clearing_shift(context, feet, DVec3(0), 2 * context.rules.radius, true)
                                .value_or(contact->at.normal * (tolerance::skin - contact->at.gap));
        const DVec3 before = feet;
        collide_and_slide(context, feet, shift);
        if (distance(before, feet) < tolerance::least_move) break;
    }
    const std::optional<FacetContact> left = deepest(context, feet, DVec3(0), true);
    return left && left->at.gap < 0 ? left : std::nullopt;
}
} // namespace amble::detail
