#include "amble/physics/coupling/scene_view.hpp"

#include "amble/geometry/facets/sphere_triangle.hpp"
#include "amble/physics/bodies/facets.hpp"

namespace amble::detail {
namespace {
// Makes two-sided the facets that were solid to a body a moment ago.
class OneSidedMemory final : public FacetSink {
public:
    OneSidedMemory(FacetSink& sink, const Pose& back, const UprightCapsule& body)
        : sink_(sink), back_(back), body_(body) {}

    bool add(const Facet& facet) override {
        Facet earlier = facet;
        earlier.corners = {back_ * facet.corners.a, back_ * facet.corners.b, back_ * facet.corners.c};
        Facet now = facet;
        now.one_sided = !is_solid(earlier, sphere_vs_triangle(body_, earlier));
        return sink_.add(now);
    }

private:
    FacetSink& sink_;
    Pose back_;
    UprightCapsule body_;
};
} // namespace

void SceneView::show(Choice shown) {
    shown_ = std::move(shown);
    ++revision_;
}

void SceneView::advance(double earlier, double time, const UprightCapsule& body) {
    earlier_ = earlier;
    time_ = time;
    earlier_body_ = body;
    ++revision_;
}

void SceneView::gather(const Region& region, FacetSink& sink) const {
    constexpr double rounding = 0.001; // Metres: bounds are worked out in floats, and facets in doubles.
    bool wanted = true;
    motion_.visit(region.box.grown(region.reach + rounding), filter_, [&](ColliderId id) {
        if (wanted && (!shown_ || shown_(id))) wanted = gather_collider(id, region, sink);
    });
}

bool SceneView::gather_collider(ColliderId id, const Region& region, FacetSink& sink) const {
    const Shape& shape = motion_.simulation().placed(id).shape;
    const Pose pose = motion_.pose_at(id, time_);
    const auto* mesh = std::get_if<TriangleMesh>(&shape);
    if (mesh == nullptr || !mesh->one_sided || earlier_ == time_ || !motion_.moved(motion_.simulation().body_of(id)))
        return gather_shape(shape, pose, id, region, sink);
    OneSidedMemory memory(sink, motion_.pose_at(id, earlier_) * inverse(pose), earlier_body_);
    return gather_shape(shape, pose, id, region, memory);
}
} // namespace amble::detail
