#include "amble/physics/mover/obstacles.hpp"

#include "amble/geometry/capsule_search.hpp"

namespace amble {
namespace {
constexpr double rounding_per_metre = 3e-7; // Of a coordinate: five of a float's roundings.
constexpr double least_rounding = 1e-6;     // Metres.

// `to_mesh` takes a direction from the world into the mesh's space, whose origin is at `origin`.
template <class ToMesh, class ToWorld>
bool gather_local(const PlacedMesh& placed, const Region& region, const DBounds& box, const DVec3& origin,
                  FacetSink& sink, ToMesh to_mesh, ToWorld to_world) {
    // The tree is searched in floats, whose rounding must not lose a triangle at the region's rim.
    const DVec3 far = glm::max(box.max, -box.min);
    const double rounding = (far.x + far.y + far.z + region.reach) * rounding_per_metre + least_rounding;
    const auto hand_over = [&](const Triangle& t, TriangleId id) {
        return sink.add({{to_world(t.a), to_world(t.b), to_world(t.c)}, {placed.collider, id}, 0, placed.one_sided});
    };
    const SweptAxis* axis = sink.swept_axis();
    if (axis == nullptr)
        return MeshSearch(placed.mesh)
            .visit_while({box.min, box.max}, static_cast<float>(region.reach + rounding), hand_over);

    constexpr double more_roundings = 4; // The planes take more arithmetic than the boxes do.
    return CapsuleSearch(placed.mesh, to_mesh(axis->base - origin), to_mesh(upward(axis->shaft)), to_mesh(axis->motion),
                         static_cast<float>(region.reach + rounding * more_roundings))
        .visit_while(axis->share, hand_over);
}
} // namespace

bool gather_mesh(const PlacedMesh& placed, const Region& region, FacetSink& sink) {
    if (placed.rotation == DQuat{1, 0, 0, 0}) {
        const DVec3 origin = placed.position + placed.mesh.origin();
        return gather_local(
            placed, region, {region.box.min - origin, region.box.max - origin}, origin, sink,
            [](const DVec3& direction) { return direction; }, [&](const DVec3& corner) { return origin + corner; });
    }
    const DMat3 turn = glm::mat3_cast(placed.rotation);
    const Affine to_world{turn, placed.position + turn * placed.mesh.origin()};
    const Affine back{glm::transpose(turn)};
    const DBounds around{region.box.min - to_world.offset, region.box.max - to_world.offset};
    return gather_local(
        placed, region, back * around, to_world.offset, sink,
        [&](const DVec3& direction) { return back.linear * direction; },
        [&](const DVec3& corner) { return to_world * corner; });
}

void TriangleObstacles::gather(const Region& region, FacetSink& sink) const {
    gather_mesh({.mesh = mesh_, .one_sided = one_sided_}, region, sink);
}
} // namespace amble
