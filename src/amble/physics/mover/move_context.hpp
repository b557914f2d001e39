#pragma once
#include "amble/physics/mover/facet_cache.hpp"
#include "amble/physics/mover/mover.hpp"
#include "amble/physics/mover/trail.hpp"

namespace amble::detail {
/// The settings in the form that a tick uses.
struct MoveRules {
    explicit MoveRules(const MoverSettings& settings);

    [[nodiscard]] bool walkable(const DVec3& normal) const { return normal.y >= least_normal_y; }

    double radius;
    double standing_shaft;
    double crouching_shaft;
    double step;           ///< With its tolerance.
    double least_normal_y; ///< Of walkable ground.
    double steepest_rise;  ///< Of walkable ground, for each metre of run.
    double foot_radius;    ///< Of the small ball that feels for treads: a shallower ledge is no step.
    double foot_lift;      ///< How high that ball's centre rests over the steepest walkable ground.
    double jump_speed;
    bool rolls_over_step; ///< Whether the body is so large that it can meet a ledge over the limit at a walkable angle.
};

struct ContactList {
    std::array<MoverContact, 8> items;
    std::size_t count = 0;

    /// Each facet is listed once. Past capacity, the last is replaced.
    void add(const MoverContact& contact);
};

/// What every part of a tick works with.
struct MoveContext {
    MoveContext(const Obstacles& obstacles, Kernel kernel, const MoverSettings& settings)
        : facets(obstacles, kernel), rules(settings) {}

    FacetCache facets;
    MoveRules rules;
    double shaft = 0;
    bool snaps = true;      ///< Whether the body follows ground that falls away.
    Trail* trail = nullptr; ///< If set, every move is added to it.
    ContactList contacts;

    /// The last move that made no progress. From the same state and among the same facets, it would make none again.
    struct BlockedMove {
        DVec3 move;
        DVec3 feet;
        double shaft;
        Ground ground;
        std::uint64_t epoch;
        ContactList contacts;
    };
    std::optional<BlockedMove> blocked_move;

    [[nodiscard]] UprightCapsule body_at(const DVec3& feet) const {
        return {feet + upward(rules.radius), shaft, rules.radius};
    }

    /// Only the lower sphere can have anything under it.
    [[nodiscard]] UprightCapsule lower_sphere_at(const DVec3& feet) const {
        return {feet + upward(rules.radius), 0, rules.radius};
    }

    /// Moves `feet` as far along `motion` as is clear, and returns what stopped them.
    std::optional<SweepHit> advance(DVec3& feet, const DVec3& motion) {
        std::optional<SweepHit> hit = facets.sweep(body_at(feet), motion);
        if (trail != nullptr) trail->arrive(body_at(feet).base);
        feet += hit ? motion * hit->fraction : motion;
        if (trail != nullptr) trail->add(body_at(feet).base, Trail::Passage::swept);
        return hit;
    }
};

/// Lets the code that couples a Mover to rigid bodies work on its insides.
struct MoverAccess {
    [[nodiscard]] static MoveContext& context(const Mover& mover) { return *mover.context_; }
    [[nodiscard]] static MoverState& state(Mover& mover) { return mover.state_; }
};

/// Has a context take its facets from other Obstacles until the end of a scope.
class ScopedObstacles {
public:
    ScopedObstacles(MoveContext& context, const Obstacles& obstacles)
        : context_(context), outer_(context.facets.use(obstacles)) {}
    ScopedObstacles(const ScopedObstacles&) = delete;
    ScopedObstacles& operator=(const ScopedObstacles&) = delete;
    ~ScopedObstacles() { context_.facets.use(outer_); }

private:
    MoveContext& context_;
    const Obstacles& outer_;
};

inline MoverContact contact_of(const FacetContact& contact) {
    return {contact.at.point, contact.at.normal, contact.facet.id};
}
} // namespace amble::detail
