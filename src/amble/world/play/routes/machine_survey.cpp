#include "amble/world/play/routes/machine_survey.hpp"

#include <algorithm>
#include <map>

#include "amble/geometry/shapes/placing.hpp"
#include "amble/physics/bodies/bounds_tree.hpp"
#include "amble/support/text.hpp"
#include "amble/world/collision/collider_access.hpp"
#include "amble/world/components/character.hpp"
#include "amble/world/components/joint.hpp"
#include "amble/world/components/rigidbody.hpp"
#include "amble/world/object_path.hpp"
#include "amble/world/play/animation.hpp"
#include "amble/world/play/routes/machine_driver.hpp"
#include "amble/world/play/target.hpp"
#include "amble/world/systems.hpp"

namespace amble::detail {
namespace {
using navigation::LevelVolume;
using navigation::Machine;
using Kind = Manner::Kind;

constexpr int path_samples = 240;
constexpr double station_spacing = 3; // Radii of the body.
constexpr double most_passing_stations = 12;
constexpr double most_turning_stations = 3;
constexpr double same_place = 0.002;      // Metres.
constexpr double shortest_stop = 0.4;     // Seconds.
constexpr double smallest_obstacle = 0.3; // Radii. A loose body that is smaller in every direction is ignored.
constexpr std::size_t most_in_a_cluster = 64;

std::uint32_t id_of(const Collider& collider) {
    return static_cast<std::uint32_t>(*ColliderAccess::id(collider));
}

bool is_rigid(const Affine& motion) {
    constexpr double rounding = 0.01;
    const DMat3 square = transpose(motion.linear) * motion.linear - DMat3(1);
    return length(square[0]) + length(square[1]) + length(square[2]) < rounding && determinant(motion.linear) > 0;
}

// An upper bound, in metres, on how far a joint lets any part of a body of that diameter move.
double play_of(const JointDefinition& joint, double diameter) {
    if (joint.break_force != unlimited || joint.break_torque != unlimited) return world_extent;
    std::array ranges{DVec3(world_extent), DVec3(world_extent)}; // Along each axis, and about it.
    for (const JointLimit& limit : joint.limits) {
        const int axes = static_cast<int>(glm::dot(Vec3(limit.axes), Vec3(1)));
        const double range = axes == 1 ? double{limit.max} - limit.min : 2.0 * limit.max;
        DVec3& kept = ranges.at(static_cast<std::size_t>(limit.freedom));
        if (!limit.stiffness) kept = glm::mix(kept, glm::min(kept, range), limit.axes);
    }
    return length(ranges[0]) + length(ranges[1]) * diameter;
}

class MachineSurveyor {
public:
    MachineSurveyor(const World& world, const MoverSettings& body, Traveller traveller)
        : world_(world), body_(body), traveller_(traveller), physics_(physics_of(world)) {}

    MachineSurvey run() {
        survey_.roles.resize(physics_.colliders().size(), ColliderRole::fixed);
        for (const Collider* collider : physics_.colliders())
            if (collider != nullptr) classify(*collider);
        for (const auto& [key, driven] : driven_) add_machine(driven);
        world_.each<Joint>([&](const Joint& joint) {
            if (joint.attached()) note_joint(joint);
        });
        for (const auto& [body, parts] : loose_) add_loose(body, parts);
        return std::move(survey_);
    }

private:
    using Parts = std::vector<const Collider*>;
    /// The colliders that one call moves, and the driver of each.
    struct Driven {
        Parts parts;
        std::vector<MachineDriver> drivers;
    };

    void doubt(const Collider& collider, const DBounds& bounds, const char* why) {
        if (collider.is_trigger()) return;
        survey_.unmodelled.push_back({quote(paths_.of(collider.object())) + ' ' + why, bounds});
    }

