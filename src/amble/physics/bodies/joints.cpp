#include <algorithm>
#include <stdexcept>

#include "amble/physics/bodies/simulation.hpp"
#include "amble/physics/bodies/stages.hpp"

// Making, breaking and removing joints. joint_batch.cpp solves them.
namespace amble {
namespace bodies {
namespace {
// Seconds for which an island's strain must stay low before it goes back to fewer substeps.
constexpr float time_to_coarsen = 0.25f;
// Halving the substeps makes the strain four times as great. Below this, it then still has room to spare.
constexpr float calm_strain = 0.2f;
// One joint may be strained this many times as much as the mean of an island's may.
constexpr float lone_strain = 4;
// Errors add up along a chain, so strain is scaled by the island's number of joint ends, divided by this. The scale is
// clamped to the two factors below.
constexpr float ordinary_ends = 75;
constexpr float most_lenience = 0.6f;
constexpr float most_rigour = 1.6f;

Index layout_of(SimulationState& state, const JointRows& joint) {
    JointLayout layout{joint.pinned};
    for (const JointRow& row : joint.rows) layout.rows.push_back(row.kind);
    const auto found = std::ranges::find(state.joint_layouts, layout);
    const auto index = static_cast<Index>(found - state.joint_layouts.begin());
    if (found == state.joint_layouts.end()) state.joint_layouts.push_back(std::move(layout));
    return index;
}

// It keeps its impulses if its rows are of the same kinds, so a motor's speed can be set on every tick.
void define_joint(SimulationState& state, JointState& joint, const JointDefinition& definition) {
    JointRows made = rows_of(definition);
    const Index layout = layout_of(state, made);
    if (std::exchange(joint.layout, layout) == layout)
        for (std::size_t i = 0; i < made.rows.size(); ++i) made.rows[i].impulse = joint.rows[i].impulse;
    else
        joint.pin_impulse = Vec3(0);
    joint.pinned = made.pinned;
    joint.rows = std::move(made.rows);
    joint.collide = definition.collide;
    joint.break_force = definition.break_force;
    joint.break_torque = definition.break_torque;
}

void wake_ends(SimulationState& state, const std::array<Index, 2>& ends) {
    for (const Index body : ends)
        if (state.bodies[body].dynamic()) wake(state, body);
}

void detach(SimulationState& state, Index index) {
    JointState& joint = state.joints[index];
    if (joint.body[0] == none) return;
    for (const int side : {0, 1}) {
        Index* link = &state.bodies[joint.body[side]].first_joint;
        while (*link != index) link = &state.joints[*link].next[state.joints[*link].side_of(joint.body[side])];
        *link = joint.next[side];
    }
    const std::array<Index, 2> ends = std::exchange(joint.body, {none, none});
    joint.force = joint.torque = 0;
    --state.attached_joints;
    ++state.structure_revision;
    wake_ends(state, ends);
    if (!joint.collide) reclassify_contacts(state, ends[0], ends[1]);
}
} // namespace

bool joint_forbids_contact(const SimulationState& state, Index first, Index second) {
    // A joint between them is on both lists, so the search ends with the shorter one.
    const std::array bodies{first, second};
    std::array cursors{state.bodies[first].first_joint, state.bodies[second].first_joint};
    while (cursors[0] != none && cursors[1] != none) {
        for (const int i : {0, 1}) {
            const JointState& joint = state.joints[cursors[i]];
            const int side = joint.side_of(bodies[i]);
            if (!joint.collide && joint.body[1 - side] == bodies[1 - i]) return true;
            cursors[i] = joint.next[side];
        }
    }
    return false;
}

void wake_jointed(SimulationState& state, Index body) {
    state.visit_joints(body, [&](Index index, int) { wake_ends(state, state.joints[index].body); });
}

void detach_joints(SimulationState& state, Index body) {
    state.visit_joints(body, [&](Index index, int) { detach(state, index); });
}

// A joint's errors shrink with the square of the substep.
int adapt_refinement(SimulationState& state, std::span<const Index> island, float seconds) {
    int refinement = 0;
    float calm_time = 0;
    float sum = 0;
    float greatest = 0;
    float ends = 0;
    for (const Index body : island)
        state.visit_joints(body, [&](Index index, int) {
            const JointState& joint = state.joints[index];
            refinement = std::max(refinement, joint.refinement);
            calm_time = std::max(calm_time, joint.calm_time);
            sum += joint.strain;
            greatest = std::max(greatest, joint.strain);
            ++ends;
        });
    if (ends == 0) return 0;
    const float strain =
        std::max(sum / ends, greatest / lone_strain) * std::clamp(ends / ordinary_ends, most_lenience, most_rigour);
    calm_time = strain < calm_strain && refinement > 0 ? calm_time + seconds : 0;
    if (strain > 1) refinement = std::min(refinement + (strain > 4 ? 2 : 1), most_refinement);
    if (calm_time > time_to_coarsen) {
        --refinement;
        calm_time = 0;
    }
    for (const Index body : island)
        state.visit_joints(body, [&](Index index, int) {
            state.joints[index].refinement = refinement;
            state.joints[index].calm_time = calm_time;
        });
    return refinement;
}

void review_joints(SimulationState& state, std::span<const Index> solved) {
    for (const Index index : solved) {
        JointState& joint = state.joints[index];
        if (joint.driving) wake_ends(state, joint.body); // A motor may run slower than a body can rest.
        if (joint.force <= joint.break_force && joint.torque <= joint.break_torque) continue;
        joint.broken = true;
        detach(state, index);
    }
}
} // namespace bodies

JointId Simulation::add_joint(const JointEnd& measured, const JointEnd& base, const JointDefinition& definition) {
    const std::array ends{checked(measured.body), checked(base.body)};
    if (ends[0] == ends[1]) throw std::invalid_argument("a joint must be between two different bodies");
    validate(measured.frame);
    validate(base.frame);
    validate(definition);
    const bodies::Index index = state_.joints.add({.body = ends, .frame = {measured.frame, base.frame}});
    bodies::JointState& joint = state_.joints[index];
    bodies::define_joint(state_, joint, definition);
    for (const int side : {0, 1}) joint.next[side] = std::exchange(state_.bodies[ends[side]].first_joint, index);
    ++state_.attached_joints;
    bodies::wake_ends(state_, ends);
    if (!joint.collide) bodies::reclassify_contacts(state_, ends[0], ends[1]);
    return JointId{index};
}

void Simulation::remove_joint(JointId joint) {
    const bodies::Index index = checked(joint);
    bodies::detach(state_, index);
    state_.joints[index] = {.exists = false};
    state_.joints.remove(index);
}

void Simulation::redefine(JointId joint, const JointDefinition& definition) {
    bodies::JointState& entry = state_.joints[checked(joint)];
    validate(definition);
    const bool collided = entry.collide;
    bodies::define_joint(state_, entry, definition);
    if (entry.body[0] == bodies::none) return;
    bodies::wake_ends(state_, entry.body);
    if (collided != entry.collide) bodies::reclassify_contacts(state_, entry.body[0], entry.body[1]);
}

JointReport Simulation::report(JointId joint) const {
    const bodies::JointState& entry = state_.joints[checked(joint)];
    return {entry.body[0] != bodies::none, entry.broken, entry.force, entry.torque};
}

bodies::Index Simulation::checked(JointId joint) const {
    const auto index = static_cast<bodies::Index>(joint);
    if (index >= state_.joints.extent() || !state_.joints[index].exists) throw std::invalid_argument("no such joint");
    return index;
}
} // namespace amble
