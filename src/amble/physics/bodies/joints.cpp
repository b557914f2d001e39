#include <algorithm>
#include <stdexcept>

#include "amble/physics/bodies/simulation.hpp"
#include "amble/physics/bodies/stages.hpp"

// Making, breaking and removing joints. kernels/joint_batch.cpp solves them.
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
// Metres that a span, such as a bridge, may stretch under its weight. It sags by several times that.
constexpr float tolerated_span_stretch = 0.005f;
// The share of its length by which anything else that hangs may stretch under its weight.
constexpr float tolerated_hanging_stretch = 0.003f;
// The tension in a span, over its weight, if its ends slope at 15 degrees.
constexpr float span_tension = 2;

// What the joints of an island add up to. Each is counted at each of its ends that is in the island.
struct JointTotals {
    int refinement = 0;
    float calm_time = 0;
    float strain = 0;
    float greatest_strain = 0;
    float ends = 0;
    float anchors = 0;      ///< The hard joints to bodies that are not dynamic.
    float inverse_mass = 0; ///< Of the bodies at the hard joints between dynamic ones.
    float length = 0;       ///< Between the centres of those bodies.
    float mass = 0;         ///< Of the jointed bodies, with their riders.
};

// Whether the joint limits some distance with no spring.
bool is_hard(const JointState& joint) {
    return joint.pinned || std::ranges::any_of(joint.rows, [](const JointRow& row) {
               return !row.kind.angular() &&
                      (row.kind.action == RowAction::lock || row.kind.action == RowAction::hard_limit);
           });
}

JointTotals totals_of(const SimulationState& state, std::span<const Index> island) {
    JointTotals totals;
    for (const Index index : island) {
        const Body& body = state.bodies[index];
        if (body.first_joint != none) totals.mass += 1 / body.inverse_mass;
        state.visit_joints(index, [&](Index joint_index, int side) {
            const JointState& joint = state.joints[joint_index];
            totals.refinement = std::max(totals.refinement, joint.refinement);
            totals.calm_time = std::max(totals.calm_time, joint.calm_time);
            totals.strain += joint.strain;
            totals.greatest_strain = std::max(totals.greatest_strain, joint.strain);
            ++totals.ends;
            if (!is_hard(joint)) return;
            const Body& other = state.bodies[joint.body[1 - side]];
            if (!other.dynamic()) {
                ++totals.anchors;
                return;
            }
            totals.inverse_mass += body.inverse_mass;
            totals.length += length(Vec3(other.center - body.center)) / 2;
        });
    }
    return totals;
}

// Whether the island hangs between two or more supports, as a bridge or a net does.
bool is_span(const JointTotals& totals) {
    return totals.anchors >= 2 && totals.inverse_mass > 0;
}

float rigour_of(const JointTotals& totals) {
    return std::clamp(totals.ends / ordinary_ends, most_lenience, most_rigour);
}

// The island's errors, over those that are tolerated.
float strain_of(const JointTotals& totals) {
    const float strain =
        std::max(totals.strain / totals.ends, totals.greatest_strain / lone_strain) * rigour_of(totals);
    // A span sags by the whole stretch of each strand. A strand has two anchors, and a joint has two ends.
    return is_span(totals) ? std::max(strain, totals.strain / totals.anchors) : strain;
}

// What an island needs to bear its weight. Strain cannot tell that, since it is low whenever the load is in the air.
int least_refinement(const JointTotals& totals, float gravity, float seconds) {
    if (totals.anchors == 0) return 0;
    float stretch = totals.mass * gravity * totals.inverse_mass / joint_stiffness(seconds);
    float tolerated = totals.length * tolerated_hanging_stretch / rigour_of(totals);
    if (is_span(totals)) {
        const float strands = totals.anchors / 2;
        stretch *= span_tension / (strands * strands);
        tolerated = tolerated_span_stretch;
    }
    int refinement = 0;
    for (; stretch > tolerated && refinement < most_refinement; stretch /= 4) ++refinement;
    return refinement;
}

// What a linear row measures, given the offset of frame a in the space of frame b.
float linear_measure(const RowKind& kind, Vec3 gap) {
    if (kind.measure == JointMeasure::offset) return gap[kind.axis];
    if (kind.measure == JointMeasure::line_distance) gap[kind.axis] = 0;
    return length(gap);
}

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
    const JointTotals totals = totals_of(state, island);
    if (totals.ends == 0) return 0;
    const float strain = strain_of(totals);
    int refinement = totals.refinement;
    float calm_time = strain < calm_strain && refinement > 0 ? totals.calm_time + seconds : 0;
    if (strain > 1) refinement = std::min(refinement + (strain > 4 ? 2 : 1), most_refinement);
    if (calm_time > time_to_coarsen) {
        --refinement;
        calm_time = 0;
    }
    refinement = std::max(refinement, least_refinement(totals, length(state.gravity), seconds));
    for (const Index body : island)
        state.visit_joints(body, [&](Index index, int) {
            state.joints[index].refinement = refinement;
            state.joints[index].calm_time = calm_time;
            state.joints[index].changed = false;
        });
    return refinement;
}

float expected_pull(const SimulationState& state, const JointState& joint, float substep) {
    const auto is_spring = [](const JointRow& row) { return row.stiffness > 0 && !row.kind.angular(); };
    if (std::ranges::none_of(joint.rows, is_spring)) return 0;
    const Body& a = state.bodies[joint.body[0]];
    const Body& b = state.bodies[joint.body[1]];
    const Vec3 gap = inverse(b.pose * joint.frame[1]) * (a.pose * joint.frame[0].position);
    const float inverse_mass = a.inverse_mass + b.inverse_mass;
    float pull = 0;
    for (const JointRow& row : joint.rows) {
        if (!is_spring(row)) continue;
        const float value = linear_measure(row.kind, gap);
        const bool is_limit = row.kind.action == RowAction::soft_limit;
        const float stretch = std::abs(value - (is_limit ? std::clamp(value, row.low, row.high) : row.target));
        const float stiffness = row.stiffness / (row.kind.action == RowAction::acceleration_drive ? inverse_mass : 1);
        // By the implicit Euler rule, as the solver has it.
        pull += std::min(stretch / (1 / stiffness + inverse_mass * substep * substep), row.max_force);
    }
    return std::max(pull, joint.force);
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
