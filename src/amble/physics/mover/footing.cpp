#include "amble/physics/mover/footing.hpp"

#include <algorithm>
#include <tuple>

#include "amble/physics/mover/tolerances.hpp"

namespace amble::detail {
namespace {
constexpr double steepest_gutter = 0.26; // The sine of 15 degrees. Down a steeper crease, the body slides.
constexpr double seam_depth = 1e-4;      // Metres by which a seam may stand out of its surface.
constexpr double any_normal_y = -2;      // Below that of any unit vector, so that overhangs count too.

// Lists the surfaces that a body touches, nearest first. A seam next to a contact is nearly as close as the contact
// and has a normal that no surface has, so whatever lies in or behind a nearer contact's plane is passed over.
class Surfaces {
public:
    Surfaces(Stage& stage, const DVec3& feet, double gap, double least_y)
        : near_(stage.near), body_(least_y > 0 ? stage.lower_sphere_at(feet) : stage.body_at(feet)), gap_(gap),
          least_y_(least_y) {}

    std::optional<Touch> next() {
        std::optional<Touch> nearest;
        if (exhausted_) return nearest;
        int seen = 0;
        near_.each_within(body_, gap_, [&](const Separation& at, const Facet& facet) {
            if (at.normal.y < least_y_ || is_hidden(at.point) || !is_solid(facet, at)) return;
            ++seen;
            if (!nearest || std::tie(at.gap, facet.id) < std::tie(nearest->at.gap, nearest->facet.id))
                nearest = Touch{at, facet};
        });
        if (nearest) listed_[count_++] = {nearest->at.point, nearest->at.normal};
        exhausted_ = seen < 2 || count_ == listed_.size();
        return nearest;
    }

private:
    struct Plane {
        DVec3 point;
        DVec3 normal;
    };

    [[nodiscard]] bool is_hidden(const DVec3& point) const {
        for (std::size_t i = 0; i < count_; ++i)
            if (dot(point - listed_[i].point, listed_[i].normal) < seam_depth) return true;
        return false;
    }

