#include "amble/replay/run/penetration.hpp"

#include "amble/geometry/facets/sphere_triangle.hpp"
#include "amble/physics/coupling/solids.hpp"
#include "amble/world/character/character_body.hpp"

namespace amble {
namespace {
class DeepestFacet final : public FacetSink {
public:
    DeepestFacet(const Simulation& simulation, const UprightCapsule& body) : simulation_(simulation), body_(body) {}

    bool add(const Facet& facet) override {
        // A body may be part way through a one-sided facet.
        if (!facet.one_sided) note(-sphere_vs_triangle(body_, facet).gap, facet.id);
        return true;
    }

    void note(double depth, FacetId id) {
        const double allowed = detail::is_loose(simulation_, ColliderId{id.collider}) ? allowed_press : 0;
        if (depth > allowed && (!deepest || depth > deepest->depth)) deepest = Penetration{depth, id};
    }

    std::optional<Penetration> deepest;

private:
    const Simulation& simulation_;
    UprightCapsule body_;
};
} // namespace

std::optional<Penetration> penetration_of(const Character& character) {
    const auto* capsule = character.object().get<detail::CharacterBody>();
    if (character.mover().state().flying || capsule == nullptr) return std::nullopt;
    const Simulation& simulation = capsule->physics().simulation();
    const UprightCapsule body = character.mover().body();
    DeepestFacet sink(simulation, body);
    capsule->gather({{body.base, body.base + upward(body.shaft)}, body.radius}, sink);

    // A body that is wholly inside a solid touches none of its facets.
    simulation.visit_near(detail::bounds_around(body), capsule->filter(), [&](ColliderId id) {
        if (detail::is_mesh(simulation, id) || !detail::meets_axis(simulation.placed(id), body)) return;
        if (const std::optional<Collision> overlap = check_collision(detail::shape_of(body), simulation.placed(id)))
            sink.note(overlap->depth, {static_cast<std::uint32_t>(id)});
    });
    return sink.deepest;
}
} // namespace amble
