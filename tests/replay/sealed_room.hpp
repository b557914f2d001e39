#pragma once
#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "amble/geometry/angles.hpp"
#include "amble/geometry/random.hpp"
#include "amble/world/components/collider.hpp"
#include "amble/world/components/rigidbody.hpp"
#include "amble/world/play/jump_pad.hpp"
#include "amble/world/play/ladder.hpp"
#include "amble/world/play/npc.hpp"
#include "amble/world/play/rail.hpp"
#include "amble/world/play/toys.hpp"
#include "amble/world/play/water.hpp"
#include "amble/world/sandbox.hpp"
#include "testing/axis_distance.hpp"
#include "testing/box_mesh.hpp"

// A generated, closed room full of machines, bodies and characters, and a judge of it that uses none of amble's
// collision code: it knows each thing only as a box or a ball at its object's pose.
namespace amble::testing {
class SealedRoom {
public:
    explicit SealedRoom(Random& random)
        : random_(random), half_{random.between(2.5, 5), random.between(1.6, 3), random.between(2.5, 5)} {}

    void build(Sandbox& sandbox) {
        world_ = &sandbox.world();
        settings_ = world_->options().settings;
        add_walls();
        for (int i = random_.below(3); i > 0; --i)
            add_solid(world_->create("shelf", {off_center(), any_heading()}), any_size(), 0);
        for (int i = 1 + random_.below(3); i > 0; --i) add_machine();
        for (int i = random_.below(3); i > 0; --i) add_body();
        for (int i = random_.below(3); i > 0; --i) add_walker(i);
        add_devices();
        characters_.push_back(&sandbox.player());
    }

    [[nodiscard]] bool has_inside(const UprightCapsule& body) const {
        return DBounds{half_ * DVec3(-1, 0, -1), half_ * DVec3(1, 2, 1)}
            .grown(rounding - body.radius)
            .contains(DBounds{body.base, body.base + upward(body.shaft)});
    }

    /// A flight that ended inside a static closed mesh would leave the body there, as in another room.
    [[nodiscard]] bool lets_fly(const UprightCapsule& body) const {
        const auto holds_it = [&](const Thing& thing) {
            return thing.object && thing.object->name() == "shelf" && depth_in(thing, body) > 0;
        };
        return has_inside(body) && std::ranges::none_of(things_, holds_it);
    }

    /// What is wrong now, or nothing.
    [[nodiscard]] std::string fault() {
        note_toys();
        for (const Character* character : characters_) {
            if (character->mover().state().flying) continue;
            const UprightCapsule body = character->mover().body();
            const std::string& name = character->object().name();
            if (!has_inside(body)) return name + " is outside the room";
            for (const Thing& thing : things_)
                if (const double depth = thing.object ? depth_in(thing, body) : 0; depth > thing.allowance + rounding)
                    return fmt::format("{} is {} m inside {}", name, depth, thing.object->name());
            for (const Character* other : characters_)
                if (other != character && !other->mover().state().flying &&
                    depth_between(body, other->mover().body()) > rounding)
                    return name + " is inside " + other->object().name();
        }
        return {};
    }

private:
    static constexpr double rounding = 1e-5; // Metres: shapes keep their sizes in floats.
    static constexpr double loose = 0.01;
    static constexpr std::array<DVec3, 3> homes{{{0, 0, 0}, {-0.8, 0, 0.8}, {0.8, 0, 0.8}}}; ///< The player's first.

    struct Thing {
        Handle object;
        DVec3 half; ///< Of a box, which is a point for a ball.
        double radius;
        double allowance;
    };

    static double depth_in(const Thing& thing, const UprightCapsule& body) {
        const DVec3 offset = body.base - thing.object->world_position();
        const double reach = body.radius + thing.radius;
        if (length(horizontal(offset)) > length(thing.half) + reach) return 0;
        const DQuat back = conjugate(thing.object->world_rotation());
        const DVec3 base = back * offset;
        const DVec3 shaft = back * upward(body.shaft);
        const auto distance_at = [&](double share) {
            return length(glm::max(abs(base + shaft * share) - thing.half, 0.0));
        };
        if (distance_at(0.5) > reach + body.shaft / 2) return 0;
        return reach - least_of(distance_at);
    }

    static double depth_between(const UprightCapsule& a, const UprightCapsule& b) {
        const double apart = std::max({a.base.y - b.base.y - b.shaft, b.base.y - a.base.y - a.shaft, 0.0});
        return a.radius + b.radius - length(horizontal(a.base - b.base) + upward(apart));
    }

    DVec3 anywhere() { return random_.in_cube(0.85) * half_ + upward(half_.y); }
    // The middle is left free of what never moves, so that a respawn has somewhere to go.
    DVec3 off_center() {
        const DVec3 side = look_direction(90 * random_.below(4)) * half_;
        return side + upward(random_.between(0.1, 2));
    }
    DQuat any_heading() { return rotation_from(random_.chance(0.5) ? 0 : random_.between(0, 360)); }
    double spread(double least, double most) { return least * std::pow(most / least, random_.between(0, 1)); }
    Vec3 any_size() {
        Vec3 half = DVec3{random_.between(0.2, 1.1), random_.between(0.2, 1.1), random_.between(0.2, 1.1)};
        if (random_.chance(0.5)) half[random_.below(3)] = static_cast<float>(spread(0.002, 0.1));
        return half;
    }

