#pragma once
#include <array>
#include <cstddef>
#include <utility>
#include <vector>

#include "amble/geometry/kernel.hpp"
#include "amble/geometry/shapes/manifold.hpp"
#include "amble/physics/bodies/bounds_tree.hpp"
#include "amble/physics/bodies/joint_rows.hpp"
#include "amble/physics/bodies/reports.hpp"

// All that a Simulation remembers from step to step. It is values and indices only, so a copy behaves identically.
namespace amble::bodies {
/// Metres: colliders this near each other have contact points, which stop them only once the gap has closed.
constexpr float contact_margin = 0.02f;
/// An island that needs it is solved with its substeps halved, up to this many times.
constexpr int most_refinement = 4;

/// Seconds between searches for islands that can sleep.
constexpr float sleep_check_period = 0.125f;

/// The members that every step uses come first, so that they share cache lines.
struct Body {
    /// Metres that any point of it has travelled, at most, since it was made. A contact is found afresh only when its
    /// bodies' odometers say that it may have changed.
    double odometer = 0;
    float stride = 0;                ///< How far the odometer is expected to go in this step.
    Index awake_slot = none;         ///< Its place in SimulationState::awake.
    Motion motion = Motion::dynamic; ///< A copy of the definition's.
    bool exists = true;
    bool steered = false; ///< Whether its velocity came from a target, and so lasts only one step.
    Index serial = 0;     ///< Its place in the order of making. An index may be one that another has given up.
    Index first_collider = none;
    Index first_joint = none;
    Index ground = none; ///< For a rider: the dynamic body that bears its weight. See riders.cpp.
    float inverse_mass = 0;
    float turning_radius = 0; ///< A turn of one radian moves its surface by no more than this.
    Vec3 velocity{0};         ///< Of the centre.
    Vec3 spin{0};             ///< Radians a second.
    DVec3 center{0};          ///< Of mass; the pose's position unless it is dynamic.
    Pose pose;
    Pose last_pose; ///< Before the last step, if that moved it; otherwise the same.

    Vec3 local_center{0};
    Mat3 inverse_inertia{0};  ///< In its own space.
    Vec3 free_axes{1};        ///< 0 for each world axis that it cannot turn about.
    float inner_radius = 0;   ///< The least of its solid colliders'.
    float rolling_radius = 0; ///< Of its largest sphere or capsule.

    Vec3 force{0};
    Vec3 torque{0};
    float rest_time = 0; ///< Seconds for which it has been slow enough to sleep.
    int held_steps = 0;  ///< For how many steps in a row the sweep of its core has let it go nowhere.
    int refinement = 0;  ///< How many halvings of the substep the stack that it is in needs. See stacks.cpp.
    BodyDefinition definition;

    Index movable_slot = none;  ///< Its place in SimulationState::movable.
    std::optional<Pose> target; ///< Where a kinematic body will be after the next step.
    float rider_mass = 0;
    Vec3 rider_point{0};        ///< Where a rider's weight acts, in the ground's space.
    bool rides_jointed = false; ///< For a rider: whether its ground had a joint when it was last weighed.
    float load = 0;             ///< The mass of its riders, which `inverse_mass` includes.

    /// Of the point at `arm` from the centre.
    [[nodiscard]] Vec3 velocity_at(const Vec3& arm) const { return velocity + cross(spin, arm); }
    [[nodiscard]] bool awake() const { return awake_slot != none; }
    [[nodiscard]] bool dynamic() const { return motion == Motion::dynamic; }
    [[nodiscard]] bool fixed() const { return motion == Motion::fixed; }
};

/// How much of a Body every step reads.
constexpr std::size_t stepped_bytes = offsetof(Body, definition) + offsetof(BodyDefinition, center_of_mass);

struct ColliderState {
    PlacedShape placed; ///< In the world.
    DBounds bounds;
    DVec3 swept_from{0}; ///< Its position before this step's move.
    Pose local;          ///< In its body's space.
    ColliderDefinition definition;
    Index body = none; ///< None once it is removed.
    Index next = none; ///< Of the same body.
    Index leaf = none; ///< In its tree, where its bounds are loose so that it can move a little for free.
    Index first_contact = none;
    Index serial = 0; ///< As for a Body.
    int supports = 0; ///< How many of its solid contacts are with bodies that are not dynamic.
    Vec3 core{0};     ///< Its centre of mass, in its body's space.
    float inner_radius = 0;
    Reporting reporting = Reporting::never;
    bool watched = false;       ///< Whether it counts in SimulationState::watched.
    bool queued = false;        ///< Whether it is in SimulationState::refitted.
    std::uint64_t revision = 0; ///< SimulationState::revision when it last moved or changed.
};

[[nodiscard]] inline bool layers_meet(const ColliderDefinition& a, const ColliderDefinition& b) {
    return (a.layers & b.collides_with) != 0 && (b.layers & a.collides_with) != 0;
}

/// A manifold as the solver keeps it. Arms run from the centre of body a, along the world's axes.
struct Patch {
    struct Anchor {
        Vec3 arm{0};
        float separation = 0; ///< The solver keeps it up to date.
        float impulse = 0;    ///< In the last substep: the next step starts from it.
    };

