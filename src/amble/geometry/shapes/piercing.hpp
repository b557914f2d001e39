#pragma once
#include "amble/geometry/shapes/contacts.hpp"
#include "amble/geometry/shapes/forms.hpp"

// A thin body that has gone through a floor beside a seam has a shorter way out of each triangle sideways than upwards.
// Each triangle would push it into the next for ever. Where the floor goes on past the edge, the way out is upwards.
namespace amble::convex {
/// `rim` is the manifold of `a` with `b`, and is not on the face of `b`. If `a` is through a seam, this replaces it
/// with one that pushes `a` out on the side that the origin is on.
void lift_out_of_seam(const PlacedCapsule& a, const PlacedTriangle& b, const ContactSearch& search, Manifold& rim);
void lift_out_of_seam(const Polyhedron& a, const PlacedTriangle& b, const ContactSearch& search, Manifold& rim);

inline void lift_out_of_seam(const PlacedBox& a, const PlacedTriangle& b, const ContactSearch& search, Manifold& rim) {
    lift_out_of_seam(polyhedron_of(a), b, search, rim);
}
} // namespace amble::convex
