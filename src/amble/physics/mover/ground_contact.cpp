#include "amble/physics/mover/ground_contact.hpp"

#include <algorithm>
#include <tuple>

#include "amble/physics/mover/tolerances.hpp"

namespace amble::detail {
namespace {
constexpr double steepest_crease = 0.26; // The sine of 15 degrees. Down a steeper crease, the body slides.
constexpr double seam_depth = 1e-4;      // Metres by which a seam may stand out of its surface.
constexpr double any_normal_y = -2;      // Below that of any unit vector, so that overhangs count too.

// Lists the surfaces that a body touches, nearest first. A seam next to a contact is nearly as close as the contact
// and has a normal that no surface has, so whatever lies in or behind a nearer contact's plane is passed over.
class TouchedSurfaces {
public:
    TouchedSurfaces(MoveContext& context, const DVec3& feet, double gap, double least_y)
        : facets_(context.facets), body_(least_y > 0 ? context.lower_sphere_at(feet) : context.body_at(feet)),
          gap_(gap), least_y_(least_y) {}

    std::optional<FacetContact> next() {
        std::optional<FacetContact> nearest;
        if (exhausted_) return nearest;
        int seen = 0;
        facets_.each_within(body_, gap_, [&](const Separation& at, const Facet& facet) {
            if (at.normal.y < least_y_ || is_hidden(at.point) || !is_solid(facet, at)) return;
            ++seen;
            if (!nearest || std::tie(at.gap, facet.id) < std::tie(nearest->at.gap, nearest->facet.id))
                nearest = FacetContact{at, facet};
        });
        if (nearest) listed_[count_++] = {nearest->at.point, nearest->at.normal};
        exhausted_ = seen < 2 || count_ == listed_.size();
        return nearest;
    }

private:
    struct ContactPlane {
        DVec3 point;
        DVec3 normal;
    };

    [[nodiscard]] bool is_hidden(const DVec3& point) const {
        for (std::size_t i = 0; i < count_; ++i)
            if (dot(point - listed_[i].point, listed_[i].normal) < seam_depth) return true;
        return false;
    }

