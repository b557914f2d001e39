#pragma once
#include "amble/world/level/plan/loader.hpp"

namespace amble::planning {
/// Hides each `UCX_`, `UBX_`, `USP_` and `UCP_` mesh of a model's plan, and gives the mesh that it names a child of its
/// shape, which collides in that mesh's place and moves with it.
void attach_proxies(const Reading& reading);

/// All the mesh's vertices, carried by `affine`.
[[nodiscard]] std::vector<Vec3> points_of(const MeshData& mesh, const Affine& affine = {});

/// The hull of some points, given a centimetre of thickness if they are flat.
[[nodiscard]] ConvexHull solid_hull(std::vector<Vec3> points);
} // namespace amble::planning
