#pragma once
#include "amble/physics/bodies/simulation.hpp"
#include "amble/physics/mover/obstacles.hpp"

namespace amble {
/// Obstacles::gather for the colliders of a Simulation. A facet's id holds its ColliderId.
void gather_colliders(const Simulation& simulation, const QueryFilter& filter, const Region& region, FacetSink& sink);
/// The same for one shape, at any pose. Returns false if the sink declined.
bool gather_shape(const Shape& shape, const Pose& pose, ColliderId id, const Region& region, FacetSink& sink);
} // namespace amble
