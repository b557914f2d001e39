#pragma once
#include <optional>

#include <glm/mat4x4.hpp>

#include "amble/geometry/frustum.hpp"
#include "amble/geometry/transform.hpp"
#include "amble/render/picture_size.hpp"

namespace amble {
/// A parallel projection. What is behind the eye is cut away.
struct PlanView {
    double height = 10; ///< Metres from the bottom of the picture to its top.
    double depth = 100; ///< How far it sees, in metres.
};

/// Where a picture is taken from. It looks along its -Z, and in perspective it sees without end.
struct View {
    DVec3 eye{0};
    DQuat rotation{1, 0, 0, 0};
    double fov = 70;          ///< Vertical, in degrees.
    double near_plane = 0.05; ///< Metres.
    std::optional<PlanView> plan;
};

/// Half the picture's width and height in metres: one metre from the eye, or anywhere in a plan.
[[nodiscard]] DVec2 half_extent(const View& view, PictureSize size);

/// From offsets to the eye, to clip space. Depth is 1 at the near plane and falls to 0.
[[nodiscard]] glm::dmat4 view_projection(const View& view, PictureSize size);

[[nodiscard]] Frustum frustum_of(const View& view, PictureSize size);

/// Where `point` is in the picture, in pixels from its top left corner; nothing if it is behind the eye.
[[nodiscard]] std::optional<DVec2> project(const View& view, PictureSize size, const DVec3& point);

/// All of `bounds` from straight above, with -Z at the top. What is higher than `cut` is left out.
[[nodiscard]] View plan_view(const DBounds& bounds, PictureSize size, std::optional<double> cut = {});
} // namespace amble
