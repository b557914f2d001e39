#include "amble/physics/coupling/follow.hpp"

#include <algorithm>

#include "amble/physics/coupling/placement.hpp"
#include "amble/physics/coupling/scene_view.hpp"
#include "amble/physics/coupling/solids.hpp"
#include "amble/physics/mover/depenetration.hpp"
#include "amble/physics/mover/slide.hpp"

namespace amble::detail {
namespace {
// Radii that anything may move towards the body in a substep. The axis is a whole radius from every surface, so each
// stays on its side of the axis, and its normal points the right way out.
constexpr double longest_approach = 0.5;
constexpr double shortest_substep = 1.0 / 16384; // Of the step. With the default body, it allows 2 km in one tick.

class Follower {
public:
    Follower(const StepMotion& motion, Passenger& passenger, const std::set<BodyId>& braced)
        : motion_(motion), simulation_(motion.simulation()), passenger_(passenger), braced_(braced),
          context_(MoverAccess::context(*passenger.mover)), state_(MoverAccess::state(*passenger.mover)),
          view_(motion, passenger.filter) {}

    bool run(std::span<const ColliderId> jumped) {
        if (!jumped.empty() && !leave_engulfers(jumped)) return false;
        const ScopedObstacles scope(context_, view_);
        // A trail is already at its end when things jump after the step.
        const bool timed = context_.trail != nullptr && context_.trail->time() < 1;
        for (double time = 0; time < 1 && !passenger_.crusher;) {
            const double next = end_of_substep(time);
            view_.advance(time, next, body());
            if (timed) context_.trail->wait(body().base, next);
            ride_along(time, next);
            give_way();
            time = next;
        }
        if (timed && passenger_.crusher) context_.trail->drop_out(body().base);
        return ploughs_;
    }

private:
    [[nodiscard]] UprightCapsule body() const { return context_.body_at(state_.feet); }

    [[nodiscard]] bool yields(ColliderId id) const {
        return is_loose(simulation_, id) ||
               (is_character(simulation_, id) && !braced_.contains(simulation_.body_of(id)));
    }

    [[nodiscard]] bool needs_relocation(ColliderId id, Placement& placement) const {
        const PlacedShape& placed = simulation_.placed(id);
        const auto* mesh = std::get_if<TriangleMesh>(&placed.shape);
        if (mesh != nullptr && mesh->one_sided) return false;
        if (mesh != nullptr && meets_axis(placed, body())) {
            placement.let_pass(id);
            return true;
        }
        // What has appeared well into the head would otherwise press the body into the floor.
        const std::optional<Collision> overlap = check_collision(shape_of(body()), placed);
        if (overlap && overlap->normal.y < 0 && overlap->depth > longest_approach * body().radius && !yields(id))
            return true;
        // A round shape is a single facet, which pushes the right way even from inside.
        const bool round =
            std::holds_alternative<Sphere>(placed.shape) || std::holds_alternative<Capsule>(placed.shape);
        return !round && placement.engulfs(id, state_.feet);
    }

    // Relocates the body if a collider has appeared around it, since no contact normal leads out. Returns false if the
    // body was relocated or crushed, which ends its step.
    bool leave_engulfers(std::span<const ColliderId> jumped) {
        const auto has_jumped = [&](ColliderId id) { return std::ranges::binary_search(jumped, id); };
        Placement placement(simulation_, passenger_.filter, *passenger_.mover, has_jumped);
        std::optional<ColliderId> engulfer;
        simulation_.visit_near(bounds_around(body()), passenger_.filter, [&](ColliderId id) {
            if (!has_jumped(id) || !needs_relocation(id, placement)) return;
            if (yields(id))
                ploughs_ = true;
            else
                engulfer = std::min(id, engulfer.value_or(id));
        });
        if (!engulfer) return true;

        if (context_.trail != nullptr) context_.trail->drop_out(body().base);
        if (const std::optional<DVec3> room = placement.nearest_room(state_.feet, 2 * passenger_.mover->height())) {
            state_.feet = *room;
            state_.ground.reset();
            if (context_.trail != nullptr) context_.trail->add(body().base, Trail::Passage::relocation);
        } else {
            passenger_.crusher = MoverContact{body().base, upward(1), {static_cast<std::uint32_t>(*engulfer)}};
        }
        return false;
    }