    Vec3 normal{0, 1, 0}; ///< From b towards a.
    Vec3 b_to_a{0};       ///< Added to an arm, it gives the arm from the centre of b.
    Vec3 friction_arm{0}; ///< The arm at which friction acts.
    Vec3 friction_impulse{0};
    Vec3 surface_velocity{0}; ///< Of b's surface relative to a's, where either is a conveyor.
    float twist_impulse = 0;
    float total_impulse = 0; ///< Along the normal, over the whole of the last step.
    float closing_speed = 0; ///< When it was found.
    float friction = 0;
    float restitution = 0;
    int count = 0;
    Index next = none; ///< Of the same contact.
    std::array<Anchor, Manifold::most_points> point;
    // For hiding seams.
    Vec3 ahead{0}; ///< How far a had yet to move when this was found.
    Vec3 nearest{0};
    bool on_face = false;

    [[nodiscard]] std::span<const Anchor> points() const { return {point.data(), static_cast<std::size_t>(count)}; }
};

/// Two colliders whose loose bounds overlap. If either body is dynamic, the first is.
struct Contact {
    std::array<Index, 2> body;
    std::array<Index, 2> collider;
    std::uint64_t order = 0; ///< The serials of the colliders, side by side.
    double expiry = 0;       ///< The cached patches are valid until the two odometers sum to this.
    Index first_patch = none;
    Index active_slot = none;      ///< Its place in SimulationState::active.
    bool solid = false;            ///< Whether the colliders push each other, rather than only being watched.
    bool overloaded = false;       ///< Whether a heavy body rests here on a light one.
    bool pierced = false;          ///< Whether the body was through a seam when the patches were found.
    std::uint8_t pierced_time = 0; ///< Goes up in each step in which it is, and slowly down in the others.
    bool reports = false;
    bool touching = false; ///< According to the events sent so far.
    bool stale = true;     ///< Whether something other than motion has changed it.
    /// Each collider has a list of its contacts, which runs through these.
    std::array<Index, 2> next{none, none};
    std::array<Index, 2> previous{none, none};

    [[nodiscard]] int side_of(Index of_collider) const { return collider[0] == of_collider ? 0 : 1; }
};

/// A joint between body a, which is measured, and body b, the base.
struct JointState {
    std::array<Index, 2> body{none, none}; ///< None once it is detached.
    std::array<Index, 2> next{none, none}; ///< Each body has a list of its joints, which runs through these.
    Index layout = none;                   ///< In SimulationState::joint_layouts.
    int refinement = 0;                    ///< How many halvings of the substep its island's joints need.
    float strain = 0;                      ///< Its error after the last step, over the error that is tolerated.
    float calm_time = 0;                   ///< Seconds for which its island's strain has been low.
    float force = 0;                       ///< The mean over the last step.
    float torque = 0;
    float break_force = unlimited;
    float break_torque = unlimited;
    Vec3 pin_impulse{0};
    bool pinned = false;
    bool collide = false;
    bool driving = false; ///< Whether a motor was moving it in the last step.
    bool changed = true;  ///< Whether it or its load has changed since its refinement was chosen.
    bool broken = false;
    bool exists = true;
    std::vector<JointRow> rows;
    std::array<Pose, 2> frame; ///< In each body's space.

    [[nodiscard]] int side_of(Index of_body) const { return body[0] == of_body ? 0 : 1; }
};

/// What joints must have in common to be solved side by side.
struct JointLayout {
    bool pinned = false;
    std::vector<RowKind> rows;

    bool operator==(const JointLayout&) const = default;
};

struct SimulationState {
    /// Fewer contacts than this stay in the cache.
    static constexpr std::size_t least_to_prefetch = 1500;

    Pool<Body> bodies;
    Pool<ColliderState> colliders;
    Pool<Contact> contacts;
    Pool<Patch> patches;
    Pool<JointState> joints;
    std::vector<JointLayout> joint_layouts;
    BoundsTree fixed_tree;
    BoundsTree movable_tree;

    std::vector<Index> movable;  ///< The bodies that are not fixed.
    std::vector<Index> awake;    ///< The bodies that the step moves.
    std::vector<Index> active;   ///< The contacts that it looks at: those of awake bodies, and stale ones.
    std::vector<Index> refitted; ///< The colliders whose contacts may have come or gone.
    std::vector<BodyId> moved;   ///< The bodies that the last step moved.
    std::vector<Index> riders;   ///< The bodies that have a `ground`.
    std::vector<TouchEvent> events;

