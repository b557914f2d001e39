#include "amble/render/line_figures.hpp"

namespace amble {
namespace {
void add_path(Frame& frame, std::span<const DVec3> feet, const Vec4& color, float width) {
    constexpr double longest_stride = 3; // Metres in one tick: 180 m/s, which only a very long fall reaches.
    const DVec3 lift = upward(0.03);     // Clear of the floor, even seen from straight above.
    for (std::size_t i = 1; i < feet.size(); ++i) {
        const double stride = glm::distance(feet[i - 1], feet[i]);
        if (stride == 0 || stride > longest_stride) continue;
        frame.lines.push_back({feet[i - 1] + lift, feet[i] + lift, color, width, frame.view.plan.has_value()});
    }
}
} // namespace

void add_paths(Frame& frame, std::span<const DVec3> recorded, std::span<const DVec3> taken) {
    add_path(frame, recorded, {1, 0.45f, 0.02f, 1}, 7);
    add_path(frame, taken, {0.02f, 0.25f, 1, 1}, 3);
}

void add_box(Frame& frame, const DBounds& bounds, const Vec4& color) {
    if (bounds.empty()) return;
    const auto corner = [&](int bits) {
        return glm::mix(bounds.min, bounds.max, glm::bvec3(bits & 1, bits & 2, bits & 4));
    };
    for (int bits = 0; bits < 8; ++bits) {
        for (const int axis : {1, 2, 4}) {
            if ((bits & axis) == 0) frame.lines.push_back({corner(bits), corner(bits | axis), color, 2, true});
        }
    }
}

void add_cross(Frame& frame, const DVec3& point, double half_size, const Vec4& color) {
    const DMat3 arms{half_size};
    for (int axis = 0; axis < 3; ++axis)
        frame.lines.push_back({point - arms[axis], point + arms[axis], color, 2, true});
}
} // namespace amble