    void add_walls() {
        if (random_.chance(0.7)) {
            world_->create("room", {upward(half_.y)}).add<Collider>(box_mesh(half_));
            return;
        }
        for (int side = 0; side < 6; ++side) {
            DVec3 outward{0};
            outward[side / 2] = side % 2 == 0 ? 1 : -1;
            const double thickness = spread(0.01, 1);
            const DVec3 half = glm::mix(half_ + 1.0, DVec3(thickness), abs(outward));
            world_->create("wall", {upward(half_.y) + outward * (half_ + thickness)}).add<Collider>(Box{half});
        }
    }

    void add_solid(GameObject& object, Vec3 half, double allowance) {
        const int kind = random_.below(allowance > 0 ? 3 : 5);
        if (kind == 0) {
            object.add<Collider>(Sphere{std::max(half.x, 0.05f)});
            things_.push_back({object, DVec3(0), std::max(half.x, 0.05f), allowance});
            return;
        }
        if (allowance > 0) half = glm::max(half, 0.03f);
        things_.push_back({object, half, 0, allowance});
        // A character that is spawned inside a closed mesh is meant to be there, as in a cabin.
        const auto is_inside = [&](const DVec3& home) {
            return depth_in(things_.back(), {home + upward(0.4), 1.1, 0.4}) > 0;
        };
        const bool as_shape = kind < 3 || std::ranges::any_of(homes, is_inside);
        object.add<Collider>(as_shape ? Shape(Box{half}) : Shape(box_mesh(half)));
    }

    void add_machine() {
        const DVec3 start = anywhere();
        GameObject& machine = world_->create("machine", {start});
        Rail::Definition rail{.mode = random_.chance(0.5) ? Rail::Mode::shuttle : Rail::Mode::loop,
                              .speed = random_.chance(0.6) ? spread(0.3, 5) : spread(5, 50),
                              .acceleration = spread(2, 3000),
                              .wait = random_.between(0, 1.5),
                              .turn = random_.chance(0.35)};
        for (int i = 1 + random_.below(3); i > 0; --i) {
            const DVec3 way = anywhere() * DVec3(1.3, 1, 1.3) - upward(random_.between(0, 1.5)) - start;
            rail.points.push_back(random_.chance(0.3) ? upward(way.y) : random_.chance(0.5) ? horizontal(way) : way);
        }
        if (random_.chance(0.3)) machine.add<Rigidbody>({.motion = Motion::kinematic});
        for (int i = 1 + random_.below(2); i > 0; --i) {
            const DQuat turn =
                random_.chance(0.25) ? rotation_about(random_.direction(), random_.between(0, 180)) : any_heading();
            GameObject& part = machine.create("part", {random_.in_cube(1), turn});
            // The judge cannot see through a one-sided deck, so only amble's own check of crossing covers those.
            if (random_.chance(0.15))
                part.add<Collider>(deck_mesh(random_.between(0.5, 2), true));
            else
                add_solid(part, any_size(), 0);
        }
        machine.add<Rail>(rail);
    }

    void add_body() {
        GameObject& body = world_->create("body", {anywhere() * 0.7 + upward(0.6), any_heading()});
        add_solid(body, any_size() * 0.6f, loose);
        body.add<Rigidbody>({.mass = spread(0.5, 3000)});
    }

    void add_walker(int number) {
        GameObject& walker = world_->create(fmt::format("walker {}", number), {homes.at(number)});
        Settings settings = settings_;
        settings.mover = {.radius = random_.between(0.2, 0.4), .height = random_.between(0.5, 1.9)};
        Character& character = walker.add<Character>(settings);
        if (random_.chance(0.6))
            walker.add<Follow>({.distance = random_.between(0, 2)});
        else
            walker.add<Wander>({.pace = 1, .wait = 0.3});
        characters_.push_back(&character);
    }

    void add_devices() {
        if (random_.chance(0.2)) world_->create("ladder", {{0, 0, -half_.z}}).add<Ladder>({.height = 2});
        if (random_.chance(0.2)) {
            GameObject& pad = world_->create("pad", {horizontal(anywhere())});
            pad.add<Collider>({.trigger = true});
            pad.add<JumpPad>({.height = spread(1, 50), .target = random_.in_cube(20)});
        }
        if (random_.chance(0.1)) {
            GameObject& pool = world_->create("pool", {horizontal(anywhere())});
            pool.add<Collider>({.shape = Box{{2, 2, 2}}, .trigger = true});
            pool.add<Water>();
        }
    }

    // A wedge is left to amble's own check.
    void note_toys() {
        if (std::exchange(objects_seen_, world_->objects_made()) == world_->objects_made()) return;
        std::erase_if(things_, [](const Thing& thing) { return !thing.object || thing.object->get<Toy>() != nullptr; });
        for (const auto& object : world_->root().children()) {
            const auto* collider = object->get<Toy>() != nullptr ? object->get<Collider>() : nullptr;
            if (collider == nullptr) continue;
            const Shape& shape = collider->definition().shape;
            if (const auto* ball = std::get_if<Sphere>(&shape))
                things_.push_back({*object, DVec3(0), ball->radius, loose});
            if (const auto* box = std::get_if<Box>(&shape)) things_.push_back({*object, box->half_extents, 0, loose});
        }
    }

    Random& random_;
    DVec3 half_;
    World* world_ = nullptr;
    Settings settings_;
    std::vector<Thing> things_;
    std::vector<const Character*> characters_;
    ObjectId objects_seen_ = 0;
};
} // namespace amble::testing
