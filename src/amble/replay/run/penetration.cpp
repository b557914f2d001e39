#include "amble/replay/run/penetration.hpp"

#include "amble/geometry/facets/sphere_triangle.hpp"
#include "amble/world/world.hpp"

namespace amble {
namespace {
class DeepestFacet final : public FacetSink {
public:
    explicit DeepestFacet(const Character& character) : character_(character), body_(character.mover().body()) {}

    bool add(const Facet& facet) override {
        // A body may be part way through a one-sided facet by right.
        const double depth = facet.one_sided ? 0 : -sphere_vs_triangle(body_, facet).gap;
        if (depth > (deepest ? deepest->depth : 0) && character_.world().object_of(facet.id) != &character_.object())
            deepest = Penetration{depth, facet.id};
        return true;
    }

    std::optional<Penetration> deepest;

private:
    const Character& character_;
    UprightCapsule body_;
};
} // namespace

std::optional<Penetration> penetration_of(const Character& character) {
    if (character.mover().state().flying) return std::nullopt;
    const UprightCapsule body = character.mover().body();
    DeepestFacet sink(character);
    character.world().obstacles().gather({{body.base, body.base + upward(body.shaft)}, body.radius}, sink);
    return sink.deepest;
}
} // namespace amble