    void classify(const Collider& collider) {
        const Simulation& simulation = physics_.simulation();
        const BodyId body = *ColliderAccess::body(collider);
        const DBounds bounds = bounds_of(collider.placed());
        const bool stops = (collider.definition().collides_with & character_layer) != 0;
        ColliderRole& role = survey_.roles[id_of(collider)];
        if (collider.body_object().get<Character>() != nullptr || !stops) {
            role = ColliderRole::ignored;
        } else if (simulation.definition(body).motion == Motion::dynamic) {
            role = ColliderRole::ignored;
            if (!collider.is_trigger()) loose_[body].push_back(&collider);
        } else if (const std::vector<MachineDriver> drivers = drivers_of(collider.object()); !drivers.empty()) {
            if (drivers.size() > 1)
                doubt(collider, animated_bounds(collider.object(), bounds).value_or(bounds),
                      "is moved by several rails or clips");
            Driven& driven = driven_[drivers.front().key()];
            driven.parts.push_back(&collider);
            driven.drivers.push_back(drivers.front());
        } else if (simulation.velocity(body) != DVec3(0) || simulation.spin(body) != DVec3(0)) {
            doubt(collider, bounds, "is moved by the game");
        }
        for (const GameObject* link = &collider.object(); link != nullptr && role != ColliderRole::ignored;
             link = link->parent())
            if (link->get<Target>() != nullptr && bounds.size().y > body_.crouching_height())
                doubt(collider, bounds, "can be shot away");
    }

    // The machine at that share of its way. `rigid` becomes false if a part has changed size.
    static Machine::Station station_at(const Driven& driven, const Parts& triggers, double share, bool& rigid) {
        const Parts& parts = driven.parts;
        const auto volume_of = [&](const Collider* collider) {
            const auto found = std::ranges::find(parts, collider);
            PlacedShape placed = collider->placed();
            if (found != parts.end() && determinant(collider->object().placement().linear) != 0) {
                const Affine motion = driven.drivers[found - parts.begin()].motion_of(collider->object(), share);
                rigid = rigid && is_rigid(motion);
                if (is_rigid(motion)) placed.pose = pose_of(motion) * placed.pose;
            }
            return LevelVolume(placed, id_of(*collider));
        };
        Machine::Station station;
        for (const Collider* part : parts)
            if (!part->is_trigger()) station.solids.push_back(volume_of(part));
        for (const Collider* trigger : triggers) station.triggers.push_back(volume_of(trigger));
        return station;
    }

    static double apart(const Machine::Station& a, const Machine::Station& b) {
        double farthest = 0;
        for (std::size_t i = 0; i < a.solids.size(); ++i)
            farthest = std::max(farthest,
                                distance_between(a.solids[i].shape.pose, b.solids[i].shape.pose, a.solids[i].bounds));
        return farthest;
    }

    // The ends, the places at which it pauses or turns back, and evenly spaced places between those.
    [[nodiscard]] std::vector<Machine::Station> stations_among(std::vector<Machine::Station> samples,
                                                               const Manner& manner) const {
        std::vector<double> steps{0};
        for (std::size_t i = 1; i < samples.size(); ++i) steps.push_back(apart(samples[i - 1], samples[i]));
        double whole_way = 0;
        for (const double step : steps) whole_way += step;
        // A turntable covers much the same ground all the way round, so a few stations show all that it offers.
        const auto stays = [&](const Machine::Station& sample) {
            return std::ranges::equal(sample.solids, samples.front().solids,
                                      [&](const LevelVolume& a, const LevelVolume& b) {
                                          return b.bounds.grown(station_spacing * body_.radius).contains(a.bounds);
                                      });
        };
        const double most = std::ranges::all_of(samples, stays) ? most_turning_stations : most_passing_stations;
        const double spacing = std::max(station_spacing * body_.radius, whole_way / most);
        const auto pause =
            static_cast<std::size_t>(std::min<double>(shortest_stop / manner.seconds * path_samples, path_samples)) + 1;
        // A door that opens and shuts in one go can be passed where it is widest open, even if it does not pause.
        const auto farthest =
            std::ranges::max_element(samples, {}, [&](const auto& sample) { return apart(samples.front(), sample); });
        const bool comes_back = manner.kind == Kind::rides && apart(samples.front(), samples.back()) < same_place;

        std::vector<Machine::Station> stations{samples.front()};
        double way = 0;
        for (std::size_t i = 1; i < samples.size(); ++i) {
            way += steps[i];
            const bool pauses = i + 1 == samples.size() || (comes_back && &samples[i] == &*farthest) ||
                                (i + pause < samples.size() && steps[i + 1] < same_place / 10 &&
                                 apart(samples[i], samples[i + pause]) < same_place);
            if (pauses ? way < same_place && stations.back().stop : way < spacing) continue;
            if (pauses && way < spacing / 2 && !stations.back().stop) stations.pop_back();
            stations.push_back(samples[i]);
            stations.back().stop = pauses;
            way = 0;
        }
        return stations;
    }

