#include "amble/world/play/routes/machine_survey.hpp"

#include <algorithm>
#include <map>

#include "amble/geometry/shapes/placing.hpp"
#include "amble/support/text.hpp"
#include "amble/world/collision/collider_access.hpp"
#include "amble/world/components/character.hpp"
#include "amble/world/components/joint.hpp"
#include "amble/world/components/rigidbody.hpp"
#include "amble/world/play/animation.hpp"
#include "amble/world/play/rail.hpp"
#include "amble/world/play/target.hpp"
#include "amble/world/systems.hpp"

namespace amble::detail {
namespace {
using navigation::LevelVolume;
using navigation::Machine;

constexpr int path_samples = 240;
constexpr double station_spacing = 3; // Radii of the body.
constexpr double most_passing_stations = 12;
constexpr double most_turning_stations = 3;
constexpr double same_place = 0.002;      // Metres.
constexpr double shortest_stop = 0.4;     // Seconds.
constexpr double smallest_obstacle = 0.3; // Radii. A loose body that is smaller in every direction is ignored.
constexpr std::size_t most_in_a_cluster = 64;

/// A rail, or one clip of an Animation.
struct MachineDriver {
    const Rail* rail = nullptr;
    const Animation* animation = nullptr;
    std::size_t clip = 0;

    [[nodiscard]] const GameObject& object() const { return rail != nullptr ? rail->object() : animation->object(); }
    [[nodiscard]] auto key() const { return std::tuple(object().id(), rail != nullptr, clip); }

    /// From where `part` is now to where it is at that share of the way.
    [[nodiscard]] Affine motion_of(const GameObject& part, double share) const {
        if (rail == nullptr)
            return animation->placement_at(part, clip, animation->clips()[clip].duration * share) *
                   inverse(part.placement());
        return object().parent()->placement() * to_affine(rail->transform_at(rail->length() * share)) *
               inverse(object().placement());
    }
};

// Nearest first.
std::vector<MachineDriver> drivers_of(const GameObject& object) {
    std::vector<MachineDriver> drivers;
    for (const GameObject* link = &object; link != nullptr; link = link->parent()) {
        for (const auto& component : link->components()) {
            if (!component->enabled()) continue;
            if (const auto* rail = dynamic_cast<const Rail*>(component.get())) drivers.push_back({rail});
            const auto* animation = dynamic_cast<const Animation*>(component.get());
            for (const std::size_t clip :
                 animation != nullptr ? animation->clips_moving(object) : std::vector<std::size_t>())
                if (animation->mode(clip) != Animation::Mode::off) drivers.push_back({nullptr, animation, clip});
        }
    }
    return drivers;
}

/// How a MachineDriver answers calls.
struct Manner {
    bool holds = false;
    bool rides = false; ///< Whether it goes the whole way for each call.
    bool loops = false;
    bool use = false;
    const GameObject* trigger = nullptr;
    double seconds = 0;
    double wait = 0;
};

Manner manner_of(const MachineDriver& driver) {
    if (driver.rail != nullptr) {
        const Rail::Definition& rail = driver.rail->definition();
        return {rail.mode == Rail::Mode::hold,
                rail.mode == Rail::Mode::ride,
                rail.mode == Rail::Mode::loop,
                rail.use && driver.rail->trigger() != nullptr,
                driver.rail->trigger(),
                driver.rail->length() / rail.speed + rail.speed / rail.acceleration,
                rail.wait};
    }
    constexpr double least_speed = 0.001;
    const Animation::Options clip = driver.animation->options(driver.clip);
    return {clip.mode == Animation::Mode::hold,
            clip.mode == Animation::Mode::ride || clip.mode == Animation::Mode::once,
            clip.mode == Animation::Mode::loop,
            clip.use.value_or(false),
            driver.animation->trigger(driver.clip),
            driver.animation->clips()[driver.clip].duration / std::max(clip.speed, least_speed),
            clip.wait};
}

std::uint32_t id_of(const Collider& collider) {
    return static_cast<std::uint32_t>(*ColliderAccess::id(collider));
}

bool is_rigid(const Affine& motion) {
    constexpr double rounding = 0.01;
    const DMat3 square = transpose(motion.linear) * motion.linear - DMat3(1);
    return length(square[0]) + length(square[1]) + length(square[2]) < rounding && determinant(motion.linear) > 0;
}

class MachineSurveyor {
public:
    MachineSurveyor(const World& world, const MoverSettings& body, Traveller traveller)
        : world_(world), body_(body), traveller_(traveller), physics_(physics_of(world)) {}

