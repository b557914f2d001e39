#include "amble/world/play/routes/world_level.hpp"

#include <algorithm>

#include "amble/geometry/shapes/placing.hpp"
#include "amble/physics/bodies/facets.hpp"
#include "amble/physics/coupling/solids.hpp"
#include "amble/world/character/locomotion.hpp"
#include "amble/world/components/marks.hpp"
#include "amble/world/play/jump_pad.hpp"
#include "amble/world/play/ladder.hpp"
#include "amble/world/play/water.hpp"
#include "amble/world/share.hpp"
#include "amble/world/systems.hpp"

namespace amble::detail {
using navigation::LevelVolume;
using navigation::Machine;
using navigation::MachineId;
using navigation::StationId;

namespace {
LevelVolume volume_of(const Mark& mark) {
    return LevelVolume(place(Box{Vec3(mark.size() / 2.0)}, mark.object().placement()));
}
} // namespace

Command command_of(const navigation::Controls& controls) {
    Command command{.yaw = controls.yaw, .pitch = controls.pitch};
    command.keys.set(Key::forward, controls.forward > 0);
    command.keys.set(Key::back, controls.forward < 0);
    command.keys.set(Key::sprint, controls.gait == navigation::Gait::sprint);
    command.keys.set(Key::crouch, controls.gait == navigation::Gait::crouch);
    command.keys.set(Key::jump, controls.jump);
    command.keys.set(Key::use, controls.use);
    return command;
}

WorldLevel::WorldLevel(const World& world, const MoverSettings& body, Traveller traveller)
    : SearchLevel(body, world.options().kernel, world.lowest()), world_(world),
      survey_(survey_machines(world, body, traveller)) {
    for (Machine& machine : std::exchange(survey_.machines, {})) add_machine(std::move(machine));
    const std::span<Collider* const> colliders = physics_of(world).colliders();
    for (std::size_t id = 0; id < colliders.size(); ++id) {
        const Collider* collider = colliders[id];
        if (collider != nullptr && collider->is_trigger() && survey_.roles[id] == ColliderRole::fixed &&
            (collider->definition().collides_with & character_layer) != 0)
            add_trigger(*collider);
    }
    world.each<Goal>([&](const Goal& goal) { add_goal(goal.object(), volume_of(goal)); });
    world.each<Forbidden>([&](const Forbidden& mark) { add_goal(mark.object(), volume_of(mark)); });
    const double respawn_height = bottom_ - Character::respawn_depth;
    world.each<FallZone>([&](const FallZone& zone) {
        // A fall is followed as far as a zone that lies under the level.
        const double top = fall_zones_.emplace_back(volume_of(zone)).bounds.max.y;
        if (top > respawn_height) bottom_ = std::min(bottom_, top);
    });
    for (const Machine& machine : machines()) bottom_ = std::min(bottom_, machine.bounds.min.y);
}

void WorldLevel::add_trigger(const Collider& trigger) {
    const GameObject& object = trigger.object();
    const LevelVolume volume(trigger.placed());
    add_goal(object, volume);
    if (Ladder* ladder = object.get<Ladder>()) ladders_.push_back({share(ladder), volume});
    if (JumpPad* pad = object.get<JumpPad>()) pads_.push_back({share(pad), volume});
    for (const GameObject* link = &object; link != nullptr; link = link->parent())
        if (link->get<Water>() != nullptr) waters_.push_back(volume);
}

void WorldLevel::add_goal(const GameObject& object, const LevelVolume& volume) {
    goals_.push_back(volume);
    goal_objects_.push_back(object.shared_from_this());
}

bool WorldLevel::add_bystanders(const Character& character) {
    const Simulation& simulation = physics_of(world_).simulation();
    const DBounds around = bounds_around(character.mover().body()).grown(body().standing_height());
    simulation.visit_near(around, {character_layer, false, Physics::body_of(character.object())}, [&](ColliderId id) {
        if (is_character(simulation, id))
            bystanders_.emplace_back(simulation.placed(id), static_cast<std::uint32_t>(id));
    });
    return !bystanders_.empty();
}

void WorldLevel::gather_fixed(const Region& region, FacetSink& sink) const {
    constexpr double rounding = 0.001; // Metres: bounds are worked out in floats, and facets in doubles.
    const Simulation& simulation = physics_of(world_).simulation();
    bool wanted = true;
    for (const LevelVolume& other : bystanders_)
        wanted = wanted && gather_shape(other.shape.shape, other.shape.pose, ColliderId{other.id}, region, sink);
    simulation.visit_near(
        region.box.grown(region.reach + rounding), {.as_layers = character_layer}, [&](ColliderId id) {
            const auto index = static_cast<std::size_t>(id);
            const ColliderRole role = index < survey_.roles.size() ? survey_.roles[index] : ColliderRole::fixed;
            if (!wanted || role == ColliderRole::machine || is_character(simulation, id)) return;
            if (role != ColliderRole::immovable && is_loose(simulation, id)) return;
            const PlacedShape& placed = simulation.placed(id);
            wanted = gather_shape(placed.shape, placed.pose, id, region, sink);
        });
}

void WorldLevel::tick(Mover& mover, const navigation::Controls& controls, const DVec3& ahead,
                      TriggerEffects& effects) const {
    const Command command = command_of(controls);
    tick_on_surfaces(mover, intent_of(command, ahead, mover, effects), physics_of(world_));
    effects.climb_axis.reset();
    for (const auto& [ladder, trigger] : ladders_)
        if (trigger.touches(mover.body()) && ladder->enabled()) effects.climb_axis = ladder->climb_axis(mover, command);
    for (const auto& [pad, trigger] : pads_)
        if (const auto velocity =
                trigger.touches(mover.body()) && pad->enabled() ? pad->launch_for(mover) : std::nullopt)
            mover.launch(*velocity);
    if (!waters_.empty()) effects.water_surface = water_at(mover.body());
}

std::optional<double> WorldLevel::water_at(const UprightCapsule& body) const {
    std::optional<double> surface;
    for (const LevelVolume& water : waters_)
        if (water.touches(body)) surface = water.bounds.max.y;
    return surface;
}

double WorldLevel::distance_from(const navigation::MachineAt& at) const {
    double farthest = 0;
    for (const LevelVolume& solid : machines()[at.machine].stations[at.station].solids)
        if (const Collider* collider = physics_of(world_).collider_of(ColliderId{solid.id}))
            farthest = std::max(farthest, distance_between(solid.shape.pose, collider->placed().pose, solid.bounds));
    return farthest;
}

StationId WorldLevel::nearest_station(MachineId machine) const {
    StationId nearest = 0;
    const auto count = static_cast<StationId>(machines()[machine].stations.size());
    for (StationId station = 1; station < count; ++station)
        if (distance_from({machine, station}) < distance_from({machine, nearest})) nearest = station;
    return nearest;
}

WorldLevel::SearchStart WorldLevel::start_of(const Character& character) const {
    SearchStart start{character.mover().state()};
    MoverState& state = start.state;
    state.flying = false;
    each_machine_near({state.feet, state.feet}, [&](MachineId id) {
        const Machine& machine = machines()[id];
        if (machine.drive == Machine::Drive::loose) return;
        const StationId station = nearest_station(id);
        const bool rides = machine_under(state) == id;
        const auto is_in_the_way = [&](const LevelVolume& solid) { return solid.touches(character.mover().body()); };
        if (rides || machine.drive == Machine::Drive::held ||
            std::ranges::any_of(machine.stations[machine.rest].solids, is_in_the_way))
            start.arrangement = with(start.arrangement, {id, station}).value_or(start.arrangement);
        if (!rides) return;
        const std::uint32_t ground = state.ground->contact.facet.collider;
        const auto part = std::ranges::find(machine.stations[station].solids, ground, &LevelVolume::id);
        const Pose& now = physics_of(world_).simulation().placed(ColliderId{ground}).pose;
        if (part->shape.pose == now) return;
        const DVec3 shift = part->shape.pose * (inverse(now) * state.feet) - state.feet;
        state.feet += shift;
        state.ground->contact.point += shift;
        state.ground->level += shift.y;
    });
    return start;
}
} // namespace amble::detail
