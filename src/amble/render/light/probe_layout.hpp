#pragma once
#include "amble/render/light/probe_field.hpp"
#include "amble/render/light/ray_scene.hpp"

// Where probes go.
namespace amble::light {
/// Cells that the eye may stray from the middle of a grid before the grid moves.
constexpr double grid_slack = 3;

/// Grids for a level and an eye, with no probes yet. Each stays where it is in `earlier` if it can.
[[nodiscard]] std::vector<ProbeGrid> place_grids(const DBounds& level, const DVec3& eye,
                                                 std::span<const ProbeGrid> earlier);

/// The slots that have a surface in a cell beside them. If those are too many, it keeps the most central.
[[nodiscard]] std::vector<int> slots_near_surfaces(const ProbeGrid& grid, const RayScene& scene);

/// Moves a probe off the walls near its lattice point, and maps them. The point is relative to the scene's origin.
void fit_to_walls(Probe& probe, const Vec3& lattice_point, float spacing, const RayScene& scene);
} // namespace amble::light