    MachineSurvey run() {
        survey_.roles.resize(physics_.colliders().size(), ColliderRole::fixed);
        for (const Collider* collider : physics_.colliders())
            if (collider != nullptr) classify(*collider);
        for (const auto& [key, driven] : driven_) add_machine(driven.first, driven.second);
        world_.each<Joint>([&](const Joint& joint) {
            for (const GameObject* end : {&joint.object(), joint.definition().connected.get()})
                if (const auto body = end != nullptr && joint.attached() ? Physics::body_of(*end) : std::nullopt)
                    jointed_.push_back(*body);
        });
        std::ranges::sort(jointed_);
        for (const auto& [body, parts] : loose_) add_loose(body, parts);
        return std::move(survey_);
    }

private:
    using Parts = std::vector<const Collider*>;

    void doubt(const Collider& collider, const DBounds& bounds, const char* why) {
        if (collider.is_trigger()) return;
        const GameObject* named = &collider.object();
        while (named->name().empty() && named->parent() != nullptr) named = named->parent();
        survey_.unmodelled.push_back({quote(named->name()) + ' ' + why, bounds});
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
            driven_.try_emplace(drivers.front().key(), drivers.front(), Parts())
                .first->second.second.push_back(&collider);
        } else if (simulation.velocity(body) != DVec3(0) || simulation.spin(body) != DVec3(0)) {
            doubt(collider, bounds, "is moved by the game");
        }
        for (const GameObject* link = &collider.object(); link != nullptr && role != ColliderRole::ignored;
             link = link->parent())
            if (link->get<Target>() != nullptr && bounds.size().y > body_.crouching_height())
                doubt(collider, bounds, "can be shot away");
    }

