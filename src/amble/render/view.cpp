#include "amble/render/view.hpp"

#include <glm/gtc/matrix_access.hpp>

#include "amble/geometry/angles.hpp"

namespace amble {
DVec2 half_extent(const View& view, PictureSize size) {
    const SineCosine half_angle = sine_cosine(view.fov / 2);
    const double height = view.plan ? view.plan->height / 2 : half_angle.sine / half_angle.cosine;
    return {height * size.aspect(), height};
}

glm::dmat4 view_projection(const View& view, PictureSize size) {
    const DVec2 half = half_extent(view, size);
    glm::dmat4 projection{0};
    projection[0][0] = 1 / half.x;
    projection[1][1] = 1 / half.y;
    if (view.plan) {
        projection[2][2] = 1 / view.plan->depth;
        projection[3][2] = 1;
        projection[3][3] = 1;
    } else {
        projection[2][3] = -1;
        projection[3][2] = view.near_plane;
    }
    return projection * glm::mat4_cast(glm::conjugate(view.rotation));
}

Frustum frustum_of(const View& view, PictureSize size) {
    const glm::dmat4 matrix = view_projection(view, size);
    const auto side = [&](const glm::dvec4& plane) {
        return Frustum::Side{DVec3(plane), glm::dot(DVec3(plane), view.eye) - plane.w};
    };
    const glm::dvec4 x = glm::row(matrix, 0);
    const glm::dvec4 y = glm::row(matrix, 1);
    const glm::dvec4 z = glm::row(matrix, 2);
    const glm::dvec4 w = glm::row(matrix, 3);
    return {{side(w + x), side(w - x), side(w + y), side(w - y), side(w - z), side(z)}};
}

std::optional<DVec2> project(const View& view, PictureSize size, const DVec3& point) {
    const glm::dvec4 clip = view_projection(view, size) * glm::dvec4(point - view.eye, 1);
    if (clip.w <= 0) return std::nullopt;
    return DVec2{(1 + clip.x / clip.w) * size.width, (1 - clip.y / clip.w) * size.height} / 2.0;
}

View plan_view(const DBounds& bounds, PictureSize size, std::optional<double> cut) {
    constexpr double border = 1.06; // Of the level's extent, so that its outer walls show.
    constexpr double clearance = 1; // Metres, so that a flat level has depth and a thin one has width.
    const DBounds shown = bounds.grown(clearance);
    const double top = cut.value_or(shown.max.y);
    const PlanView plan{.height = border * std::max(shown.size().z, shown.size().x / size.aspect()),
                        .depth = std::max(top - shown.min.y, clearance)};
    return {.eye = {shown.center().x, top, shown.center().z}, .rotation = rotation_from(0, -90), .plan = plan};
}
} // namespace amble
