#pragma once
#include "amble/geometry/triangle.hpp"
#include "amble/world/level/level.hpp"
#include "amble/world/level/plan/plan.hpp"

// What a level's shapes suggest that its user should change.
namespace amble::planning {
/// Up to 100,000 of the largest triangles, as they are placed, without those of cut-out cards. They are its
/// architecture, however much detail it has.
[[nodiscard]] std::vector<DTriangle> largest_triangles(const Plan& plan, std::span<const Affine> placements);

/// For the scale and the up axis. `bounds` are those of all of the level's triangles.
[[nodiscard]] std::vector<LevelHint> import_hints(std::vector<DTriangle> largest, DBounds bounds,
                                                  const Settings& settings);

/// If cut-out triangles, such as grass, stand in the body's way on a floor: their materials, and how to let it through.
[[nodiscard]] std::optional<std::string> advice_on_cards(const Plan& plan, std::span<const Affine> placements,
                                                         std::span<const DTriangle> largest, const MoverSettings& body);
} // namespace amble::planning