    // The machine at that share of its way. `rigid` becomes false if a part has changed size.
    static Machine::Station station_at(const MachineDriver& driver, const Parts& parts, const Parts& triggers,
                                       double share, bool& rigid) {
        const auto volume_of = [&](const Collider* collider) {
            PlacedShape placed = collider->placed();
            if (std::ranges::count(parts, collider) > 0 && determinant(collider->object().placement().linear) != 0) {
                const Affine motion = driver.motion_of(collider->object(), share);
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

    // The ends, the places at which it pauses, and evenly spaced places between those.
    [[nodiscard]] std::vector<Machine::Station> stations_among(std::vector<Machine::Station> samples,
                                                               double seconds) const {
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
            static_cast<std::size_t>(std::min<double>(shortest_stop / seconds * path_samples, path_samples)) + 1;

        std::vector<Machine::Station> stations{samples.front()};
        double way = 0;
        for (std::size_t i = 1; i < samples.size(); ++i) {
            way += steps[i];
            const bool pauses =
                i + 1 == samples.size() || (i + pause < samples.size() && steps[i + 1] < same_place / 10 &&
                                            apart(samples[i], samples[i + pause]) < same_place);
            if (pauses ? way < same_place && stations.back().stop : way < spacing) continue;
            if (pauses && way < spacing / 2 && !stations.back().stop) stations.pop_back();
            stations.push_back(samples[i]);
            stations.back().stop = pauses;
            way = 0;
        }
        return stations;
    }

    void add_machine(const MachineDriver& driver, const Parts& parts) {
        const Manner manner = manner_of(driver);
        const bool aimed_at = manner.use && manner.trigger == nullptr;
        const bool waits = manner.trigger != nullptr || manner.use;
        const auto solid = std::ranges::find_if(parts, [](const Collider* part) { return !part->is_trigger(); });
        const bool is_once = driver.rail == nullptr && driver.animation->mode(driver.clip) == Animation::Mode::once;
        // What only a game can call stays where it is, as far as the level goes.
        if ((!waits && !is_once && (manner.holds || manner.rides)) || (aimed_at && traveller_ == Traveller::npc))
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
            samples.push_back(station_at(driver, parts, triggers, double(i) / path_samples, rigid));
        Machine machine{.stations = stations_among(std::move(samples), manner.seconds),
                        .needs_use = manner.use,
                        .aimed_at = aimed_at,
                        .seconds = manner.seconds + manner.wait};
        if (!rigid || machine.stations.size() == 1 || survey_.machines.size() + 1 >= navigation::no_machine) {
            const DBounds bounds = bounds_of((*solid)->placed());
            if (const auto swept = animated_bounds((*solid)->object(), bounds);
                swept && !bounds.grown(body_.radius / 2).contains(*swept))
                doubt(**solid, *swept, "changes shape");
            return;
        }
        set_drive(machine, manner, waits, parts);
        if (is_once && !waits) machine.rest = static_cast<navigation::StationId>(machine.stations.size() - 1);
        for (const LevelVolume& part : machine.stations.front().solids) survey_.roles[part.id] = ColliderRole::machine;
        survey_.moving += machine.stations.front().solids.size();
        survey_.machines.push_back(std::move(machine));
    }

    static void set_drive(Machine& machine, const Manner& manner, bool waits, const Parts& parts) {
        std::vector<Machine::Station>& stations = machine.stations;
        machine.circuit = stations.size() > 2 && !manner.holds && apart(stations.front(), stations.back()) < same_place;
        if (machine.circuit) stations.pop_back();
        // One that pauses nowhere, or that stops wherever its call ends, is boarded anywhere.
        const bool stops_anywhere = waits && !manner.holds && !manner.rides;
        if (stops_anywhere || (manner.loops && std::ranges::count(stations, true, &Machine::Station::stop) == 1))
            for (Machine::Station& station : stations) station.stop = true;
        // A call takes one of these past its pauses.
        if (manner.holds || manner.rides)
            for (std::size_t i = 1; i + (machine.circuit ? 0 : 1) < stations.size(); ++i) stations[i].stop = false;

        if (!waits && !manner.rides) return;
        machine.drive = manner.holds && !manner.use ? Machine::Drive::held : Machine::Drive::latched;
        if (machine.drive == Machine::Drive::held) return;
        Machine::Station now;
        for (const Collider* part : parts)
            if (!part->is_trigger()) now.solids.emplace_back(part->placed());
        for (navigation::StationId i = 0; i < stations.size(); ++i)
            if (stations[i].stop && apart(stations[i], now) < apart(stations[machine.rest], now)) machine.rest = i;
    }

    void add_loose(BodyId body, const Parts& parts) {
        const Simulation& simulation = physics_.simulation();
        DBounds bounds;
        for (const Collider* part : parts) bounds.add(bounds_of(part->placed()));
        const DVec3 size = bounds.size();
        survey_.moving += parts.size();
        if (std::max({size.x, size.y, size.z}) < smallest_obstacle * body_.radius) return;

        // A jointed body is a door if it stands upright, and otherwise something to walk on, such as a plank.
        const bool jointed = std::ranges::binary_search(jointed_, body);
        const Collider& first = *parts.front();
        const bool rolls = std::holds_alternative<Sphere>(first.placed().shape);
        const double drag = simulation.mass(body) * world_.options().gravity * first.definition().friction;
        const bool yields = jointed ? size.y > body_.step_height && size.y > std::min(size.x, size.z)
                                    : rolls || drag <= Character().push_force;
        if (yields && traveller_ == Traveller::npc) return;
        if (jointed && length(simulation.velocity(body)) + length(simulation.spin(body)) > body_.speed / 8)
            doubt(first, bounds, "swings or is driven");
        for (const Collider* part : parts)
            survey_.roles[id_of(*part)] = yields ? ColliderRole::machine : ColliderRole::immovable;
        if (!yields) return;
        if (!jointed) survey_.portable.push_back(bounds);
        Machine& cluster = cluster_for(bounds);
        for (const Collider* part : parts) cluster.stations.front().solids.emplace_back(part->placed(), id_of(*part));
    }

    // Bodies that lie too close together to walk between are pushed aside as one. They are listed in the order of their
    // making.
    Machine& cluster_for(const DBounds& bounds) {
        std::vector<Machine>& machines = survey_.machines;
        const bool joins = cluster_.grown(2 * body_.radius).overlaps(bounds) &&
                           machines.back().stations.front().solids.size() < most_in_a_cluster;
        if (!joins && machines.size() + 1 < navigation::no_machine) {
            machines.push_back({.drive = Machine::Drive::loose, .stations = {{}, {}}});
            cluster_ = {};
        }
        cluster_.add(bounds);
        return machines.back();
    }

    const World& world_;
    const MoverSettings& body_;
    Traveller traveller_;
    const Physics& physics_;
    MachineSurvey survey_;
    std::map<std::tuple<ObjectId, bool, std::size_t>, std::pair<MachineDriver, Parts>> driven_;
    std::map<BodyId, Parts> loose_;
    std::vector<BodyId> jointed_;
    DBounds cluster_; ///< Of the last loose machine.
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
