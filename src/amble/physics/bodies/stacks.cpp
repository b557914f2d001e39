#include <algorithm>
#include <cmath>
#include <span>
#include <tuple>
#include <utility>

#include "amble/physics/bodies/stages.hpp"

// Contacts are springs, so a tall stack buckles under its own weight as a rubber column would. This finds the stacks
// that are near that, from their masses and shapes alone, and asks for the shorter substeps that stiffen them.
//
// A stack tips at a level when the weight above, times its height above that level, exceeds the level's stiffness
// against rocking. By Dunkerley's rule, those ratios add up down the stack. Their sum is called its instability here.
namespace amble::bodies {
namespace {
// A uniform column buckles at an instability of 1.3. One that is below this stands with no help.
constexpr float critical_instability = 1;
// Above this instability, a stack stands but sways.
constexpr float swaying_instability = 0.5f;
// A stack that gets help is stiffened until it is below this.
constexpr float safe_instability = 0.3f;
// A stack of fewer bodies is never refined.
constexpr int least_storeys = 5;
// The cosine of 10 degrees: the most that a face in a stack slopes.
constexpr float level_face = 0.985f;
// The sine of the same angle, for its sides.
constexpr float upright_face = 0.174f;
// Metres: the widest gap across which a face still bears.
constexpr float bearing_gap = 0.005f;
// Of the upper body's inner radius. A narrower support is an edge that the body is tipping over, and no stack.
constexpr float narrowest_support = 0.25f;

void note_patch(const SimulationState& state, const Contact& contact, Index index, const Vec3& up, Scratch& scratch) {
    const Patch& patch = state.patches[index];
    if (std::ranges::min(patch.points(), {}, &Patch::Anchor::separation).separation >= bearing_gap) return;
    const float rise = dot(patch.normal, up);
    if (std::abs(rise) > upright_face && std::abs(rise) < level_face) {
        for (const Index body : contact.body)
            if (state.bodies[body].awake()) scratch.stack_loads[state.bodies[body].awake_slot].heaped = true;
    }
    const int side = rise > 0 ? 0 : 1;
    const Body& upper = state.bodies[contact.body[side]];
    if (patch.count >= 3 && std::abs(rise) >= level_face && upper.dynamic() && upper.awake())
        scratch.bearings.push_back(
            {dot(upper.center, DVec3(up)), contact.body[side], contact.body[1 - side], index, side});
}

void find_bearings(const SimulationState& state, const Vec3& up, Scratch& scratch) {
    std::vector<Bearing>& bearings = scratch.bearings;
    bearings.clear();
    scratch.stack_loads.assign(state.awake.size(), {});
    for (const Index active : state.active) {
        const Contact& contact = state.contacts[active];
        for (Index index = contact.first_patch; index != none; index = state.patches[index].next)
            note_patch(state, contact, index, up, scratch);
    }
    std::erase_if(bearings,
                  [&](const Bearing& b) { return scratch.stack_loads[state.bodies[b.upper].awake_slot].heaped; });
    if (state.precise_contacts)
        std::ranges::stable_sort(bearings, {},
                                 [&](const Bearing& b) { return std::pair(-b.height, state.bodies[b.upper].serial); });
    else
        std::ranges::sort(bearings, {}, [](const Bearing& b) { return std::tuple(-b.height, b.upper, b.patch); });
}

// The least stiffness, about any level axis, with which a body's bearings resist its rocking; 0 if they are too narrow.
float rocking_stiffness(const SimulationState& state, std::span<const Bearing> bearings, const Vec3& up,
                        float seconds) {
    const Body& upper = state.bodies[bearings[0].upper];
    const Mat3 upper_inertia = world_inverse_inertia(upper);
    float total = 0;
    Vec3 first_moment{0};
    Mat3 second_moment{0};
    for (const Bearing& bearing : bearings) {
        const Body& lower = state.bodies[bearing.lower];
        const Mat3 lower_inertia = world_inverse_inertia(lower);
        const Patch& patch = state.patches[bearing.patch];
        for (const Patch::Anchor& point : patch.points()) {
            const std::array levers{cross(point.arm, up), cross(point.arm + patch.b_to_a, up)};
            const Vec3& lever = levers[bearing.upper_side];
            const Vec3& other = levers[1 - bearing.upper_side];
            const float stiffness =
                contact_stiffness(lower.dynamic(), seconds) / (upper.inverse_mass + dot(lever, upper_inertia * lever) +
                                                               lower.inverse_mass + dot(other, lower_inertia * other));
            total += stiffness;
            first_moment += lever * stiffness;
            second_moment += outerProduct(lever, lever * stiffness);
        }
    }
    // The levers are level, so this has two eigenvalues that are not zero. They follow from its trace and its norm.
    const Mat3 spread = second_moment * (1 / total) - outerProduct(first_moment / total, first_moment / total);
    const float trace = spread[0].x + spread[1].y + spread[2].z;
    const float norm = length_squared(spread[0]) + length_squared(spread[1]) + length_squared(spread[2]);
    const float least = (trace - std::sqrt(std::max(2 * norm - trace * trace, 0.0f))) / 2;
    const float narrowest = narrowest_support * upper.inner_radius;
    return least > narrowest * narrowest ? least * total : 0;
}

int refinement_for(float instability, float threshold) {
    int refinement = 0;
    if (instability < threshold) return refinement;
    // Halving the substep makes the springs four times as stiff.
    for (; instability > safe_instability && refinement < most_refinement; instability /= 4) ++refinement;
    return refinement;
}

Index root_of(std::vector<StackLoad>& loads, Index slot) {
    while (loads[slot].parent != none) {
        const Index parent = loads[slot].parent;
        if (loads[parent].parent != none) loads[slot].parent = loads[parent].parent;
        slot = parent;
    }
    return slot;
}

void join_stacks(std::vector<StackLoad>& loads, Index first, Index second) {
    const Index kept = root_of(loads, first);
    const Index merged = root_of(loads, second);
    if (kept == merged) return;
    loads[merged].parent = kept;
    loads[kept].base_weight += std::exchange(loads[merged].base_weight, 0);
    loads[kept].base_instability += std::exchange(loads[merged].base_instability, 0);
}

// Adds a body to what it carries, and passes the whole on to the bodies under it.
void pass_down(SimulationState& state, std::span<const Bearing> bearings, std::vector<StackLoad>& loads,
               float seconds) {
    const Vec3 up = -normalize(state.gravity);
    Body& body = state.bodies[bearings[0].upper];
    StackLoad load = loads[body.awake_slot];
    const float own_weight = length(state.gravity) * std::max(body.definition.gravity_scale, 0.0f) / body.inverse_mass;
    const float carried = load.weight > 0 ? load.weighted_instability / load.weight : 0;
    load.weight += own_weight;
    float instability = carried;
    // Skip the top few bodies: they add little instability, and skipping them saves most of the work in a heap.
    if (++load.storeys >= least_storeys - 2) {
        const Patch& patch = state.patches[bearings[0].patch];
        const float drop = -dot(patch.friction_arm + (bearings[0].upper_side == 0 ? Vec3(0) : patch.b_to_a), up);
        const float stiffness = rocking_stiffness(state, bearings, up, seconds);
        if (stiffness == 0) return;
        instability += (load.moment + load.weight * drop) / stiffness;
    }
    load.bonded = load.bonded || std::ranges::any_of(bearings, [&](const Bearing& other) {
                      return other.lower != bearings[0].lower && state.bodies[other.lower].dynamic();
                  });
    const bool tall = load.storeys >= least_storeys;
    if (tall && !load.bonded)
        body.refinement =
            refinement_for(instability, state.precise_contacts ? swaying_instability : critical_instability);

    const float share = 1 / static_cast<float>(bearings.size());
    for (const Bearing& bearing : bearings) {
        const Body& lower = state.bodies[bearing.lower];
        if (!lower.dynamic() || !lower.awake()) {
            if (!load.bonded) continue;
            StackLoad& root = loads[root_of(loads, body.awake_slot)];
            root.base_weight += load.weight * share;
            root.base_instability += tall ? instability * load.weight * share : 0;
            continue;
        }
        if (load.bonded) join_stacks(loads, body.awake_slot, lower.awake_slot);
        StackLoad& below = loads[lower.awake_slot];
        below.weight += load.weight * share;
        below.moment += (load.moment + load.weight * dot(Vec3(body.center - lower.center), up)) * share;
        below.weighted_instability += instability * load.weight * share;
        below.bonded = below.bonded || load.bonded;
        below.storeys = std::max(below.storeys, load.storeys);
    }
}
} // namespace

void review_stacks(SimulationState& state, Scratch& scratch, float seconds) {
    if (state.since_sleep_check != 0) return; // Stacks change slowly, so they are reviewed as seldom as sleep is.
    for (const Index body : state.awake) state.bodies[body].refinement = 0;
    if (state.awake.size() < least_storeys || length(state.gravity) == 0) return;
    find_bearings(state, -normalize(state.gravity), scratch);
    for (std::span<const Bearing> left = scratch.bearings; !left.empty();) {
        const auto of_another = [&](const Bearing& bearing) { return bearing.upper != left[0].upper; };
        const auto count = static_cast<std::size_t>(std::ranges::find_if(left, of_another) - left.begin());
        pass_down(state, left.first(count), scratch.stack_loads, seconds);
        left = left.subspan(count);
    }
    // The columns of a bonded stack brace each other, so it is judged by their mean.
    for (std::size_t slot = 0; slot < state.awake.size(); ++slot) {
        const StackLoad& root = scratch.stack_loads[slot];
        if (root.base_weight == 0) continue;
        int& refinement = state.bodies[state.awake[slot]].refinement;
        refinement =
            std::max(refinement, refinement_for(root.base_instability / root.base_weight, critical_instability));
    }
}

bool bears(const SimulationState& state, const Patch& patch, int side) {
    const float fall = dot(patch.normal, state.gravity);
    return patch.count >= 3 && (side == 0 ? fall : -fall) > level_face * length(state.gravity);
}

bool is_overloaded(const SimulationState& state, const Contact& contact, const Patch& patch) {
    // Ratios of masses. Above the first, a face sinks by over 1.5 cm. Above the second, what lands on it bounces.
    constexpr float sinking_ratio = 50;
    constexpr float bouncing_ratio = 8;
    const float a = state.bodies[contact.body[0]].inverse_mass;
    const float b = state.bodies[contact.body[1]].inverse_mass;
    return std::max(a, b) > std::min(a, b) * (state.precise_contacts ? bouncing_ratio : sinking_ratio) &&
           bears(state, patch, a > b ? 0 : 1);
}
} // namespace amble::bodies
