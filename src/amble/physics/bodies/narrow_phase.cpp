#include <algorithm>

#include "amble/geometry/shapes/contacts.hpp"
#include "amble/geometry/shapes/pairs.hpp"
#include "amble/physics/bodies/stages.hpp"

namespace amble::bodies {
namespace {
// Metres of travel for which a patch is kept. It is less than the margin, so a point that was left out cannot sink in.
constexpr float reuse_distance = contact_margin / 2;
// Of a body's inner radius: a small body's patches are kept for less than that.
constexpr float reuse_ratio = 0.1f;
// Metres: see ContactSearch::face_preference. It is more than resting bodies sink in.
constexpr float face_preference = 0.002f;
// Metres: the most that spin adds to the margin. Points further off would stop a body that is only passing by.
constexpr float most_spin_margin = 0.1f;
// Metres. A contact point this far above the deepest one has no weight in the position of the friction anchor.
constexpr float friction_height = 0.005f;
// The cosine of 25 degrees: a new patch within this of an old one starts from its impulses.
constexpr float same_patch = 0.9f;
// The cosine of 70 degrees: a contact whose normal is nearer than this to straight down is under a character.
constexpr float underfoot = 0.34f;
// Of a body's inner radius: see ContactSearch::pierce_depth. It is more than resting bodies sink in.
constexpr float pierce_ratio = 0.25f;
// A tumbling body often dips a corner through a seam and comes out by itself. After ten steps there, it is stuck.
constexpr std::uint8_t pierced_step = 8;
constexpr std::uint8_t stuck_time = 10 * pierced_step;

[[gnu::flatten]] Patch patch_of(const Manifold& manifold, const Vec3& motion, const DVec3& b_to_a) {
    Patch patch;
    patch.normal = manifold.normal;
    patch.ahead = motion * manifold.fraction;
    patch.b_to_a = b_to_a + DVec3(patch.ahead);
    patch.on_face = manifold.on_face_of_b;
    patch.nearest = manifold.nearest;
    const float lowest = manifold.deepest().separation;
    float weights = 0;
    for (const Manifold::Point& point : manifold.points()) {
        const Vec3 arm = point.position + manifold.normal * point.separation - patch.ahead;
        patch.point[patch.count++] = {arm, point.separation - dot(patch.ahead, manifold.normal)};
        const float weight = std::max(1 - (point.separation - lowest) / friction_height, 0.0f);
        patch.friction_arm += arm * weight;
        weights += weight;
    }
    patch.friction_arm /= weights;
    return patch;
}

Manifold manifold_of(const Patch& patch) {
    Manifold manifold;
    manifold.normal = patch.normal;
    manifold.on_face_of_b = patch.on_face;
    manifold.nearest = patch.nearest;
    for (const Patch::Anchor& point : patch.points()) {
        const float separation = point.separation + dot(patch.ahead, patch.normal);
        manifold.add(point.arm + patch.ahead - patch.normal * separation, separation);
    }
    return manifold;
}

// Warm starting: each old impulse goes to the nearest new point, which preserves the total as points change.
[[gnu::flatten]] void transfer_impulses(SimulationState& state, const Patch& old, Index first_new) {
    Patch* match = nullptr;
    float alignment = same_patch;
    for (Index index = first_new; index != none; index = state.patches[index].next) {
        if (dot(state.patches[index].normal, old.normal) <= alignment) continue;
        match = &state.patches[index];
        alignment = dot(match->normal, old.normal);
    }
    if (match == nullptr) return;
    match->friction_impulse += old.friction_impulse;
    match->twist_impulse += old.twist_impulse;
    for (const Patch::Anchor& point : old.points()) {
        const auto away = [&](const Patch::Anchor& other) { return length_squared(other.arm - point.arm); };
        std::ranges::min_element(std::span(match->point).first(match->count), {}, away)->impulse += point.impulse;
    }
}

float combined(float a, float b, Combine rule, float standard) {
    switch (rule) {
    case Combine::average: return (a + b) / 2;
    case Combine::minimum: return std::min(a, b);
    case Combine::maximum: return std::max(a, b);
    case Combine::multiply: return a * b;
    default: return standard;
    }
}

bool is_conveyor(const ColliderState& collider) {
    return collider.definition.surface_velocity != Vec3(0);
}

void set_material(Patch& patch, const ColliderState& of_a, const ColliderState& of_b) {
    const ColliderDefinition& a = of_a.definition;
    const ColliderDefinition& b = of_b.definition;
    patch.friction = combined(a.friction, b.friction, std::min(a.friction_combine, b.friction_combine),
                              std::sqrt(a.friction * b.friction));
    patch.restitution = combined(a.restitution, b.restitution, std::min(a.restitution_combine, b.restitution_combine),
                                 std::max(a.restitution, b.restitution));
    if (is_conveyor(of_a) || is_conveyor(of_b))
        patch.surface_velocity =
            Quat(of_b.placed.pose.rotation) * b.surface_velocity - Quat(of_a.placed.pose.rotation) * a.surface_velocity;
}

// The solids that are near a collider, and are not dynamic.
class Supports final : public Surroundings {
public:
    Supports(const SimulationState& state, Contact& contact) : state_(state), contact_(contact) {}

