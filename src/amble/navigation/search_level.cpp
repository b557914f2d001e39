#include "amble/navigation/search_level.hpp"

#include <algorithm>
#include <bit>

#include "amble/geometry/random.hpp"
#include "amble/geometry/shapes/collision.hpp"
#include "amble/physics/bodies/facets.hpp"

namespace amble::navigation {
namespace {
// In radii of the body: how near to a machine's station it has to be.
constexpr double boarding_reach = 12; // To jump on.
constexpr double passing_reach = 4;   // To go where the machine has left room.

double distance_to(const DBounds& box, const DVec3& point) {
    return distance(glm::clamp(point, box.min, box.max), point);
}

DBounds triggers_of(const Machine& machine) {
    DBounds all;
    for (const Machine::Station& station : machine.stations)
        for (const LevelVolume& trigger : station.triggers) all.add(trigger.bounds);
    return all;
}
} // namespace

LevelVolume::LevelVolume(PlacedShape placed, std::uint32_t owner)
    : shape(std::move(placed)), bounds(bounds_of(shape)), id(owner) {}

bool LevelVolume::touches(const UprightCapsule& body) const {
    if (!bounds.overlaps(DBounds{body.base, body.base + upward(body.shaft)}.grown(body.radius))) return false;
    const Capsule capsule{static_cast<float>(body.radius), static_cast<float>(body.radius + body.shaft / 2)};
    return check_collision(PlacedShape{capsule, {body.base + upward(body.shaft / 2)}}, shape).has_value();
}

std::size_t Arrangement::size() const {
    return capacity - std::ranges::count(displaced, no_machine, &MachineAt::machine);
}

bool Arrangement::has(MachineId machine) const {
    return std::ranges::count(displaced, machine, &MachineAt::machine) > 0;
}

std::uint64_t Arrangement::hash() const {
    if (at_rest()) return 0;
    const auto [first, second] = std::bit_cast<std::array<std::uint64_t, 2>>(displaced);
    return first ^ Random(second).bits();
}

void SearchLevel::add_machine(Machine machine) {
    const auto id = static_cast<MachineId>(machines_.size());
    for (Machine::Station& station : machine.stations) {
        for (const LevelVolume& solid : station.solids) {
            station.bounds.add(solid.bounds);
            if (machine_of_.size() <= solid.id) machine_of_.resize(solid.id + 1, no_machine);
            machine_of_[solid.id] = id;
        }
        machine.bounds.add(station.bounds);
    }
    const double reach = (machine.drive == Machine::Drive::loose ? passing_reach : boarding_reach) * body_.radius;
    const DBounds& at_rest = machine.stations[machine.rest].bounds;
    for (const LevelVolume& trigger : machine.stations[machine.rest].triggers) machine.approach.add(trigger.bounds);
    if (!machine.approach.empty()) {
        // The way from a trigger to a machine that is not beside it may be far from straight.
        const double apart =
            length(glm::max(glm::max(at_rest.min - machine.approach.max, machine.approach.min - at_rest.max), 0.0));
        machine.remote = apart > passing_reach * body_.radius;
        machine.approach.add(machine.remote ? machine.bounds : at_rest);
        machine.approach = machine.approach.grown(2 * body_.radius + (machine.remote ? reach + apart : 0));
    }
    machine.zone = machine.bounds.grown(reach);
    machine.zone.add(machine.approach);
    for (const Machine::Station& station : machine.stations)
        for (const LevelVolume& trigger : station.triggers) machine.zone.add(trigger.bounds.grown(2 * body_.radius));
    machine.zone.min.y -= body_.standing_height();
    zones_.insert(rounded_out(machine.zone), id);
    machines_.push_back(std::move(machine));
}

void SearchLevel::gather(const Arrangement& arrangement, const Region& region, FacetSink& sink) const {
    // A sink that has declined must not be offered more.
    struct Watcher final : FacetSink {
        explicit Watcher(FacetSink& to) : sink(to) {}
        bool add(const Facet& facet) override { return wanted = sink.add(facet); }
        [[nodiscard]] const SweptAxis* swept_axis() const override { return sink.swept_axis(); }
        FacetSink& sink;
        bool wanted = true;
    } watcher(sink);
    const DBounds box = region.box.grown(region.reach);
    each_machine_near(box, [&](MachineId id) {
        const Machine::Station& station = machines_[id].stations[station_of(id, arrangement)];
        if (!station.bounds.overlaps(box)) return;
        for (const LevelVolume& solid : station.solids)
            if (watcher.wanted && solid.bounds.overlaps(box))
                gather_shape(solid.shape.shape, solid.shape.pose, ColliderId{solid.id}, region, watcher);
    });
    if (watcher.wanted) gather_fixed(region, sink);
}

UprightCapsule SearchLevel::body_at(const DVec3& feet, bool crouched) const {
    const double height = crouched ? body_.crouching_height() : body_.standing_height();
    return {feet + upward(body_.radius), height - 2 * body_.radius, body_.radius};
}

bool SearchLevel::in_fall_zone(const UprightCapsule& body) const {
    return std::ranges::any_of(fall_zones_, [&](const LevelVolume& zone) { return zone.touches(body); });
}

MachineId SearchLevel::machine_under(const MoverState& state) const {
    if (!state.ground || state.ground->contact.facet.collider >= machine_of_.size()) return no_machine;
    return machine_of_[state.ground->contact.facet.collider];
}

StationId SearchLevel::station_of(MachineId machine, const Arrangement& arrangement) const {
    for (const MachineAt& at : arrangement.displaced)
        if (at.machine == machine) return at.station;
    return machines_[machine].rest;
}

std::optional<Arrangement> SearchLevel::with(Arrangement arrangement, const MachineAt& at) const {
    auto& slots = arrangement.displaced;
    const bool rests = at.station == machines_[at.machine].rest;
    auto slot = std::ranges::find(slots, at.machine, &MachineAt::machine);
    if (slot == slots.end() && rests) return arrangement;
    if (slot == slots.end()) slot = std::ranges::find(slots, no_machine, &MachineAt::machine);
    if (slot == slots.end()) return std::nullopt;
    *slot = rests ? MachineAt{} : at;
    std::sort(slots.begin(), slots.end());
    return arrangement;
}

bool SearchLevel::matters(const MachineAt& at, const DVec3& feet) const {
    const Machine& machine = machines_[at.machine];
    if (!machine.zone.contains(feet)) return false;
    const DVec3 middle = feet + upward(body_.standing_height() / 2);
    const auto is_within = [&](StationId station, double radii) {
        return distance_to(machine.stations[station].bounds, middle) <
               radii * body_.radius + body_.standing_height() / 2;
    };
    if (machine.drive == Machine::Drive::loose) return is_within(0, passing_reach / 2);
    if (is_within(at.station, machine.stations[at.station].stop ? boarding_reach : 0)) return true;
    if (!machine.stations[at.station].stop) return is_within(machine.rest, 1);
    if (is_within(machine.rest, machine.aimed_at ? boarding_reach : passing_reach)) return true;
    if (!machine.approach.contains(feet) && !machine.approach.contains(middle)) return false;
    // One that is held is on its way back by the time that one could have sprinted any farther.
    return machine.drive != Machine::Drive::held ||
           distance_to(triggers_of(machine), feet) <
               body_.sprinting_speed() * machine.seconds + passing_reach * body_.radius;
}

Arrangement SearchLevel::near(Arrangement arrangement, const DVec3& feet) const {
    for (const MachineAt& at : Arrangement(arrangement).displaced)
        if (at && !matters(at, feet)) arrangement = *with(arrangement, {at.machine, machines_[at.machine].rest});
    return arrangement;
}
} // namespace amble::navigation
