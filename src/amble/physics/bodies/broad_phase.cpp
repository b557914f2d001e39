#include "amble/physics/bodies/stages.hpp"

namespace amble::bodies {
namespace {
// The margin of loose bounds, in metres. A larger one means fewer tree updates, but more candidate pairs.
constexpr double play = 0.04;
// Metres, summed over the axes, by which loose bounds may be larger than needed. New ones are 6 margins larger.
constexpr double most_spare = 16 * play;
// Loose bounds reach this many moves ahead.
constexpr float moves_ahead = 4;

// A body that slides about with nothing to meet is given these loose bounds, which never need refitting.
constexpr float everywhere = 2 * world_extent;

bool is_alone(const SimulationState& state) {
    return state.movable.size() == 1 && state.watched == 0;
}

bool is_everywhere(const SimulationState& state, Index collider) {
    return state.movable_tree.bounds(state.colliders[collider].leaf).max.x == everywhere;
}

DBounds stretched(const DBounds& bounds, const DVec3& offset) {
    return {bounds.min + glm::min(offset, 0.0), bounds.max + glm::max(offset, 0.0)};
}

// Whether loose bounds hold the collider from where it was to `ahead` of where it is, with not too much to spare.
// Bounds that were made for a fast move are thus made again once it has slowed.
// `needed` is that of make_loose_bounds(), in a form with no branches, since this runs twice a step for each collider.
bool still_fits(const Bounds& loose, const ColliderState& collider, const Vec3& ahead) {
    using Range = double __attribute__((vector_size(16))); // The low and the high end, on one axis.
    constexpr Range outwards{-1, 1};
    const bool looks_ahead = ahead != Vec3(0);
    Range outside{-1, -1};
    double spare = 0;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; ++axis) {
        const auto greater = [](Range a, Range b) { return a > b ? a : b; };
        // The low end is negated, so that both ends grow upwards.
        const double behind = collider.swept_from[axis] - collider.placed.pose.position[axis];
        const Range needed = Range{collider.bounds.min[axis], collider.bounds.max[axis]} * outwards +
                             greater(behind * outwards, Range{}) + greater(double{ahead[axis]} * outwards, Range{}) +
                             double{contact_margin / 2};
        const Range old = Range{loose.min[axis], loose.max[axis]} * outwards;
        outside = greater(needed - old, outside);
        spare += old[0] + old[1] - (needed[0] + needed[1]) -
                 std::abs(looks_ahead ? ahead[axis] : behind) * (2.0 * moves_ahead);
    }
    return outside[0] <= 0 && outside[1] <= 0 && spare < most_spare;
}

[[gnu::noinline]] void make_loose_bounds(SimulationState& state, Index index, const Vec3& ahead) {
    ColliderState& collider = state.colliders[index];
    const DVec3 behind = collider.swept_from - collider.placed.pose.position;
    const DBounds needed = stretched(stretched(collider.bounds, behind), ahead).grown(contact_margin / 2);
    const DVec3 heading = ahead == Vec3(0) ? -behind : DVec3(ahead);
    BoundsTree& tree = state.tree_of(collider);
    const Body& body = state.bodies[collider.body];
    const Bounds loose = rounded_out(stretched(needed, heading * double{moves_ahead}).grown(body.fixed() ? 0 : play));
    if (collider.leaf != none && body.first_joint != none) {
        collider.leaf = tree.update(collider.leaf, loose); // It moves along with its neighbours.
    } else {
        if (collider.leaf != none) tree.remove(collider.leaf);
        collider.leaf = tree.insert(loose, index);
    }
    queue(state, index);
}

bool push_each_other(const SimulationState& state, const ColliderState& a, const ColliderState& b) {
    const bool riding = state.bodies[a.body].ground == b.body || state.bodies[b.body].ground == a.body;
    return !a.definition.trigger && !b.definition.trigger && !riding &&
           (state.bodies[a.body].dynamic() || state.bodies[b.body].dynamic()) &&
           !joint_forbids_contact(state, a.body, b.body);
}

bool need_contact(const SimulationState& state, const ColliderState& a, const ColliderState& b) {
    return a.body != b.body && layers_meet(a.definition, b.definition) &&
           (push_each_other(state, a, b) || reports(state, a, b));
}

bool is_support(const SimulationState& state, const Contact& contact) {
    return contact.solid && !state.bodies[contact.body[1]].dynamic();
}

// With precise contacts a dynamic collider's list is kept in order, since the trees find pairs in an order of their
// own.
void link_contact(SimulationState& state, Index index, int side) {
    Contact& contact = state.contacts[index];
    const Index collider = contact.collider[side];
    const bool ordered = state.precise_contacts && state.bodies[contact.body[side]].dynamic();
    Index* link = &state.colliders[collider].first_contact;
    while (ordered && *link != none && state.contacts[*link].order < contact.order) {
        contact.previous[side] = *link;
        link = &state.contacts[*link].next[state.contacts[*link].side_of(collider)];
    }
    const Index next = contact.next[side] = std::exchange(*link, index);
    if (next != none) state.contacts[next].previous[state.contacts[next].side_of(collider)] = index;
}

void add_contact(SimulationState& state, Index first, Index second) {
    const auto rank = [&](Index index) {
        const ColliderState& collider = state.colliders[index];
        return std::pair(state.bodies[collider.body].motion, state.precise_contacts ? collider.serial : index);
    };
    if (rank(first) < rank(second)) std::swap(first, second);
    const ColliderState& a = state.colliders[first];
    const ColliderState& b = state.colliders[second];
    const Index index = state.contacts.add({.body = {a.body, b.body},
                                            .collider = {first, second},
                                            .order = std::uint64_t{a.serial} << 32 | b.serial,
                                            .solid = push_each_other(state, a, b),
                                            .reports = reports(state, a, b)});
    const Contact& contact = state.contacts[index];
    for (const int side : {0, 1}) link_contact(state, index, side);
    if (is_support(state, contact)) ++state.colliders[first].supports;
    enlist(state.active, state.contacts, &Contact::active_slot, index);
}

void find_pairs_of(SimulationState& state, Index index, std::vector<std::uint8_t>& paired) {
    const ColliderState& collider = state.colliders[index];
    const Bounds loose = state.tree_of(collider).bounds(collider.leaf);
    state.visit_contacts(index, [&](Index contact, int side) {
        const Index partner = state.contacts[contact].collider[1 - side];
        const ColliderState& other = state.colliders[partner];
        if (loose.overlaps(state.tree_of(other).bounds(other.leaf)) && need_contact(state, collider, other))
            paired[partner] = 1;
        else
            remove_contact(state, contact);
    });

    const auto pair_with = [&](Index other) {
        if (paired[other] == 0 && need_contact(state, collider, state.colliders[other]))
            add_contact(state, index, other);
    };
    const Body& body = state.bodies[collider.body];
    state.movable_tree.visit(loose, pair_with);
    if (body.dynamic() || (!body.fixed() && state.watched > 0)) state.fixed_tree.visit(loose, pair_with);
    state.visit_contacts(index,
                         [&](Index contact, int side) { paired[state.contacts[contact].collider[1 - side]] = 0; });
}
} // namespace

