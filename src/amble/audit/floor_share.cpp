#include "amble/audit/floor_share.hpp"

#include <set>

#include "amble/geometry/facets/sphere_triangle.hpp"

namespace amble::findings {
namespace {
using namespace navigation;

constexpr double samples = 1000;
// Of all level faces. If fewer face up, the file's winding cannot be trusted to tell floors from ceilings.
constexpr double least_upward_share = 0.1;

double area_of(const Facet& facet) {
    return length(cross(facet.corners.b - facet.corners.a, facet.corners.c - facet.corners.a)) / 2;
}

template <class Visit>
void each_floor(const SearchLevel& level, Visit&& visit) {
    GeometryQueries(level).each_in({{DVec3(-Mover::farthest), DVec3(Mover::farthest)}}, [&](const Facet& facet) {
        if (is_floor(facet, level.body())) visit(facet, front_normal(facet).y > 0);
        return true;
    });
}
} // namespace

double floor_share(const Search& search) {
    const SearchLevel& level = search.level();
    double all = 0;
    double facing_up = 0;
    each_floor(level, [&](const Facet& facet, bool up) {
        all += area_of(facet);
        facing_up += up ? area_of(facet) : 0;
    });
    const bool trusts_winding = facing_up > least_upward_share * all;
    const double interval = (trusts_winding ? facing_up : all) / samples;

    std::set<Cell> elsewhere; // Reached only with some machine away from rest.
    for (const Place& place : search.graph().places)
        if (!place.cell.arrangement.at_rest())
            elsewhere.insert({place.cell.x, place.cell.y, place.cell.z, place.cell.level});
    const auto is_reached = [&](const DVec3& feet) {
        bool reached = false;
        each_around(search.cells().at(feet), [&](const Cell& cell) {
            reached = reached || search.graph().find(cell) || elsewhere.contains(cell);
        });
        return reached;
    };

    GeometryQueries queries(level);
    Random random(1);
    double due = interval / 2;
    int fitting = 0;
    int reached = 0;
    each_floor(level, [&](const Facet& facet, bool up) {
        if (trusts_winding && !up) return;
        for (due -= area_of(facet); due < 0; due += interval) {
            const double across = std::sqrt(random.between(0, 1));
            const DVec3 point =
                glm::mix(facet.corners.a, glm::mix(facet.corners.b, facet.corners.c, random.between(0, 1)), across);
            const std::optional<UprightCapsule> body =
                queries.fitted(level.body_at(point + upward(level.body().radius / 8), true));
            fitting += body ? 1 : 0;
            reached += body && is_reached(body->base - upward(body->radius)) ? 1 : 0;
        }
    });
    return fitting > 0 ? static_cast<double>(reached) / fitting : 0;
}
} // namespace amble::findings
