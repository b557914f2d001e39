#include "amble/physics/mover/obstacles.hpp"

#include "amble/geometry/mesh_search.hpp"

namespace amble {
namespace {
constexpr double rounding_per_metre = 3e-7; // Of a coordinate: five of a float's roundings.
constexpr double least_rounding = 1e-6;     // Metres.

template <class Place>
bool gather_local(const PlacedMesh& placed, const DBounds& box, double reach, FacetSink& sink, Place place) {
    // The tree is searched in floats, whose rounding must not lose a triangle at the region's rim.
    const DVec3 far = glm::max(box.max, -box.min);
    const double rounding = (far.x + far.y + far.z + reach) * rounding_per_metre + least_rounding;
    const auto hand_over = [&](const Triangle& t, TriangleId id) {
        return sink.add({{place(t.a), place(t.b), place(t.c)}, {placed.collider, id}, 0, placed.one_sided});
    };
    return MeshSearch(placed.mesh).visit_while({box.min, box.max}, static_cast<float>(reach + rounding), hand_over);
}
} // namespace

bool gather_mesh(const PlacedMesh& placed, const Region& region, FacetSink& sink) {
    if (placed.rotation == DQuat{1, 0, 0, 0}) {
        const DVec3 origin = placed.position + placed.mesh.origin();
        return gather_local(placed, {region.box.min - origin, region.box.max - origin}, region.reach, sink,
                            [&](const DVec3& corner) { return origin + corner; });
    }
    const DMat3 turn = glm::mat3_cast(placed.rotation);
    const Affine to_world{turn, placed.position + turn * placed.mesh.origin()};
    const DBounds around{region.box.min - to_world.offset, region.box.max - to_world.offset};
    return gather_local(placed, Affine{glm::transpose(turn)} * around, region.reach, sink,
                        [&](const DVec3& corner) { return to_world * corner; });
}

void TriangleObstacles::gather(const Region& region, FacetSink& sink) const {
    gather_mesh({.mesh = mesh_, .one_sided = one_sided_}, region, sink);
}
} // namespace amble
