#pragma once
#include <vector>

#include "amble/physics/mover/mover.hpp"

namespace amble {
/// A surface that a vertical line passes through.
struct Crossing {
    double height = 0;
    bool faces_up = false; ///< By its winding.
    bool walkable = false; ///< By its slope, from either side.
};

/// What the vertical line through (x, z) meets from `low` to `high`, lowest first. Surfaces that coincide are one.
[[nodiscard]] std::vector<Crossing> crossings_at(const Obstacles& level, const DVec3& low, double high,
                                                 double max_slope);

/// Lets `mover` come to rest on the floor at that point. False if it does not fit, or does not stay.
[[nodiscard]] bool stand_at(Mover& mover, const DVec3& floor);

/// A FacetSink that hands every facet to a function.
template <class Visit>
class EachFacet final : public FacetSink {
public:
    explicit EachFacet(Visit visit) : visit_(std::move(visit)) {}
    bool add(const Facet& facet) override {
        visit_(facet);
        return true;
    }

private:
    Visit visit_;
};
} // namespace amble
