#pragma once
#include "amble/geometry/facets/sphere_triangle.hpp"
#include "amble/navigation/geometry_queries.hpp"

namespace amble::navigation {
/// Checks on each tick that a body is inside nothing. It shares no cache with the Mover, whose faults it looks for.
class PenetrationCheck {
public:
    explicit PenetrationCheck(const SearchLevel& level) : queries_(level) {}

    /// A two-sided facet that `body` is inside, if there is one.
    [[nodiscard]] std::optional<FacetId> find(const UprightCapsule& body, const Arrangement& arrangement);

    [[nodiscard]] Work work() const { return work_; }

private:
    struct KeptFacet {
        DBounds bounds;
        Facet facet;
        std::optional<BarycentricFrame> frame;
    };

    void keep_around(const DBounds& box);
    [[nodiscard]] bool is_crowded() const;

    GeometryQueries queries_;
    DBounds kept_box_;
    DVec3 last_base_{0};
    std::vector<KeptFacet> kept_; ///< All that touch `kept_box_`, unless it is crowded.
    Work work_ = 0;
};
} // namespace amble::navigation