    FacetCache& facets_;
    UprightCapsule body_;
    double gap_;
    double least_y_;
    std::array<ContactPlane, ClipPlanes::capacity> listed_;
    std::size_t count_ = 0;
    bool exhausted_ = false;
};

// Where the foot comes to rest on walkable ground, lowered by up to `drop` from a clear `center`.
std::optional<Separation> lower_foot(MoveContext& context, const DVec3& center, double drop) {
    const std::optional<SweepHit> hit = context.facets.sweep({center, 0, context.rules.foot_radius}, upward(-drop));
    if (!hit || hit->contact.at.gap < 0 || !context.rules.walkable(hit->contact.at.normal)) return std::nullopt;
    return hit->contact.at;
}

// The top of what was touched, if that is within a step above the contact and has room for a foot.
std::optional<Separation> top_of(MoveContext& context, const FacetContact& contact) {
    const MoveRules& rules = context.rules;
    const UprightCapsule low{contact.at.point + upward(rules.foot_lift), 0, rules.foot_radius};
    const UprightCapsule high{low.base + upward(rules.step), 0, rules.foot_radius};
    // Most contacts are with plain walls, which the touched facet alone can rule out as steps.
    const BarycentricFrame frame(contact.facet.corners);
    if (sphere_vs_triangle(high, contact.facet, frame).gap < 0) return std::nullopt;
    if (sphere_vs_triangle(low, contact.facet, frame).gap >= 0 && !context.facets.overlaps(low))
        return lower_foot(context, low.base, rules.foot_lift);
    if (context.facets.overlaps(high)) return std::nullopt;
    return lower_foot(context, high.base, rules.step);
}

// Whether there is a floor just in front of the contact, no more than a step below `top`.
bool has_floor_before(MoveContext& context, const Separation& contact, double top) {
    const MoveRules& rules = context.rules;
    const DVec3 out = unit_or_zero(horizontal(contact.normal));
    constexpr std::array tries{1.02, 1.6}; // Foot radii: just clear of an upright riser, and of one that slants.
    for (const double distance : tries) {
        const DVec3 center = contact.point + out * (rules.foot_radius * distance) + upward(rules.foot_lift);
        const auto floor = lower_foot(context, center, rules.foot_lift + rules.step * 2);
        // A foot that only hangs on a rib's edge has found no floor.
        constexpr double well_under = 0.9; // The cosine of 26 degrees.
        if (!floor || (!floor->on_face && floor->normal.y < well_under)) continue;
        const double ramp = -dot(horizontal(floor->normal), contact.point - floor->point) / floor->normal.y;
        if (top - floor->point.y - (floor->on_face ? std::max(ramp, 0.0) : 0) <= rules.step) return true;
    }
    return false;
}

// At a step's edge, the touched facet may be either the riser or the tread.
DVec3 surface_normal(MoveContext& context, const Separation& at, const Facet& touched) {
    if (at.on_face) return at.normal;
    const auto upper_normal = [](const Facet& facet) {
        const DVec3 normal = front_normal(facet);
        return normal.y < 0 ? -normal : normal;
    };
    DVec3 flattest = upper_normal(touched);
    if (context.rules.walkable(flattest)) return flattest;
    context.facets.each_within({at.point, 0, 0}, seam_depth, [&](const Separation&, const Facet& facet) {
        const DVec3 normal = upper_normal(facet);
        if (std::tie(normal.y, normal.x, normal.z) > std::tie(flattest.y, flattest.x, flattest.z)) flattest = normal;
    });
    return context.rules.walkable(flattest) ? flattest : at.normal;
}
} // namespace

bool can_roll_onto(MoveContext& context, const FacetContact& contact, double level) {
    const Separation& at = contact.at;
    if (!context.rules.walkable(at.normal)) return false;
    // A large body touches even a high ledge at a walkable angle, but must still obey the step height.
    return at.on_face || at.point.y - level <= context.rules.step || has_floor_before(context, at, at.point.y);
}

Ground walkable_ground(MoveContext& context, const FacetContact& contact) {
    return {contact_of(contact), surface_normal(context, contact.at, contact.facet), contact.at.point.y,
            Support::walkable};
}

std::optional<Separation> tread_of(MoveContext& context, const FacetContact& contact, std::optional<double> level) {
    if (level && contact.at.point.y - *level > context.rules.step + context.rules.radius) return std::nullopt;
    const std::optional<Separation> top = top_of(context, contact);
    if (!top) return std::nullopt;
    const bool within_step = level && top->point.y - *level <= context.rules.step;
    return within_step || has_floor_before(context, contact.at, top->point.y) ? top : std::nullopt;
}

std::optional<Ground> ground_under(MoveContext& context, const DVec3& feet, double gap, double level) {
    TouchedSurfaces surfaces(context, feet, gap, least_support_y);
    while (const std::optional<FacetContact> contact = surfaces.next())
        if (can_roll_onto(context, *contact, level)) return walkable_ground(context, *contact);
    return std::nullopt;
}

std::optional<Facet> refused_ledge(MoveContext& context, const DVec3& feet, double level) {
    TouchedSurfaces surfaces(context, feet, tolerance::touch, context.rules.least_normal_y);
    while (const std::optional<FacetContact> contact = surfaces.next())
        if (!can_roll_onto(context, *contact, level)) return contact->facet;
    return std::nullopt;
}

std::optional<DVec3> crease_normal(const ClipPlanes& faces) {
    if (faces.size() < 2) return std::nullopt;
    const DVec3 slip = faces.clip(upward(-1));
    if (length_squared(slip) > steepest_crease * steepest_crease) return std::nullopt;
    return normalize(slip + upward(1));
}

std::optional<Ground> wedge_under(MoveContext& context, const DVec3& feet, double gap) {
    TouchedSurfaces surfaces(context, feet, gap, any_normal_y);
    ClipPlanes faces;
    std::optional<FacetContact> flattest;
    while (const std::optional<FacetContact> contact = surfaces.next()) {
        faces.add(contact->at.normal);
        if (contact->at.normal.y > (flattest ? flattest->at.normal.y : least_support_y)) flattest = contact;
    }
    const std::optional<DVec3> crease = crease_normal(faces);
    if (!crease || !flattest) return std::nullopt;
    return Ground{contact_of(*flattest), *crease, flattest->at.point.y, Support::wedge};
}

std::optional<FacetContact> slope_under(MoveContext& context, const DVec3& feet, double gap) {
    return TouchedSurfaces(context, feet, gap, least_support_y).next();
}

bool still_holds(MoveContext& context, const DVec3& feet, const Ground& ground) {
    if (ground.support == Support::wedge) return wedge_under(context, feet, tolerance::support).has_value();
    constexpr double same_way = 0.9999; // The cosine of 0.8 degrees: ground that has tilted more is judged anew.
    const auto at =
        context.facets.separation_from(ground.contact.facet, context.lower_sphere_at(feet), tolerance::support);
    return at && dot(at->normal, ground.contact.normal) > same_way;
}

std::optional<Ground> same_face_under(MoveContext& context, const DVec3& feet, const Ground& ground) {
    const auto at =
        context.facets.separation_from(ground.contact.facet, context.lower_sphere_at(feet), tolerance::touch);
    if (!at || !at->on_face || !context.rules.walkable(at->normal)) return std::nullopt;
    return Ground{{at->point, at->normal, ground.contact.facet}, at->normal, at->point.y, Support::walkable};
}
} // namespace amble::detail
