#include "amble/physics/coupling/passengers.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "amble/physics/coupling/eviction.hpp"
#include "amble/physics/coupling/follow.hpp"
#include "amble/physics/coupling/solids.hpp"
#include "amble/physics/mover/move_context.hpp"
#include "amble/physics/mover/tolerances.hpp"

namespace amble::detail {
namespace {
class PassengerSolver {
public:
    PassengerSolver(Simulation& simulation, std::span<Passenger> passengers, const PassengerStep& step)
        : simulation_(simulation), passengers_(passengers), step_(step), motion_(simulation, step.seconds > 0) {}

    PassengerOutcome run() {
        for (std::size_t i = 0; i < passengers_.size(); ++i) {
            if (is_affected(passengers_[i])) follow(i);
            // Each of these is pushed by one that was braced just now, and none is braced twice, so this ends.
            while (!pushed_.empty())
                for (const std::size_t other : std::exchange(pushed_, {}))
                    if (!braced_.contains(*passengers_[other].capsule)) follow(other);
        }
        PassengerOutcome outcome;
        for (const std::size_t index : ploughed_)
            if (!passengers_[index].crusher) evict_from(index, outcome);
        return outcome;
    }

private:
    [[nodiscard]] bool is_affected(const Passenger& passenger) const {
        if (passenger.moved) return false;
        const Mover& mover = *passenger.mover;
        if (passenger.pressed || passenger.drift != DVec3(0)) return true;
        if (passenger.capsule && simulation_.pose(*passenger.capsule).position != mover.feet()) return true;
        if (passenger.carrier && motion_.moved(simulation_.body_of(*passenger.carrier))) return true;
        bool affected = false;
        motion_.visit(bounds_around(mover.body()).grown(tolerance::support), passenger.filter, [&](ColliderId id) {
            affected = affected || motion_.moved(simulation_.body_of(id)) || is_attached_to_character(id) ||
                       std::ranges::binary_search(step_.jumped, id);
        });
        return affected;
    }

    // A character sweeps only its capsule, so whatever else it has on it may have moved into another.
    [[nodiscard]] bool is_attached_to_character(ColliderId id) const {
        if (!is_character(simulation_, id)) return false;
        int parts = 0;
        simulation_.visit_colliders(simulation_.body_of(id), [&](ColliderId) { ++parts; });
        return parts > 1;
    }

    void follow(std::size_t index) {
        Passenger& passenger = passengers_[index];
        MoverState& state = MoverAccess::state(*passenger.mover);
        MoveContext& context = MoverAccess::context(*passenger.mover);
        if (std::exchange(passenger.moved, true)) {
            state = starts_.at(index);
            passenger.crusher.reset();
            context.contacts.count = passenger.first_contact;
            if (context.trail != nullptr && step_.seconds > 0) context.trail->rewind();
        } else {
            starts_.emplace(index, state);
            passenger.from = state.feet;
            passenger.first_contact = context.contacts.count;
        }

        DBounds swept = bounds_around(passenger.mover->body());
        const bool ploughed = follow_step(motion_, passenger, braced_, step_.jumped);
        if (!passenger.capsule) return;
        if (simulation_.pose(*passenger.capsule).position != state.feet) {
            simulation_.slide_to(*passenger.capsule, state.feet);
            motion_.note_slide(*passenger.capsule, passenger.from);
        }
        if (!ploughed || passenger.crusher) return;
        passenger.pressed = true;
        ploughed_.insert(index);
        braced_.insert(*passenger.capsule);
        swept.add(bounds_around(passenger.mover->body()));
        push_characters_in(swept, passenger.filter);
    }

    // They go through the step again, now that they have to give way.
    void push_characters_in(const DBounds& region, const QueryFilter& filter) {
        simulation_.visit_near(region, filter, [&](ColliderId id) {
            if (!is_character(simulation_, id)) return;
            const auto other = std::ranges::find(passengers_, simulation_.body_of(id), &Passenger::capsule);
            if (other != passengers_.end()) pushed_.push_back(other - passengers_.begin());
        });
    }

    void evict_from(std::size_t index, PassengerOutcome& outcome) {
        const Passenger& passenger = passengers_[index];
        const PlacedShape capsule = shape_of(passenger.mover->body());
        const DVec3 velocity =
            step_.seconds > 0 ? (passenger.mover->feet() - passenger.from) / step_.seconds : DVec3(0);
        for (const ColliderId id : simulation_.overlapping(capsule, passenger.filter)) {
            if (!is_loose(simulation_, id)) continue;
            const std::optional<Collision> overlap = check_collision(simulation_.placed(id), capsule);
            if (!overlap || overlap->depth <= loose_allowance) continue;
            const BodyId body = simulation_.body_of(id);
            if (evict(simulation_, body, *overlap, velocity))
                outcome.evicted.push_back(body);
            else
                outcome.jams.push_back(
                    {body, index, {overlap->points.front(), -overlap->normal, {static_cast<std::uint32_t>(id)}}});
        }
    }

    Simulation& simulation_;
    std::span<Passenger> passengers_;
    const PassengerStep& step_;
    StepMotion motion_;
    std::map<std::size_t, MoverState> starts_; ///< Of the passengers that have been moved.
    std::set<BodyId> braced_;
    std::set<std::size_t> ploughed_;
    std::vector<std::size_t> pushed_;
};
} // namespace

PassengerOutcome move_passengers(Simulation& simulation, std::span<Passenger> passengers, const PassengerStep& step) {
    if (passengers.empty()) return {};
    return PassengerSolver(simulation, passengers, step).run();
}
} // namespace amble::detail