    [[nodiscard]] bool has_surface(const DVec3& point, float within) override {
        bool found = false;
        state_.visit_contacts(contact_.collider[0], [&](Index index, int) {
            const Contact& contact = state_.contacts[index];
            if (found || !contact.solid || state_.bodies[contact.body[1]].dynamic()) return;
            find_contacts({Sphere{within}, {point}}, state_.colliders[contact.collider[1]].placed, {.origin = point},
                          manifolds_);
            found = !manifolds_.empty();
        });
        return found;
    }

    [[nodiscard]] bool report_piercing() override {
        contact_.pierced = true;
        return state_.precise_contacts || contact_.pierced_time >= stuck_time;
    }

private:
    const SimulationState& state_;
    Contact& contact_;
    std::vector<Manifold> manifolds_;
};

// Hiding a seam gives its contact the floor's normal, but leaves the point on the seam. That is off to one side of a
// round body, which it would steer. This moves each point to where the body is lowest along the normal.
void centre_on_round_body(Patch& patch, const ColliderState& collider, const DVec3& center) {
    const convex::RelativePose pose = convex::relative_pose(collider.placed.pose, center);
    convex::PlacedCapsule round{};
    if (const auto* sphere = std::get_if<Sphere>(&collider.placed.shape))
        round = {pose.position, pose.position, sphere->radius};
    else if (const auto* capsule = std::get_if<Capsule>(&collider.placed.shape))
        round = convex::form_of(*capsule, pose);
    else
        return;
    const auto centred = [&](const Vec3& arm) {
        const Vec3 inside = arm + patch.normal * round.radius;
        return convex::nearest_points({inside, inside}, {round.from, round.to}).on_b - patch.normal * round.radius;
    };
    for (Patch::Anchor& point : std::span(patch.point).first(patch.count)) {
        const Vec3 arm = centred(point.arm);
        point.separation += dot(arm - point.arm, patch.normal);
        point.arm = arm;
    }
    patch.friction_arm = centred(patch.friction_arm);
}

void refresh(SimulationState& state, Contact& contact, std::vector<Manifold>& manifolds, float seconds) {
    const Body& body_a = state.bodies[contact.body[0]];
    const Body& body_b = state.bodies[contact.body[1]];
    const ColliderState& a = state.colliders[contact.collider[0]];
    const ColliderState& b = state.colliders[contact.collider[1]];
    const float turning = length(body_a.spin) * body_a.turning_radius + length(body_b.spin) * body_b.turning_radius;
    contact.pierced = false;
    Supports supports(state, contact);
    const ContactSearch search{body_a.center,
                               (body_a.velocity - body_b.velocity) * seconds,
                               contact_margin + std::min(turning * seconds, most_spin_margin),
                               face_preference,
                               !body_b.dynamic(),
                               &supports,
                               std::min(a.inner_radius * pierce_ratio, contact_margin)};
    const float clearance = find_contacts(a.placed, b.placed, search, manifolds);
    simplify(manifolds);
    // Only a character has a standoff. It is kinematic and follows its ground, so a contact under its feet would push a
    // jointed bridge down without limit. riders.cpp applies its weight instead.
    if (b.definition.standoff > 0 && body_a.first_joint != none)
        std::erase_if(manifolds, [](const Manifold& manifold) { return manifold.normal.y < -underfoot; });

    Index first = none;
    contact.overloaded = false;
    for (const Manifold& manifold : manifolds) {
        Patch patch = patch_of(manifold, search.motion, body_a.center - body_b.center);
        set_material(patch, a, b);
        if (body_b.dynamic())
            contact.overloaded = contact.overloaded || is_overloaded(state, contact, patch);
        else if (state.precise_contacts)
            centre_on_round_body(patch, a, body_a.center);
        patch.closing_speed =
            dot(body_b.velocity_at(patch.friction_arm + patch.b_to_a) - body_a.velocity_at(patch.friction_arm),
                patch.normal);
        for (Patch::Anchor& point : std::span(patch.point).first(patch.count))
            point.separation -= std::clamp(point.separation, 0.0f, a.definition.standoff + b.definition.standoff);
        patch.next = first;
        first = state.patches.add(patch);
    }
    for (Index old = contact.first_patch; old != none; old = state.patches[old].next)
        transfer_impulses(state, state.patches[old], first);
    remove_patches(state, contact);
    contact.first_patch = first;

    const float inner = body_b.dynamic() ? std::min(a.inner_radius, b.inner_radius) : a.inner_radius;
    const float kept_for = std::min(reuse_distance, inner * reuse_ratio);
    const bool was_swept = length(search.motion) > search.margin;
    const float slack = first == none ? std::max(kept_for, clearance - reuse_distance) : was_swept ? 0 : kept_for;
    contact.expiry = body_a.odometer + body_b.odometer + slack;
}

// A floor may be made of many colliders, with seams between them like those between a mesh's triangles.
void hide_seams_under(SimulationState& state, Index collider, std::vector<Manifold>& manifolds) {
    const auto visit_supports = [&](auto&& visitor) {
        state.visit_contacts(collider, [&](Index index, int) {
            Contact& contact = state.contacts[index];
            if (contact.first_patch != none && !state.bodies[contact.body[1]].dynamic()) visitor(contact);
        });
    };
    manifolds.clear();
    visit_supports([&](const Contact& contact) {
        for (Index index = contact.first_patch; index != none; index = state.patches[index].next)
            manifolds.push_back(manifold_of(state.patches[index]));
    });
    hide_seams(manifolds);

    const Manifold* manifold = manifolds.data();
    visit_supports([&](Contact& contact) {
        for (Index* link = &contact.first_patch; *link != none; ++manifold) {
            Patch& patch = state.patches[*link];
            const bool turned = patch.normal != manifold->normal;
            patch.normal = manifold->normal;
            if (turned && state.precise_contacts)
                centre_on_round_body(patch, state.colliders[collider], state.bodies[contact.body[0]].center);
            if (manifold->count > 0)
                link = &patch.next;
            else
                state.patches.remove(std::exchange(*link, patch.next));
        }
    });
}

bool is_due(const SimulationState& state, const Contact& contact) {
    const Body& a = state.bodies[contact.body[0]];
    const Body& b = state.bodies[contact.body[1]];
    return contact.stale || a.odometer + b.odometer + (a.stride + b.stride) >= contact.expiry;
}

// In two stages, since the bodies say whether the colliders and patches will be needed.
void prefetch_for_refresh(const SimulationState& state, std::size_t place) {
    constexpr std::size_t lead = 3;
    const Contact* far = state.contact_ahead(place);
    if (far == nullptr) return;
    for (const Index body : far->body) prefetch(state.bodies[body], offsetof(Body, pose));
    const Contact& near = state.contacts[state.active[place + lead]];
    if (!is_due(state, near)) return;
    for (const Index collider : near.collider) prefetch(state.colliders[collider]);
    if (near.first_patch != none) prefetch(state.patches[near.first_patch]);
}

void update_solid(SimulationState& state, Contact& contact, Scratch& scratch, float seconds) {
    const Body& a = state.bodies[contact.body[0]];
    const Body& b = state.bodies[contact.body[1]];
    const bool had_patches = contact.first_patch != none;
    if (contact.pierced)
        contact.pierced_time = std::min<std::uint8_t>(contact.pierced_time + pierced_step, 2 * stuck_time);
    else if (contact.pierced_time > 0)
        --contact.pierced_time;
    const bool stuck = contact.pierced && contact.pierced_time >= stuck_time;
    // Damp the spin that the seam has given a stuck body. With no gyroscopic torque it would keep spinning.
    if (stuck && !state.precise_contacts) state.bodies[contact.body[0]].spin /= 2;
    if (stuck || is_due(state, contact)) {
        refresh(state, contact, scratch.manifolds, seconds);
        if (contact.first_patch != none && !b.dynamic() && state.colliders[contact.collider[0]].supports > 1)
            scratch.seams.push_back(contact.collider[0]);
    }
    if (!had_patches && contact.first_patch == none) return;
    if (!a.awake()) wake(state, contact.body[0]);
    if (!b.awake() && b.dynamic()) wake(state, contact.body[1]);
}
} // namespace

void find_patches(SimulationState& state, Scratch& scratch, float seconds) {
    scratch.seams.clear();
    // Waking a body adds its contacts to the end of the list.
    for (std::size_t i = 0; i < state.active.size();) {
        prefetch_for_refresh(state, i);
        Contact& contact = state.contacts[state.active[i]];
        if (!contact.stale && !state.bodies[contact.body[0]].awake() && !state.bodies[contact.body[1]].awake()) {
            delist(state.active, state.contacts, &Contact::active_slot, state.active[i]);
            continue;
        }
        if (contact.solid)
            update_solid(state, contact, scratch, seconds);
        else if (contact.stale)
            contact.expiry = 0;
        contact.stale = false;
        ++i;
    }
    std::ranges::sort(scratch.seams);
    scratch.seams.erase(std::ranges::unique(scratch.seams).begin(), scratch.seams.end());
    for (const Index collider : scratch.seams) hide_seams_under(state, collider, scratch.manifolds);
}

void remove_patches(SimulationState& state, Contact& contact) {
    for (Index index = std::exchange(contact.first_patch, none); index != none; index = state.patches[index].next)
        state.patches.remove(index);
}
} // namespace amble::bodies
