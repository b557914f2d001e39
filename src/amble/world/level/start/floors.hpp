#pragma once
#include <vector>

#include "amble/physics/mover/mover.hpp"

namespace amble::planning {
/// A surface that a vertical line passes through.
struct Crossing {
    double height = 0;
    double rise = 0; ///< The y of its front normal: 1 for a floor, -1 for a ceiling.

    [[nodiscard]] bool faces_up() const { return rise > 0; }
    /// From either side.
    [[nodiscard]] bool walkable(const MoverSettings& body) const;
};

/// What the vertical line through (x, z) meets from `low` to `high`, lowest first. Surfaces that coincide are one.
[[nodiscard]] std::vector<Crossing> crossings_at(const Obstacles& level, const DVec3& low, double high);

/// The first facet that a thin line between those points meets.
[[nodiscard]] std::optional<Facet> first_in_the_way(const Obstacles& level, const DVec3& from, const DVec3& to);

/// Lets `mover` come to rest on the floor at that point. False if it does not fit, or does not stay.
[[nodiscard]] bool stand_at(Mover& mover, const DVec3& floor);

struct WalkReach {
    double reach = 0;    ///< The share of the full distance, which is seven times the body's height.
    bool walled = false; ///< Whether something in the way ended it, and not a drop.
};

/// How far the floor leads on from that point, straight `ahead`. It looks at thin lines, where the mover would have to
/// test every triangle around it.
[[nodiscard]] WalkReach probe(const Obstacles& level, const MoverSettings& body, DVec3 floor, const DVec3& ahead);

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
} // namespace amble::planning
