#include "amble/render/section.hpp"

namespace amble {
namespace {
void add_section_of(const Primitive& primitive, const Affine& placement, Frame& frame) {
    constexpr Vec4 wall_color{0.008f, 0.008f, 0.012f, 1};
    constexpr Vec4 glass_color{0.05f, 0.45f, 0.9f, 1};
    const Material* material = primitive.material.get();
    const bool is_glass = material != nullptr && (material->transmission > 0 || material->base_color.a < 1);
    // Leaves and grass would be a tangle of lines.
    const bool is_cut_out = material != nullptr && material->alpha_mode != AlphaMode::opaque && !is_glass;
    if (is_cut_out) return;

    constexpr double below_the_eye = 1e-3; // Metres, so that the lines are in front of the near plane.
    const double height = frame.view.eye.y - below_the_eye;
    for (std::size_t first = 0; first + 2 < primitive.indices.size(); first += 3) {
        const auto corner = [&](std::size_t i) {
            return placement * DVec3(primitive.positions[primitive.indices[first + i]]);
        };
        const std::array corners{corner(0), corner(1), corner(2)};
        std::array<DVec3, 2> ends{};
        std::size_t found = 0;
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const DVec3& from = corners.at(i);
            const DVec3& to = corners.at((i + 1) % 3);
            if ((from.y < height) != (to.y < height))
                ends.at(found++) = glm::mix(from, to, (height - from.y) / (to.y - from.y));
        }
        if (found == 2) frame.lines.push_back({ends[0], ends[1], is_glass ? glass_color : wall_color, 3, true});
    }
}
} // namespace

void add_section(Frame& frame, PictureSize size) {
    const Frustum visible = frustum_of(frame.view, size);
    std::vector<MeshInstance> meshes = frame.meshes;
    if (frame.still) meshes.insert(meshes.end(), frame.still->begin(), frame.still->end());
    if (frame.find_meshes) frame.find_meshes(visible, meshes);
    for (const MeshInstance& placed : meshes) {
        if (!placed.mesh || placed.mesh->bounds.empty()) continue;
        const DBounds bounds = placed.bounds();
        if (bounds.max.y < frame.view.eye.y - 1 || !visible.may_overlap(bounds)) continue;
        for (const Primitive& primitive : placed.mesh->primitives) add_section_of(primitive, placed.placement, frame);
    }
}
} // namespace amble
