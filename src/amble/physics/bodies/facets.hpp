#pragma once
#include "amble/physics/bodies/simulation.hpp"
#include "amble/physics/mover/obstacles.hpp"

namespace amble {
/// Obstacles::gather for the colliders of a Simulation. A facet's id holds its ColliderId.
void gather_colliders(const Simulation& simulation, const QueryFilter& filter, const Region& region, FacetSink& sink);
} // namespace amble