    Neighbourhood& near_;
    UprightCapsule body_;
    double gap_;
    double least_y_;
    std::array<Plane, Limits::capacity> listed_;
    std::size_t count_ = 0;
    bool exhausted_ = false;
};

// Where the foot comes to rest on walkable ground, lowered by up to `drop` from a clear `center`.
std::optional<Separation> lower_foot(Stage& stage, const DVec3& center, double drop) {
    const std::optional<Hit> hit = stage.near.sweep({center, 0, stage.rules.foot_radius}, upward(-drop));
    if (!hit || hit->touch.at.gap < 0 || !stage.rules.walkable(hit->touch.at.normal)) return std::nullopt;
    return hit->touch.at;
}

// The top of what was touched, if that is within a step above the contact and has room for a foot.
std::optional<Separation> top_of(Stage& stage, const Touch& touch) {
    const Rules& rules = stage.rules;
    const UprightCapsule low{touch.at.point + upward(rules.foot_lift), 0, rules.foot_radius};
    const UprightCapsule high{low.base + upward(rules.step), 0, rules.foot_radius};
    // Most contacts are with plain walls, which show themselves without a search.
    const FacetFrame frame(touch.facet.corners);
    if (separation(high, touch.facet, frame).gap < 0) return std::nullopt;
    if (separation(low, touch.facet, frame).gap >= 0 && !stage.near.overlaps(low))
        return lower_foot(stage, low.base, rules.foot_lift);
    if (stage.near.overlaps(high)) return std::nullopt;
    return lower_foot(stage, high.base, rules.step);
}

// Whether there is a floor just in front of the contact, no more than a step below `top`.
bool has_floor_before(Stage& stage, const Separation& contact, double top) {
    const Rules& rules = stage.rules;
    const DVec3 out = unit_or_zero(horizontal(contact.normal));
    constexpr std::array tries{1.02, 1.6}; // Foot radii: just clear of an upright riser, and of one that slants.
    for (const double distance : tries) {
        const DVec3 center = contact.point + out * (rules.foot_radius * distance) + upward(rules.foot_lift);
        const auto floor = lower_foot(stage, center, rules.foot_lift + rules.step * 2);
        // A foot that only hangs on a rib's edge has found no floor.
        constexpr double well_under = 0.9; // The cosine of 26 degrees.
        if (!floor || (!floor->on_face && floor->normal.y < well_under)) continue;
        const double ramp = -dot(horizontal(floor->normal), contact.point - floor->point) / floor->normal.y;
        if (top - floor->point.y - (floor->on_face ? std::max(ramp, 0.0) : 0) <= rules.step) return true;
    }
    return false;
}

// At an edge, the facet that was touched may as well be the riser as the tread.
DVec3 surface_normal(Stage& stage, const Separation& at, const Facet& touched) {
    if (at.on_face) return at.normal;
    const auto upper_normal = [](const Facet& facet) {
        const DVec3 normal = front_normal(facet);
        return normal.y < 0 ? -normal : normal;
    };
    DVec3 flattest = upper_normal(touched);
    if (stage.rules.walkable(flattest)) return flattest;
    stage.near.each_within({at.point, 0, 0}, seam_depth, [&](const Separation&, const Facet& facet) {
        const DVec3 normal = upper_normal(facet);
        if (std::tie(normal.y, normal.x, normal.z) > std::tie(flattest.y, flattest.x, flattest.z)) flattest = normal;
    });
    return stage.rules.walkable(flattest) ? flattest : at.normal;
}
} // namespace

bool can_roll_onto(Stage& stage, const Touch& touch, double level) {
    const Separation& at = touch.at;
    if (!stage.rules.walkable(at.normal)) return false;
    // A large body meets even a high ledge at a gentle angle, and must not gain from that.
    return at.on_face || at.point.y - level <= stage.rules.step || has_floor_before(stage, at, at.point.y);
}

Ground walkable_ground(Stage& stage, const Touch& touch) {
    return {contact_of(touch), surface_normal(stage, touch.at, touch.facet), touch.at.point.y, Support::walkable};
}

std::optional<Separation> tread_of(Stage& stage, const Touch& touch, std::optional<double> level) {
    if (level && touch.at.point.y - *level > stage.rules.step + stage.rules.radius) return std::nullopt;
    const std::optional<Separation> top = top_of(stage, touch);
    if (!top) return std::nullopt;
    const bool within_step = level && top->point.y - *level <= stage.rules.step;
    return within_step || has_floor_before(stage, touch.at, top->point.y) ? top : std::nullopt;
}

std::optional<Ground> ground_under(Stage& stage, const DVec3& feet, double gap, double level) {
    Surfaces surfaces(stage, feet, gap, least_support_y);
    while (const std::optional<Touch> touch = surfaces.next())
        if (can_roll_onto(stage, *touch, level)) return walkable_ground(stage, *touch);
    return std::nullopt;
}

std::optional<Facet> refused_ledge(Stage& stage, const DVec3& feet, double level) {
    Surfaces surfaces(stage, feet, tolerance::touch, stage.rules.least_normal_y);
    while (const std::optional<Touch> touch = surfaces.next())
        if (!can_roll_onto(stage, *touch, level)) return touch->facet;
    return std::nullopt;
}

std::optional<DVec3> gutter_normal(const Limits& faces) {
    if (faces.size() < 2) return std::nullopt;
    const DVec3 slip = faces.clip(upward(-1));
    if (length_squared(slip) > steepest_gutter * steepest_gutter) return std::nullopt;
    return normalize(slip + upward(1));
}

std::optional<Ground> wedge_under(Stage& stage, const DVec3& feet, double gap) {
    Surfaces surfaces(stage, feet, gap, any_normal_y);
    Limits faces;
    std::optional<Touch> flattest;
    while (const std::optional<Touch> touch = surfaces.next()) {
        faces.add(touch->at.normal);
        if (touch->at.normal.y > (flattest ? flattest->at.normal.y : least_support_y)) flattest = touch;
    }
    const std::optional<DVec3> gutter = gutter_normal(faces);
    if (!gutter || !flattest) return std::nullopt;
    return Ground{contact_of(*flattest), *gutter, flattest->at.point.y, Support::wedge};
}

bool still_holds(Stage& stage, const DVec3& feet, const Ground& ground) {
    if (ground.support == Support::wedge) return wedge_under(stage, feet, tolerance::support).has_value();
    constexpr double same_way = 0.9999; // The cosine of 0.8 degrees: ground that has tilted more is judged anew.
    const auto at = stage.near.separation_from(ground.contact.facet, stage.lower_sphere_at(feet), tolerance::support);
    return at && dot(at->normal, ground.contact.normal) > same_way;
}

std::optional<Ground> same_face_under(Stage& stage, const DVec3& feet, const Ground& ground) {
    const auto at = stage.near.separation_from(ground.contact.facet, stage.lower_sphere_at(feet), tolerance::touch);
    if (!at || !at->on_face || !stage.rules.walkable(at->normal)) return std::nullopt;
    return Ground{{at->point, at->normal, ground.contact.facet}, at->normal, at->point.y, Support::walkable};
}
} // namespace amble::detail