    Vec3 gravity{0, -9.81f, 0};
    /// How many colliders always report, or are fixed and not meshes.
    /// With none, only dynamic bodies can meet fixed ones.
    int watched = 0;
    std::uint64_t revision = 0;       ///< Counts every move of, and change to, a collider.
    std::uint64_t fixed_revision = 0; ///< The last of those that was to a fixed one.
    float since_sleep_check = 0;      ///< Seconds.
    bool precise_contacts = false;    ///< See Simulation::set_precise_contacts().
    Kernel kernel = Kernel::fastest;
    int attached_joints = 0;
    Index serials = 0;
    std::uint64_t structure_revision = 0; ///< Counts the bodies added and removed, and the joints detached.

    /// Returns whether a check is due. With precise contacts the clock never stops, so it depends on no body.
    bool advance_sleep_clock(float seconds) {
        if (awake.empty() && !precise_contacts) return false;
        since_sleep_check += seconds;
        if (since_sleep_check < sleep_check_period) return false;
        since_sleep_check = 0;
        return true;
    }

    [[nodiscard]] BoundsTree& tree_of(const ColliderState& collider) {
        return bodies[collider.body].fixed() ? fixed_tree : movable_tree;
    }

    /// For a loop over `active` that is at `place`: prefetches a contact well ahead. Returns one that is a little
    /// ahead, and so has been fetched, for the caller to prefetch what that refers to; null near the end.
    [[nodiscard]] const Contact* contact_ahead(std::size_t place) const {
        constexpr std::size_t lead = 6;
        if (active.size() < least_to_prefetch || place + 2 * lead >= active.size()) return nullptr;
        prefetch(contacts[active[place + 2 * lead]]);
        return &contacts[active[place + lead]];
    }

    /// For a loop over `awake` that is at `body`: prefetches the first `bytes` of one that is well ahead.
    [[gnu::always_inline]] void prefetch_after(const Body& body, std::size_t bytes) const {
        constexpr std::size_t lead = 8;
        if (body.awake_slot + lead < awake.size()) prefetch(bodies[awake[body.awake_slot + lead]], bytes);
    }

    /// Calls `visitor(index)` for each awake body, and prefetches those that follow, with their first colliders.
    template <class Visitor>
    void visit_awake(Visitor&& visitor) const {
        constexpr std::size_t lead = 3;
        for (std::size_t slot = 0; slot < awake.size(); ++slot) {
            if (slot + 2 * lead < awake.size()) {
                prefetch(bodies[awake[slot + 2 * lead]], stepped_bytes);
                const Body& next = bodies[awake[slot + lead]];
                if (next.first_collider != none) prefetch(colliders[next.first_collider]);
                if (!next.dynamic()) prefetch(next.target);
            }
            visitor(awake[slot]);
        }
    }

    /// Calls `visitor(index)` for each collider of a body. It may remove that collider.
    template <class Visitor>
    void visit_colliders(Index body, Visitor&& visitor) const {
        for (Index index = bodies[body].first_collider; index != none;)
            visitor(std::exchange(index, colliders[index].next));
    }

    /// Calls `visitor(index, side)` for each contact of a collider, which is on that side. It may remove that contact.
    template <class Visitor>
    void visit_contacts(Index collider, Visitor&& visitor) const {
        for (Index index = colliders[collider].first_contact; index != none;) {
            const int side = contacts[index].side_of(collider);
            visitor(std::exchange(index, contacts[index].next[side]), side);
        }
    }

    /// Calls `visitor(index, side)` for each joint of a body, which is on that side. It may detach that joint.
    template <class Visitor>
    void visit_joints(Index body, Visitor&& visitor) const {
        for (Index index = bodies[body].first_joint; index != none;) {
            const int side = joints[index].side_of(body);
            visitor(std::exchange(index, joints[index].next[side]), side);
        }
    }

    /// Calls `visitor(other)` for each body that a patch or a joint links to `body`.
    template <class Visitor>
    void visit_linked(Index body, Visitor&& visitor) const {
        visit_body_contacts(body, [&](Index index, int side) {
            if (contacts[index].first_patch != none) visitor(contacts[index].body[1 - side]);
        });
        visit_joints(body, [&](Index index, int side) { visitor(joints[index].body[1 - side]); });
    }

    template <class Visitor>
    void visit_body_contacts(Index body, Visitor&& visitor) const {
        visit_colliders(body, [&](Index collider) { visit_contacts(collider, visitor); });
    }
};

/// Adds `index` to a list whose members each know their place in it.
template <class Item>
void enlist(std::vector<Index>& list, Pool<Item>& items, Index Item::* slot, Index index) {
    if (items[index].*slot != none) return;
    items[index].*slot = static_cast<Index>(list.size());
    list.push_back(index);
}

/// Takes `index` off such a list, and puts the last member in its place.
template <class Item>
void delist(std::vector<Index>& list, Pool<Item>& items, Index Item::* slot, Index index) {
    const Index place = items[index].*slot;
    if (place == none) return;
    list[place] = list.back();
    items[list.back()].*slot = place;
    list.pop_back();
    items[index].*slot = none;
}
} // namespace amble::bodies
