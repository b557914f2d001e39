#include <utility>

#include "amble/geometry/angles.hpp"
#include "amble/import/stages/stages.hpp"

namespace amble::importing {
void aim_lights_and_cameras(Draft& draft) {
    const std::size_t count = draft.nodes.size();
    for (std::size_t i = 0; i < count; ++i) {
        DraftNode& node = draft.nodes[i];
        const bool directed = node.camera || (node.light && node.light->kind != LightKind::point);
        if (!directed || node.aim == DVec3(0, 0, -1) || !is_finite(node.aim)) continue;

        // A child takes the turn, so that the node's mesh and other children stay as they are.
        DraftNode aimed;
        aimed.name = node.camera ? "camera" : "light";
        aimed.parent = static_cast<int>(i);
        aimed.transform.rotation =
            rotation_from(yaw_of(node.aim), arc_tangent(node.aim.y, glm::length(horizontal(node.aim))));
        aimed.light = std::exchange(node.light, std::nullopt);
        aimed.camera = std::exchange(node.camera, false);
        draft.nodes.push_back(std::move(aimed));
    }
}
} // namespace amble::importing
