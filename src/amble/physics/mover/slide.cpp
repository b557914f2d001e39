#include "amble/physics/mover/slide.hpp"

namespace amble::detail {
void collide_and_slide(MoveContext& context, DVec3& feet, const DVec3& motion) {
    ClipPlanes planes;
    double left = 1; // The share of the motion that is still to go.
    for (std::size_t slide = 0; slide < most_slide_planes; ++slide) {
        // Clipping the original motion against all the planes at once makes creases and corners exact.
        const std::optional<SweepHit> hit = context.advance(feet, planes.clip(motion * left));
        if (!hit) return;
        left *= 1 - hit->fraction;
        context.contacts.add(contact_of(hit->contact));
        planes.add(hit->contact.at.normal);
    }
}

void ride(MoveContext& context, MoverState& state, const DVec3& displacement, const FacetFilter& solid) {
    const DVec3 from = state.feet;
    context.facets.set_extra_filter(&solid);
    collide_and_slide(context, state.feet, displacement);
    context.facets.set_extra_filter(nullptr);
    if (!state.ground) return;
    state.ground->contact.point += state.feet - from;
    state.ground->level += state.feet.y - from.y;
}
} // namespace amble::detail