    void add_machine(const Driven& driven) {
        const Parts& parts = driven.parts;
        Manner manner = driven.drivers.front().manner();
        for (const MachineDriver& driver : driven.drivers) {
            manner.seconds = std::max(manner.seconds, driver.manner().seconds);
            manner.wait = std::max(manner.wait, driver.manner().wait);
        }
        if (driven.drivers.front().is_spent()) std::tie(manner.trigger, manner.use) = std::pair(nullptr, false);
        const bool aimed_at = manner.use && manner.trigger == nullptr;
        const bool waits = manner.trigger != nullptr || manner.use;
        const auto solid = std::ranges::find_if(parts, [](const Collider* part) { return !part->is_trigger(); });
        // What only a game can call stays where it is, as far as the level goes.
        if ((!waits && (manner.kind == Kind::holds || manner.kind == Kind::rides)) ||
            (aimed_at && traveller_ == Traveller::npc))
            return;
        for (const Collider* part : parts)
            survey_.roles[id_of(*part)] = part->is_trigger() ? ColliderRole::ignored : ColliderRole::fixed;
        if (solid == parts.end()) return;

        Parts triggers;
        if (manner.trigger != nullptr)
            ColliderAccess::each_below(*manner.trigger, [&](const Collider& part) {
                if (part.is_trigger()) triggers.push_back(&part);
            });
        bool rigid = true;
        std::vector<Machine::Station> samples;
        for (int i = 0; i <= path_samples; ++i)
            samples.push_back(station_at(driven, triggers, double(i) / path_samples, rigid));
        Machine machine{.stations = stations_among(std::move(samples), manner),
                        .needs_use = manner.use,
                        .aimed_at = aimed_at,
                        .seconds = manner.seconds + manner.wait,
                        .wait = manner.wait};
        if (!rigid || machine.stations.size() == 1 || survey_.machines.size() + 1 >= navigation::no_machine) {
            const DBounds bounds = bounds_of((*solid)->placed());
            if (const auto swept = animated_bounds((*solid)->object(), bounds);
                swept && !bounds.grown(body_.radius / 2).contains(*swept))
                doubt(**solid, *swept, "changes shape");
            return;
        }
        set_drive(machine, manner, waits, parts);
        for (const LevelVolume& part : machine.stations.front().solids) survey_.roles[part.id] = ColliderRole::machine;
        survey_.moving += machine.stations.front().solids.size();
        survey_.machines.push_back(std::move(machine));
    }

    static Machine::Drive drive_of(const Manner& manner, bool waits, bool circuit) {
        if (circuit && manner.goes_to_the_end() && waits) return Machine::Drive::held;
        if (manner.kind == Kind::once) return Machine::Drive::once;
        if (manner.kind == Kind::holds && !manner.use) return Machine::Drive::held;
        return waits ? Machine::Drive::latched : Machine::Drive::running;
    }

    static void set_drive(Machine& machine, const Manner& manner, bool waits, const Parts& parts) {
        std::vector<Machine::Station>& stations = machine.stations;
        machine.circuit =
            stations.size() > 2 && manner.kind != Kind::holds && apart(stations.front(), stations.back()) < same_place;
        if (machine.circuit) stations.pop_back();
        // One that pauses nowhere, or that stops wherever its call ends, is boarded anywhere.
        const bool never_pauses =
            manner.kind == Kind::loops && std::ranges::count(stations, true, &Machine::Station::stop) == 1;
        if (never_pauses || (waits && !manner.goes_to_the_end()))
            for (Machine::Station& station : stations) station.stop = true;
        // A call takes one of these past its pauses.
        if (manner.goes_to_the_end() && !machine.circuit)
            for (std::size_t i = 1; i + 1 < stations.size(); ++i) stations[i].stop = false;

        machine.drive = drive_of(manner, waits, machine.circuit);
        const auto last = static_cast<navigation::StationId>(stations.size() - 1);
        if (manner.kind == Kind::once && !waits && !machine.circuit) machine.rest = last;
        if (machine.drive != Machine::Drive::latched) return;
        Machine::Station now;
        for (const Collider* part : parts)
            if (!part->is_trigger()) now.solids.emplace_back(part->placed());
        for (navigation::StationId i = 0; i <= last; ++i)
            if (stations[i].stop && apart(stations[i], now) < apart(stations[machine.rest], now)) machine.rest = i;
    }

