#pragma once
#include "amble/navigation/search_level.hpp"

namespace amble::navigation {
/// A side of a triangle at which its surface ends or turns sharply.
struct Edge {
    DVec3 from;
    DVec3 to;
    DVec3 outward; ///< Unit length, in the triangle's plane and away from it.
    bool of_floor; ///< Whether the triangle is level enough to stand on.
};

/// The sharp edges among `facets`. An edge whose neighbour is not among them counts as one.
[[nodiscard]] std::vector<Edge> sharp_edges(std::span<const Facet> facets, const MoverSettings& body);

/// Whether a body can stand on one side or the other of the facet.
[[nodiscard]] bool is_floor(const Facet& facet, const MoverSettings& body);

/// Measures a SearchLevel's geometry, and counts the work.
class GeometryQueries {
public:
    explicit GeometryQueries(const SearchLevel& level, const Arrangement& as = {}) : arrangement(as), level_(level) {}

    /// Calls `visit(const Facet&)`, until it returns false, for each facet that may touch `region`.
    template <class Visit>
    void each_in(const Region& region, Visit&& visit);
    template <class Visit>
    void each_near(const UprightCapsule& space, Visit&& visit) {
        each_in({{space.base, space.base + upward(space.shaft)}, space.radius}, visit);
    }

    [[nodiscard]] bool is_clear(const UprightCapsule& space);
    /// `space`, pushed out of any shallow overlaps; empty if that does not make it clear.
    [[nodiscard]] std::optional<UprightCapsule> fitted(UprightCapsule space);
    /// What a ball would meet first if it fell from `centre` to the bottom of the level.
    [[nodiscard]] std::optional<MoverContact> first_below(const DVec3& centre, double radius);
    /// Whether a column from the bottom of the level up to `top` is clear.
    [[nodiscard]] bool is_void_below(const DVec3& top, double radius);

    [[nodiscard]] const SearchLevel& level() const { return level_; }
    [[nodiscard]] Work work() const { return work_; }

    Arrangement arrangement;

private:
    [[nodiscard]] UprightCapsule column_below(const DVec3& top, double radius) const;

    const SearchLevel& level_;
    Work work_ = 0;
};

template <class Visit>
void GeometryQueries::each_in(const Region& region, Visit&& visit) {
    struct Sink final : FacetSink {
        Sink(Visit& to_visit, Work& to_count) : visit(to_visit), work(to_count) {}
        bool add(const Facet& facet) override {
            ++work;
            return visit(facet);
        }
        Visit& visit;
        Work& work;
    } sink(visit, work_);
    ++work_;
    level_.gather(arrangement, region, sink);
}
} // namespace amble::navigation
