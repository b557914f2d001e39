#pragma once
#include "amble/geometry/transform.hpp"
#include "amble/world/component.hpp"

namespace amble {
/// Where a picture is taken from. It looks along the rotation's -Z.
struct Viewpoint {
    DVec3 position;
    DQuat rotation;
    double fov;        ///< Vertical, in degrees.
    double near_plane; ///< Metres.
};

/// A view from its object. On an object with a Character, it is that character's eye, with its field of view.
class Camera : public Component {
public:
    struct Definition {
        double fov = 70; ///< As in Viewpoint.
        double near_plane = 0.05;
    };

    Camera() = default;
    explicit Camera(const Definition& definition) : lens(definition) {}

    /// `blend` of the way from the tick before to the last, for a picture of that width / height.
    [[nodiscard]] Viewpoint view(double blend, double aspect) const;

    Definition lens;
};
} // namespace amble
