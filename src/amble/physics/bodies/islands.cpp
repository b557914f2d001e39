#include <algorithm>

#include "amble/physics/bodies/stages.hpp"

// An island is a set of dynamic bodies linked by patches and joints. It is found by a flood fill when it is needed, and
// never stored.
namespace amble::bodies {
namespace {
// Seconds at rest before a body may sleep.
constexpr float time_to_sleep = 0.5f;

// Appends the island of `seed` to `members`, and returns whether all of it can sleep.
bool flood(const SimulationState& state, Index seed, std::vector<Index>& members, std::vector<std::uint8_t>& seen) {
    bool sleepy = true;
    seen[seed] = 1;
    members.push_back(seed);
    for (std::size_t i = members.size() - 1; i < members.size(); ++i) {
        sleepy = sleepy && state.bodies[members[i]].rest_time >= time_to_sleep;
        state.visit_linked(members[i], [&](Index other) {
            if (!state.bodies[other].awake() || seen[other] != 0) return;
            if (!state.bodies[other].dynamic()) {
                sleepy = false; // It rides on something that moves.
                return;
            }
            seen[other] = 1;
            members.push_back(other);
        });
    }
    return sleepy;
}

void put_to_sleep(SimulationState& state, Index index) {
    Body& body = state.bodies[index];
    body.velocity = body.spin = Vec3(0);
    body.stride = 0;
    delist(state.awake, state.bodies, &Body::awake_slot, index);
}

void sleep_islands(SimulationState& state, Scratch& scratch) {
    if (scratch.marks.size() < state.bodies.extent()) scratch.marks.resize(state.bodies.extent());
    std::vector<Index>& members = scratch.indices;
    members.clear();
    // Backwards, since a body that leaves the list is replaced by the last.
    for (std::size_t slot = state.awake.size(); slot-- > 0;) {
        if (slot >= state.awake.size()) continue;
        const Index seed = state.awake[slot];
        if (state.bodies[seed].rest_time < time_to_sleep || scratch.marks[seed] != 0) continue;
        const std::size_t first = members.size();
        if (!flood(state, seed, members, scratch.marks)) continue;
        for (const Index member : std::span(members).subspan(first)) put_to_sleep(state, member);
    }
    for (const Index member : members) scratch.marks[member] = 0;
}
} // namespace

void wake(SimulationState& state, Index body) {
    state.bodies[body].rest_time = 0;
    if (state.bodies[body].fixed() || state.bodies[body].awake()) return;
    enlist(state.awake, state.bodies, &Body::awake_slot, body);
    for (std::size_t slot = state.awake.size() - 1; slot < state.awake.size(); ++slot) {
        state.bodies[state.awake[slot]].rest_time = 0;
        state.visit_body_contacts(state.awake[slot], [&](Index index, int side) {
            enlist(state.active, state.contacts, &Contact::active_slot, index);
            const Index other = state.contacts[index].body[1 - side];
            if (state.contacts[index].first_patch != none && state.bodies[other].dynamic())
                enlist(state.awake, state.bodies, &Body::awake_slot, other);
        });
        state.visit_joints(state.awake[slot], [&](Index index, int side) {
            const Index other = state.joints[index].body[1 - side];
            if (state.bodies[other].dynamic()) enlist(state.awake, state.bodies, &Body::awake_slot, other);
        });
    }
}

void rest(SimulationState& state, Scratch& scratch, float seconds) {
    for (std::size_t slot = state.awake.size(); slot-- > 0;) {
        const Index index = state.awake[slot];
        const Body& body = state.bodies[index];
        state.visit_colliders(index, [&](Index collider) {
            state.colliders[collider].swept_from = state.colliders[collider].placed.pose.position;
        });
        if (!body.dynamic() && body.velocity == Vec3(0) && body.spin == Vec3(0)) put_to_sleep(state, index);
    }
    if (state.advance_sleep_clock(seconds)) sleep_islands(state, scratch);
}
} // namespace amble::bodies
