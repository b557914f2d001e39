#include "amble/audit/search/static_level.hpp"

#include <algorithm>

#include "amble/geometry/shapes/collision.hpp"
#include "amble/geometry/shapes/placing.hpp"
#include "amble/world/components/marks.hpp"
#include "amble/world/components/rigidbody.hpp"
#include "amble/world/play/animation.hpp"
#include "amble/world/play/jump_pad.hpp"
#include "amble/world/play/ladder.hpp"
#include "amble/world/play/rail.hpp"
#include "amble/world/play/water.hpp"
#include "amble/world/systems.hpp"

namespace amble::search {
namespace {
constexpr double beside = 4; // Radii from a thing that moves, within which one can get onto it.

LevelVolume volume_of(const Mark& mark) {
    return {mark.object(), place(Box{Vec3(mark.size() / 2.0)}, mark.object().placement())};
}

const Rail* rail_carrying(const GameObject* object) {
    for (; object != nullptr; object = object->parent())
        if (const Rail* rail = object->get<Rail>(); rail != nullptr && rail->enabled()) return rail;
    return nullptr;
}

// Where `bounds` is at points along the rail that are about `interval` apart.
std::vector<DBounds> stations(const DBounds& bounds, const Rail& rail, double interval) {
    constexpr double most_stations = 200;
    const int count = static_cast<int>(std::min(rail.length() / interval, most_stations)) + 1;
    const DMat3 to_world = rail.object().parent()->placement().linear;
    std::vector<DBounds> all;
    for (int i = 0; i <= count; ++i) {
        const DVec3 shift =
            to_world * (rail.transform_at(rail.length() * i / count).position - rail.object().transform().position);
        all.push_back({bounds.min + shift, bounds.max + shift});
    }
    return all;
}
} // namespace

LevelVolume::LevelVolume(const GameObject& of, PlacedShape placed)
    : object(&of), shape(std::move(placed)), bounds(amble::bounds_of(shape)) {}

bool LevelVolume::touches(const UprightCapsule& body) const {
    if (!bounds.overlaps(DBounds{body.base, body.base + upward(body.shaft)}.grown(body.radius))) return false;
    const Capsule capsule{static_cast<float>(body.radius), static_cast<float>(body.radius + body.shaft / 2)};
    return check_collision(PlacedShape{capsule, {body.base + upward(body.shaft / 2)}}, shape).has_value();
}

StaticLevel::StaticLevel(const Sandbox& sandbox) : sandbox_(sandbox), bottom_(sandbox.world().lowest()) {
    const World& world = sandbox.world();
    const double respawn_height = bottom_ - Character::respawn_depth;
    for (const Collider* collider : detail::physics_of(world).colliders())
        moves_.push_back(collider != nullptr && take_note_of(*collider));
    world.each<Goal>([&](const Goal& goal) { goals_.push_back(volume_of(goal)); });
    world.each<FallZone>([&](const FallZone& zone) {
        // A fall is followed as far as a zone that lies under the level.
        const double top = fall_zones_.emplace_back(volume_of(zone)).bounds.max.y;
        if (top > respawn_height) bottom_ = std::min(bottom_, top);
    });
}

// Returns whether it moves.
bool StaticLevel::take_note_of(const Collider& collider) {
    const GameObject& owner = collider.body_object();
    const Rigidbody* rigidbody = owner.get<Rigidbody>();
    const bool walks = owner.get<Character>() != nullptr;
    const Rail* rail = rail_carrying(&collider.object());
    const bool moves = walks || rail != nullptr || is_animated(collider.object()) ||
                       (rigidbody != nullptr && rigidbody->definition().motion != Motion::fixed);
    const LevelVolume volume(collider.object(), collider.placed());
    if (collider.is_trigger()) {
        if (!moves && (collider.definition().collides_with & character_layer) != 0) add_trigger(volume);
        return moves;
    }
    if (moves && &owner != &sandbox_.player().object()) ++moving_;
    if (!moves || walks) return moves;

    const double reach = beside * body().radius;
    const DBounds range = animated_bounds(collider.object(), volume.bounds).value_or(volume.bounds).grown(reach);
    for (const DBounds& station : rail != nullptr ? stations(range, *rail, reach) : std::vector{range})
        moving_ranges_.push_back(station);
    return true;
}

void StaticLevel::add_trigger(const LevelVolume& trigger) {
    goals_.push_back(trigger);
    if (const Ladder* ladder = trigger.object->get<Ladder>()) ladders_.push_back({ladder, trigger});
    if (const JumpPad* pad = trigger.object->get<JumpPad>()) pads_.push_back({pad, trigger});
    for (const GameObject* link = trigger.object; link != nullptr; link = link->parent())
        if (link->get<Water>() != nullptr) waters_.push_back(trigger);
}

void StaticLevel::gather(const Region& region, FacetSink& sink) const {
    struct Sieve final : FacetSink {
        Sieve(const std::vector<bool>& left_out, FacetSink& to) : moves(left_out), sink(to) {}
        bool add(const Facet& facet) override { return moves[facet.id.collider] || sink.add(facet); }
        [[nodiscard]] const SweptAxis* swept_axis() const override { return sink.swept_axis(); }
        const std::vector<bool>& moves;
        FacetSink& sink;
    } sieve(moves_, sink);
    sandbox_.world().obstacles().gather(region, sieve);
}

UprightCapsule StaticLevel::body_at(const DVec3& feet, bool crouched) const {
    const double height = crouched ? body().crouching_height() : body().standing_height();
    return {feet + upward(body().radius), height - 2 * body().radius, body().radius};
}

bool StaticLevel::in_fall_zone(const UprightCapsule& body) const {
    return std::ranges::any_of(fall_zones_, [&](const LevelVolume& zone) { return zone.touches(body); });
}

bool StaticLevel::is_refuge(const DVec3& feet) const {
    return in_fall_zone(body_at(feet, false)) ||
           std::ranges::any_of(moving_ranges_, [&](const DBounds& range) { return range.contains(feet); });
}
} // namespace amble::search