    void note_joint(const Joint& joint) {
        std::vector<BodyId> loose_ends;
        for (const GameObject* end : {&joint.object(), joint.definition().connected.get()})
            if (const auto body = end != nullptr ? Physics::body_of(*end) : std::nullopt;
                body && loose_.contains(*body))
                loose_ends.push_back(*body);
        for (const BodyId body : loose_ends) {
            DBounds bounds;
            for (const Collider* part : loose_.at(body)) bounds.add(bounds_of(part->placed()));
            double& least = play_.try_emplace(body, world_extent).first->second;
            if (loose_ends.size() == 1)
                least = std::min(least, play_of(joint.definition().constraint, length(bounds.size())));
        }
    }

    void add_loose(BodyId body, const Parts& parts) {
        const Simulation& simulation = physics_.simulation();
        DBounds bounds;
        for (const Collider* part : parts) bounds.add(bounds_of(part->placed()));
        const DVec3 size = bounds.size();
        survey_.moving += parts.size();
        if (std::max({size.x, size.y, size.z}) < smallest_obstacle * body_.radius) return;

        // A jointed body is a door if it stands upright, and otherwise something to walk on, such as a plank.
        const bool jointed = play_.contains(body);
        const Collider& first = *parts.front();
        const bool rolls = std::holds_alternative<Sphere>(first.placed().shape);
        const double drag = simulation.mass(body) * world_.options().gravity * first.definition().friction;
        const bool yields =
            jointed ? play_.at(body) > body_.radius && size.y > body_.step_height && size.y > std::min(size.x, size.z)
                    : rolls || drag <= Character().push_force;
        if (yields && traveller_ == Traveller::npc) return;
        if (jointed && length(simulation.velocity(body)) + length(simulation.spin(body)) > body_.speed / 8)
            doubt(first, bounds, "swings or is driven");
        for (const Collider* part : parts)
            survey_.roles[id_of(*part)] = yields ? ColliderRole::machine : ColliderRole::immovable;
        if (!yields) return;
        std::vector<LevelVolume> solids;
        for (const Collider* part : parts) solids.emplace_back(part->placed(), id_of(*part));
        std::ranges::copy(solids, std::back_inserter(cluster_for(bounds).stations.front().solids));
        if (!jointed)
            survey_.portable.push_back(
                {std::move(solids), bounds, parts.size() == 1 ? bounds_of({first.placed().shape, {}}).size() : size});
    }

    // Bodies that lie too close together to walk between are pushed aside as one.
    Machine& cluster_for(const DBounds& bounds) {
        std::vector<Machine>& machines = survey_.machines;
        std::size_t chosen = machines.size();
        clustered_.visit(rounded_out(bounds.grown(2 * body_.radius)), [&](bodies::Index index) {
            if (machines[index].stations.front().solids.size() < most_in_a_cluster)
                chosen = std::min<std::size_t>(chosen, index);
        });
        if (chosen == machines.size() && chosen + 1 < navigation::no_machine)
            machines.push_back({.drive = Machine::Drive::loose, .stations = {{}, {}}});
        chosen = std::min(chosen, machines.size() - 1);
        clustered_.insert(rounded_out(bounds), static_cast<bodies::Index>(chosen));
        return machines[chosen];
    }

    const World& world_;
    const MoverSettings& body_;
    Traveller traveller_;
    const Physics& physics_;
    MachineSurvey survey_;
    ObjectPaths paths_;
    std::map<MachineDriver::Key, Driven> driven_;
    std::map<BodyId, Parts> loose_;
    std::map<BodyId, double> play_; ///< Of each jointed body: at most how many metres any part of it can move.
    bodies::BoundsTree clustered_;  ///< The loose bodies so far, each with the index of its machine.
};
} // namespace

MachineSurvey survey_machines(const World& world, const MoverSettings& body, Traveller traveller) {
    return MachineSurveyor(world, body, traveller).run();
}

double distance_between(const Pose& from, const Pose& to, const DBounds& bounds) {
    if (from.rotation == to.rotation) return distance(from.position, to.position);
    const Pose motion = to * inverse(from);
    double farthest = 0;
    for (int i = 0; i < 8; ++i) {
        const DVec3 corner = glm::mix(bounds.min, bounds.max, DVec3(i & 1, i >> 1 & 1, i >> 2));
        farthest = std::max(farthest, distance(motion * corner, corner));
    }
    return farthest;
}
} // namespace amble::detail
