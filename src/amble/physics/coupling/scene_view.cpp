#include "amble/physics/coupling/scene_view.hpp"

#include "amble/physics/bodies/facets.hpp"
#include "amble/physics/mover/one_sided.hpp"

namespace amble::detail {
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
    OneSidedMemory memory(sink, earlier_body_, motion_.pose_at(id, earlier_) * inverse(pose));
    return gather_shape(shape, pose, id, region, memory);
}
} // namespace amble::detail
