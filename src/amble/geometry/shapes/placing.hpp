#pragma once
#include "amble/geometry/shapes/shape.hpp"

// From an object's placement, which may scale, shear and mirror, to a shape with a rigid Pose.
namespace amble {
/// The turn and the move in `affine`, without its scale, shear or mirroring.
/// Throws std::invalid_argument if it is not finite or flattens space.
[[nodiscard]] Pose pose_of(const Affine& affine);

/// `shape` with the scale, shear and mirroring of `affine` worked into it, at pose_of(affine). A sheared box or wedge
/// becomes a hull. So does a flattened sphere or capsule; a capsule that is only lengthened stays one.
[[nodiscard]] PlacedShape place(const Shape& shape, const Affine& affine);
} // namespace amble
