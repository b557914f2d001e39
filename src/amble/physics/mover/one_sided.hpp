#pragma once
#include "amble/geometry/facets/sphere_triangle.hpp"
#include "amble/geometry/shapes/shape.hpp"
#include "amble/physics/mover/obstacles.hpp"

namespace amble::detail {
/// Passes facets on, and makes two-sided those that were solid to a body a moment ago. A one-sided facet then pushes a
/// body that it has moved into, or that has grown into it.
class OneSidedMemory final : public FacetSink {
public:
    /// `back` takes a facet to where it was then.
    OneSidedMemory(FacetSink& sink, const UprightCapsule& body, const Pose& back = {})
        : sink_(sink), body_(body), back_(back) {}

    bool add(const Facet& facet) override {
        if (!facet.one_sided) return sink_.add(facet);
        Facet earlier = facet;
        earlier.corners = {back_ * facet.corners.a, back_ * facet.corners.b, back_ * facet.corners.c};
        Facet now = facet;
        now.one_sided = !is_solid(earlier, sphere_vs_triangle(body_, earlier));
        return sink_.add(now);
    }

private:
    FacetSink& sink_;
    UprightCapsule body_;
    Pose back_;
};

/// Other Obstacles, seen through a OneSidedMemory of `body`.
class ObstaclesSolidTo final : public Obstacles {
public:
    ObstaclesSolidTo(const Obstacles& obstacles, const UprightCapsule& body) : obstacles_(obstacles), body_(body) {}

    void gather(const Region& region, FacetSink& sink) const override {
        OneSidedMemory memory(sink, body_);
        obstacles_.gather(region, memory);
    }
    [[nodiscard]] std::uint64_t revision(const DBounds& box) const override { return obstacles_.revision(box); }

private:
    const Obstacles& obstacles_;
    UprightCapsule body_;
};
} // namespace amble::detail
