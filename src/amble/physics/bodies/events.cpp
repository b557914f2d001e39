#include <algorithm>

#include "amble/geometry/shapes/contacts.hpp"
#include "amble/physics/bodies/stages.hpp"

namespace amble::bodies {
namespace {
// Metres. Solids begin to touch within the first, which is more than the gap that a character keeps, and cease to
// beyond the second. The difference keeps a body that trembles from entering and leaving over and over.
constexpr float touch_distance = 0.01f;
constexpr float parting_distance = contact_margin;

TouchEvent event_of(const Contact& contact, bool entered) {
    return {entered, ColliderId{contact.collider[0]}, ColliderId{contact.collider[1]}};
}

std::optional<TouchEvent> solid_touch(const SimulationState& state, const Contact& contact) {
    TouchEvent event = event_of(contact, true);
    float least = std::numeric_limits<float>::max();
    for (Index index = contact.first_patch; index != none; index = state.patches[index].next) {
        const Patch& patch = state.patches[index];
        event.impulse += patch.total_impulse;
        const float separation = std::ranges::min(patch.points(), {}, &Patch::Anchor::separation).separation;
        if (separation >= least) continue;
        least = separation;
        event.point = state.bodies[contact.body[0]].center + DVec3(patch.friction_arm);
        event.normal = patch.normal;
        event.speed = std::max(patch.closing_speed, 0.0f);
    }
    const bool touches = event.impulse > 0 || least <= (contact.touching ? parting_distance : touch_distance);
    return touches ? std::optional(event) : std::nullopt;
}

std::optional<TouchEvent> watched_touch(const SimulationState& state, Contact& contact,
                                        std::vector<Manifold>& manifolds, float seconds) {
    const double travelled = state.bodies[contact.body[0]].odometer + state.bodies[contact.body[1]].odometer;
    if (travelled < contact.expiry) return std::nullopt;
    const ColliderState& a = state.colliders[contact.collider[0]];
    const ColliderState& b = state.colliders[contact.collider[1]];
    ContactSearch search{.origin = (has_volume(a.placed.shape) ? a : b).bounds.center()};
    if (!a.definition.trigger && !b.definition.trigger)
        search.margin = contact.touching ? parting_distance : touch_distance;
    const float clearance = find_contacts(a.placed, b.placed, search, manifolds);

    // Looking back along the move finds a thin trigger that was passed right through.
    search.motion = (a.swept_from - a.placed.pose.position) - (b.swept_from - b.placed.pose.position);
    if (manifolds.empty() && !contact.touching && length(search.motion) > clearance + search.margin) {
        constexpr float graze = 1e-4f; // Metres: a sweep needs some margin to end in.
        search.margin = std::max(search.margin, graze);
        find_contacts(a.placed, b.placed, search, manifolds);
        // Drop the contacts at the start of the move: the previous step already found that those do not overlap.
        std::erase_if(manifolds,
                      [&](const Manifold& m) { return length(search.motion) * (1 - m.fraction) <= 2 * search.margin; });
        contact.stale = !manifolds.empty(); // It leaves in the next step, even if nothing moves.
    }
    if (manifolds.empty()) {
        contact.expiry = travelled + clearance - search.margin;
        return std::nullopt;
    }
    const Manifold& deepest = *std::ranges::min_element(manifolds, {}, &Manifold::separation);
    TouchEvent event = event_of(contact, true);
    event.point = search.origin + DVec3(deepest.point[0].position);
    event.normal = deepest.normal;
    event.speed = std::abs(dot(search.motion, deepest.normal)) / seconds;
    return event;
}

bool is_level(const SimulationState& state, const ColliderState& collider) {
    return state.bodies[collider.body].fixed() && std::holds_alternative<TriangleMesh>(collider.placed.shape);
}
} // namespace

bool reports(const SimulationState& state, const ColliderState& a, const ColliderState& b) {
    const Reporting most = std::max(a.reporting, b.reporting);
    return most == Reporting::always || (most != Reporting::never && !is_level(state, a) && !is_level(state, b));
}

void recount_watched(SimulationState& state, Index index) {
    ColliderState& collider = state.colliders[index];
    const bool prop = state.bodies[collider.body].fixed() && !is_level(state, collider);
    const bool watched = collider.leaf != none && (prop || collider.reporting == Reporting::always);
    state.watched += int{watched} - int{std::exchange(collider.watched, watched)};
}

void report_touches(SimulationState& state, Scratch& scratch, float seconds) {
    for (const Index index : state.active) {
        Contact& contact = state.contacts[index];
        if (!contact.reports) continue;
        const std::optional<TouchEvent> touch =
            contact.solid ? solid_touch(state, contact) : watched_touch(state, contact, scratch.manifolds, seconds);
        if (!touch)
            report_leaving(state, contact);
        else if (!std::exchange(contact.touching, true))
            state.events.push_back(*touch);
    }
}

void report_leaving(SimulationState& state, Contact& contact) {
    if (std::exchange(contact.touching, false)) state.events.push_back(event_of(contact, false));
}
} // namespace amble::bodies
