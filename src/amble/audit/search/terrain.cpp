#include "amble/audit/search/terrain.hpp"

#include <algorithm>

namespace amble::search {
bool Volume::touches(const UprightCapsule& body) const {
    return bounds.overlaps(DBounds{body.base, body.base + upward(body.shaft)}.grown(body.radius));
}

Terrain::Terrain(const Sandbox& sandbox) : sandbox_(sandbox), bottom_(sandbox.world().physics().lowest()) {}

void Terrain::gather(const Region& region, FacetSink& sink) const {
    sandbox_.world().physics().gather(region, sink);
}

UprightCapsule Terrain::body_at(const DVec3& feet, bool crouched) const {
    const double height = crouched ? body().crouching_height() : body().standing_height();
    return {feet + upward(body().radius), height - 2 * body().radius, body().radius};
}

bool Terrain::in_fall_zone(const UprightCapsule& body) const {
    return std::ranges::any_of(fall_zones_, [&](const Volume& zone) { return zone.touches(body); });
}

bool Terrain::is_refuge(const DVec3& feet) const {
    return in_fall_zone(body_at(feet, false)) ||
           std::ranges::any_of(moving_ranges_, [&](const DBounds& range) { return range.contains(feet); });
}
} // namespace amble::search