    [[nodiscard]] double end_of_substep(double time) const {
        const UprightCapsule now = body();
        const double approach = longest_approach * now.radius;
        const DVec3 middle = now.base + upward(now.shaft / 2);
        const double size = now.shaft / 2 + now.radius + approach;
        // An airborne body drifts with its reference frame, so the search is widened by that drift.
        const DBounds around = bounds_around(now).grown(approach + length(passenger_.drift));
        double fastest = 0;
        const auto consider = [&](ColliderId id) {
            const BodyId other = simulation_.body_of(id);
            if (motion_.moved(other)) fastest = std::max(fastest, motion_.travel_near(other, middle, size));
        };
        motion_.visit(around, passenger_.filter, consider);
        if (passenger_.carrier) consider(*passenger_.carrier);
        if (fastest * (1 - time) <= approach) return 1;
        return std::min(time + std::max(approach / fastest, shortest_substep), 1.0);
    }

    // Everything but the carrier stops a ride, loose bodies too.
    void ride_along(double from, double to) {
        const std::optional<ColliderId> carrier = passenger_.carrier;
        const DVec3 displacement = carrier ? motion_.carry(simulation_.body_of(*carrier), body().base, from, to)
                                           : passenger_.drift * (to - from);
        if (displacement == DVec3(0)) return;
        show({});
        const auto is_solid = [carrier](const Facet& facet) { return ColliderId{facet.id.collider} != carrier; };
        ride(context_, state_, displacement, is_solid);
    }

    void give_way() {
        const double height = state_.feet.y;
        if (!ploughs_) {
            show({});
            ploughs_ = push_out().has_value();
        }
        if (ploughs_) {
            show([this](ColliderId id) { return !yields(id); });
            if (const std::optional<FacetContact> crusher = push_out()) passenger_.crusher = contact_of(*crusher);
        }
        if (state_.ground) state_.ground->level += state_.feet.y - height;
    }

    void show(SceneView::Choice shown) {
        view_.show(std::move(shown));
        context_.facets.use(view_);
    }

    // If there is no room, returns the deepest overlap and leaves the feet where they were.
    std::optional<FacetContact> push_out() {
        const DVec3 start = state_.feet;
        const std::optional<FacetContact> left = overlap_left();
        if (!left) return left;
        state_.feet = start;
        if (state_.ground && step_over()) return std::nullopt;
        state_.feet = start;
        return left;
    }

    // A body that is pushed against a kerb goes over it, as it would if it walked there.
    bool step_over() {
        const double floor = state_.feet.y;
        context_.advance(state_.feet, upward(context_.rules.step));
        const double lift = state_.feet.y - floor;
        if (lift <= 0 || overlap_left()) return false;
        context_.advance(state_.feet, upward(-lift));
        return true;
    }

    std::optional<FacetContact> overlap_left() {
        const std::optional<FacetContact> deepest = depenetrate(context_, state_.feet);
        passenger_.pressed = deepest.has_value();
        if (!deepest || deepest->at.gap < -loose_allowance) return deepest;
        bool only_loose = true;
        context_.facets.each_within(body(), 0, [&](const Separation& at, const Facet& facet) {
            if (at.gap < 0 && is_solid(facet, at) && !is_loose(simulation_, ColliderId{facet.id.collider}))
                only_loose = false;
        });
        return only_loose ? std::nullopt : deepest;
    }

    const StepMotion& motion_;
    const Simulation& simulation_;
    Passenger& passenger_;
    const std::set<BodyId>& braced_;
    MoveContext& context_;
    MoverState& state_;
    SceneView view_;
    bool ploughs_ = false; ///< Whether the body now ignores loose bodies and unbraced characters.
};
} // namespace

bool follow_step(const StepMotion& motion, Passenger& passenger, const std::set<BodyId>& braced,
                 std::span<const ColliderId> jumped) {
    return Follower(motion, passenger, braced).run(jumped);
}
} // namespace amble::detail