[[gnu::flatten]] void follow_body(SimulationState& state, Index index) {
    ColliderState& collider = state.colliders[index];
    const Body& body = state.bodies[collider.body];
    collider.placed.pose = collider.local == Pose{} ? body.pose : body.pose * collider.local;
    collider.bounds = bounds_of(collider.placed);
    collider.revision = ++state.revision;
    if (body.fixed()) state.fixed_revision = state.revision;
}

[[gnu::flatten]] void refit(SimulationState& state, Index index, const Vec3& ahead) {
    const ColliderState& collider = state.colliders[index];
    if (collider.leaf == none || !still_fits(state.tree_of(collider).bounds(collider.leaf), collider, ahead))
        make_loose_bounds(state, index, ahead);
}

void slide(SimulationState& state, Index index, const DVec3& offset) {
    ColliderState& collider = state.colliders[index];
    collider.placed.pose.position += offset;
    collider.bounds = {collider.bounds.min + offset, collider.bounds.max + offset};
    collider.revision = ++state.revision;
    if (!is_alone(state)) return refit(state, index, offset);
    if (is_everywhere(state, index)) return;
    state.movable_tree.remove(collider.leaf);
    collider.leaf = state.movable_tree.insert({Vec3(-everywhere), Vec3(everywhere)}, index);
}

void queue(SimulationState& state, Index collider) {
    if (!std::exchange(state.colliders[collider].queued, true)) state.refitted.push_back(collider);
}

void find_pairs(SimulationState& state, Scratch& scratch) {
    if (state.refitted.empty()) return;
    if (!state.movable.empty() && !is_alone(state))
        state.visit_colliders(state.movable[0], [&](Index collider) {
            if (is_everywhere(state, collider)) refit(state, collider, Vec3(0));
        });
    if (scratch.marks.size() < state.colliders.extent()) scratch.marks.resize(state.colliders.extent());
    for (const Index index : state.refitted)
        if (std::exchange(state.colliders[index].queued, false)) find_pairs_of(state, index, scratch.marks);
    state.refitted.clear();
}

void reclassify_contacts(SimulationState& state, Index body, Index other) {
    state.visit_body_contacts(body, [&](Index index, int side) {
        Contact& contact = state.contacts[index];
        if (contact.body[1 - side] != other) return;
        ColliderState& first = state.colliders[contact.collider[0]];
        first.supports -= is_support(state, contact) ? 1 : 0;
        contact.solid = push_each_other(state, first, state.colliders[contact.collider[1]]);
        first.supports += is_support(state, contact) ? 1 : 0;
        remove_patches(state, contact);
    });
    make_stale(state, body);
    state.visit_colliders(body, [&](Index collider) { queue(state, collider); });
}

void remove_contact(SimulationState& state, Index index) {
    Contact& contact = state.contacts[index];
    report_leaving(state, contact);
    if (contact.first_patch != none) {
        remove_patches(state, contact);
        for (const Index body : contact.body)
            if (state.bodies[body].dynamic() && !state.bodies[body].awake()) wake(state, body);
    }
    for (const int side : {0, 1}) {
        const Index collider = contact.collider[side];
        const Index next = contact.next[side];
        const Index previous = contact.previous[side];
        if (next != none) state.contacts[next].previous[state.contacts[next].side_of(collider)] = previous;
        if (previous != none)
            state.contacts[previous].next[state.contacts[previous].side_of(collider)] = next;
        else
            state.colliders[collider].first_contact = next;
    }
    if (is_support(state, contact)) --state.colliders[contact.collider[0]].supports;
    delist(state.active, state.contacts, &Contact::active_slot, index);
    state.contacts.remove(index);
}

void make_stale(SimulationState& state, Index body) {
    state.visit_body_contacts(body, [&](Index contact, int) {
        state.contacts[contact].stale = true;
        enlist(state.active, state.contacts, &Contact::active_slot, contact);
    });
}
} // namespace amble::bodies
