#include "amble/navigation/operation.hpp"

#include <algorithm>

#include "amble/geometry/facets/sphere_triangle.hpp"
#include "amble/navigation/geometry_queries.hpp"

namespace amble::navigation {
namespace {
using Drive = Machine::Drive;
// Metres. A clip answers within 3; this leaves room for a start that is a little off.
constexpr double aiming_reach = 2.2;
constexpr double pushing_reach = 2; // Radii.

class OperationFinder {
public:
    OperationFinder(const SearchLevel& level, const MoverState& state, const Arrangement& arrangement, MachineId id)
        : level_(level), state_(state), arrangement_(arrangement), machine_(level.machines()[id]),
          now_{id, level.station_of(id, arrangement)}, riding_(level.machine_under(state) == id), aim_(call_aim()) {}

    void add_to(std::vector<Move>& moves, bool passing) const {
        const auto count = static_cast<StationId>(machine_.stations.size());
        for (StationId to = 0; to < count; ++to) {
            const bool passes = !machine_.stations[to].stop;
            if (to == now_.station || passes != passing || (passes && !riding_) || !can_go_to(to)) continue;
            if (riding_ || to == machine_.rest || level_.matters({now_.machine, to}, state_.feet))
                moves.push_back({.target = aim_.value_or(state_.feet), .operation = {now_.machine, to}});
        }
    }

private:
    // Where to look while calling the machine, if the body can call it from here.
    [[nodiscard]] std::optional<DVec3> call_aim() const {
        const UprightCapsule body = level_.body_at(state_.feet, state_.crouched);
        if (machine_.aimed_at && !riding_)
            return visible_point(level_, arrangement_, machine_.stations[now_.station].solids,
                                 body.base + upward(body.shaft), aiming_reach);
        const auto holds_body = [&](const LevelVolume& trigger) { return trigger.touches(body); };
        const bool calls =
            machine_.aimed_at || std::ranges::any_of(machine_.stations[now_.station].triggers, holds_body);
        return calls ? std::optional(state_.feet) : std::nullopt;
    }

    [[nodiscard]] bool passes_a_stop(StationId to) const {
        return std::ranges::any_of(stations_between(machine_, now_.station, to), [&](StationId on_the_way) {
            return on_the_way != to && machine_.stations[on_the_way].stop;
        });
    }

    [[nodiscard]] bool can_go_to(StationId to) const {
        const Machine::Station& station = machine_.stations[now_.station];
        if (!station.stop) return machine_.stations[to].stop && (machine_.drive != Drive::once || to > now_.station);
        switch (machine_.drive) {
        case Drive::running: return !riding_ || !machine_.circuit || !passes_a_stop(to);
        case Drive::held:
            if (now_.station == 0) return aim_.has_value();
            return machine_.circuit ? to == 0 || to > now_.station : !aim_ && to == 0;
        case Drive::once: return aim_ && now_.station == 0;
        case Drive::latched: return aim_.has_value();
        case Drive::loose: break;
        }
        UprightCapsule around = level_.body_at(state_.feet, state_.crouched);
        around.radius *= pushing_reach;
        return !riding_ &&
               std::ranges::any_of(station.solids, [&](const LevelVolume& solid) { return solid.touches(around); });
    }

    const SearchLevel& level_;
    const MoverState& state_;
    const Arrangement& arrangement_;
    const Machine& machine_;
    MachineAt now_;
    bool riding_;
    std::optional<DVec3> aim_;
};
} // namespace

std::optional<DVec3> visible_point(const SearchLevel& level, const Arrangement& arrangement,
                                   std::span<const LevelVolume> solids, const DVec3& head, double reach) {
    const auto is_its = [&](const Facet& facet) {
        return std::ranges::count(solids, facet.id.collider, &LevelVolume::id) > 0;
    };
    GeometryQueries queries(level, arrangement);
    std::optional<DVec3> aim;
    double nearest = reach;
    queries.each_near({head, 0, reach}, [&](const Facet& facet) {
        if (!is_its(facet)) return true;
        // A little towards the middle, so that the ray does not graze an edge.
        const DVec3 middle = (facet.corners.a + facet.corners.b + facet.corners.c) / 3.0;
        const DVec3 closest = sphere_vs_triangle({head, 0, 0}, facet).point;
        const DVec3 point = closest + no_longer_than(middle - closest, level.body().radius);
        if (distance(point, head) >= nearest) return true;
        nearest = distance(point, head);
        aim = point;
        return true;
    });
    if (!aim) return aim;
    bool hidden = false;
    queries.each_in({{glm::min(head, *aim), glm::max(head, *aim)}}, [&](const Facet& facet) {
        constexpr double thickness = 0.01; // Metres.
        hidden = !is_its(facet) &&
                 sweep_sphere_vs_triangle({head, 0, thickness}, *aim - head, facet, BarycentricFrame(facet.corners), 0);
        return !hidden;
    });
    return hidden ? std::nullopt : aim;
}

std::vector<Move> operations_from(const SearchLevel& level, const MoverState& state, const Arrangement& arrangement,
                                  bool passing) {
    std::vector<Move> moves;
    if (!state.ground) return moves;
    level.each_machine_near({state.feet, state.feet}, [&](MachineId id) {
        if (!passing || level.machine_under(state) == id)
            OperationFinder(level, state, arrangement, id).add_to(moves, passing);
    });
    return moves;
}

std::vector<StationId> stations_between(const Machine& machine, StationId from, StationId to) {
    const std::size_t count = machine.stations.size();
    const std::size_t stride = machine.circuit || from < to ? 1 : count - 1;
    std::vector<StationId> stations;
    while (from != to) stations.push_back(from = static_cast<StationId>((from + stride) % count));
    return stations;
}
} // namespace amble::navigation
