#include "amble/geometry/transform.hpp"

#include "amble/geometry/angles.hpp"

namespace amble {
Affine operator*(const Affine& parent, const Affine& child) {
    return {parent.linear * child.linear, parent * child.offset};
}

DBounds operator*(const Affine& affine, const DBounds& bounds) {
    if (bounds.empty()) return bounds;
    DBounds carried{affine.offset, affine.offset};
    for (int axis = 0; axis < 3; ++axis) {
        const DVec3 low = affine.linear[axis] * bounds.min[axis];
        const DVec3 high = affine.linear[axis] * bounds.max[axis];
        carried.min += glm::min(low, high);
        carried.max += glm::max(low, high);
    }
    return carried;
}

Affine to_affine(const Transform& transform) {
    DMat3 linear = glm::mat3_cast(transform.rotation);
    for (int axis = 0; axis < 3; ++axis) linear[axis] *= transform.scale[axis];
    return {linear, transform.position};
}

Affine inverse(const Affine& affine) {
    const DMat3 linear = glm::inverse(affine.linear);
    return {linear, -(linear * affine.offset)};
}

DQuat rotation_about(const DVec3& axis, double degrees) {
    const SineCosine half = sine_cosine(degrees / 2);
    return {half.cosine, axis * half.sine};
}

DQuat rotation_from(double yaw, double pitch, double roll) {
    return rotation_about({0, 1, 0}, yaw) * rotation_about({1, 0, 0}, pitch) * rotation_about({0, 0, 1}, roll);
}
} // namespace amble
