#include "amble/replay/record/influence.hpp"

#include <algorithm>
#include <typeindex>

#include "amble/replay/record/events.hpp"
#include "amble/world/character/character_body.hpp"
#include "amble/world/components/joint.hpp"
#include "amble/world/components/light.hpp"
#include "amble/world/components/marks.hpp"
#include "amble/world/components/mesh.hpp"
#include "amble/world/components/rigidbody.hpp"
#include "amble/world/components/sky.hpp"
#include "amble/world/components/sprite.hpp"
#include "amble/world/components/user_data.hpp"
#include "amble/world/play/animation.hpp"
#include "amble/world/play/audio_source.hpp"
#include "amble/world/play/jump_pad.hpp"
#include "amble/world/play/ladder.hpp"
#include "amble/world/play/npc.hpp"
#include "amble/world/play/rail.hpp"
#include "amble/world/play/routes/machine_driver.hpp"
#include "amble/world/play/routes/wayfinder.hpp"
#include "amble/world/play/target.hpp"
#include "amble/world/play/toys.hpp"
#include "amble/world/play/water.hpp"
#include "amble/world/systems.hpp"

namespace amble::detail {
namespace {
template <class... Types>
bool is_one_of(const Component& component) {
    return ((typeid(component) == typeid(Types)) || ...);
}

// A type that is missing here only makes recordings check more.
bool is_built_in(const Component& component) {
    return is_one_of<Mesh, Collider, Rigidbody, Light, Sky, Sprite, UserData, Camera, ManualInput, Character,
                     CharacterBody, Hands, Joint, Rail, Animation, Locomotion, Patrol, Follow, Wander, Wayfinder, Zone,
                     JumpPad, Ladder, Water, Target, Toy, AudioSource, Goal, Forbidden, FallZone>(component);
}
} // namespace

bool is_free_mover(const GameObject& object) {
    const auto* body = object.get<Rigidbody>();
    return body != nullptr ? body->definition().motion == Motion::dynamic : object.get<Character>() != nullptr;
}

bool has_game_components(const Sandbox& sandbox) {
    bool found = false;
    const auto look_at = [&](const GameObject& object) {
        for (const auto& component : object.components()) found = found || !is_built_in(*component);
    };
    look_at(sandbox.world().root());
    sandbox.world().each_object(look_at);
    return found;
}

Influence::Influence(const Sandbox& sandbox) : sandbox_(sandbox), objects_seen_(sandbox.initial_objects().made) {
    const GameObject& player = sandbox.player().object();
    reach(player);
    sandbox.world().each<Follow>([&](const Follow& follow) {
        if (follow.definition().target == player.name()) chasers_.emplace_back(follow.object());
    });
}

const std::vector<Influence::Cause>& Influence::causes_of(const GameObject& object) {
    const auto [entry, is_new] = causes_.try_emplace(object.id());
    std::vector<Cause>& causes = entry->second;
    if (!is_new) return causes;
    for (const GameObject* link = &object; link != nullptr; link = link->parent())
        if (is_free_mover(*link)) return causes = {{link->id()}};
    for (const MachineDriver& driver : drivers_of(object)) {
        Cause& cause =
            causes.emplace_back(driver.rail != nullptr ? Cause{driver.rail->object().id()}
                                                       : Cause{driver.animation->object().id(), driver.clip + 1});
        if (const GameObject* trigger = driver.manner().trigger) cause.trigger = trigger->id();
    }
    return causes;
}

bool Influence::can_move(const GameObject& object) {
    return !causes_of(object).empty();
}

bool Influence::reached(const GameObject& object) {
    return object.id() >= sandbox_.initial_objects().made ||
           std::ranges::any_of(causes_of(object), [&](const Cause& cause) {
               return reached_.contains(cause.key()) || (cause.trigger && visited_triggers_.contains(*cause.trigger));
           });
}

void Influence::reach(const GameObject& object) {
    if (object.id() >= sandbox_.initial_objects().made) return;
    for (const Cause& cause : causes_of(object)) reached_.insert(cause.key());
}

void Influence::note_player() {
    const Character& player = sandbox_.player();
    const World& world = sandbox_.world();
    for (const MoverContact& contact : player.mover().contacts())
        if (const GameObject* object = world.object_of(contact.facet)) reach(*object);
    if (const Hands* hands = player.object().get<Hands>())
        if (const GameObject* held = hands->held()) reach(*held);
    if (player.command().keys.has(Key::use))
        world.each<Animation>([&](const Animation& animation) {
            for (const std::size_t clip : animation.clips_used_by(player))
                reached_.insert({animation.object().id(), clip + 1});
        });
    std::erase_if(chasers_, [&](const Handle& chaser) {
        const Follow* follow = chaser ? chaser->get<Follow>() : nullptr;
        if (follow == nullptr) return true;
        if (distance(chaser->world_position(), player.mover().feet()) > follow->definition().range) return false;
        reach(*chaser);
        return true;
    });
}

// A shot leaves a spark where it hits, and what it hit has moved for only one tick since.
void Influence::note_new_objects() {
    const World& world = sandbox_.world();
    const ObjectId first_new = std::exchange(objects_seen_, world.objects_made());
    if (first_new == objects_seen_) return;
    constexpr float knock = 0.3f; // Metres.
    for (const auto& object : world.root().children())
        if (object->id() >= first_new && object->get<Rigidbody>() == nullptr)
            for (const Collider* collider : world.overlapping({Sphere{knock}, {object->world_position()}}))
                reach(collider->object());
    world.each_object([&](const GameObject& object) {
        if (const Target* target = object.get<Target>(); target != nullptr && target->hits() > 0) reach(object);
    });
}

void Influence::note_events() {
    for (const CollisionEvent& event : sandbox_.world().events()) {
        for (const auto& [one, other] : {std::pair(event.own, event.other), std::pair(event.other, event.own)}) {
            if (one->is_trigger() || !reached(one->object())) continue;
            if (!other->is_trigger()) reach(other->object());
            if (!other->is_trigger() || one->object().get<Character>() == nullptr) continue;
            for (const GameObject* link = &other->object(); link != nullptr; link = link->parent())
                visited_triggers_.insert(link->id());
        }
    }
}

void Influence::note_contacts() {
    const Physics& physics = physics_of(sandbox_.world());
    const Simulation& simulation = physics.simulation();
    const auto object_of = [&](BodyId body) {
        const GameObject* object = nullptr;
        simulation.visit_colliders(body, [&](ColliderId id) {
            if (const Collider* collider = physics.collider_of(id)) object = &collider->object();
        });
        return object;
    };
    // A push goes through a whole row of bodies in one step.
    std::vector<BodyId> open;
    for (const BodyId body : simulation.moved())
        if (const GameObject* object = simulation.has(body) ? object_of(body) : nullptr;
            object != nullptr && reached(*object))
            open.push_back(body);
    while (!open.empty()) {
        const BodyId body = open.back();
        open.pop_back();
        simulation.visit_linked(body, [&](BodyId linked) {
            const GameObject* object = object_of(linked);
            if (object == nullptr || !can_move(*object) || reached(*object)) return;
            reach(*object);
            open.push_back(linked);
        });
    }
}

void Influence::after_tick() {
    note_player();
    note_new_objects();
    note_events();
    note_contacts();
}
} // namespace amble::detail
