#include "amble/world/play/npc.hpp"

#include <algorithm>
#include <bit>

#include "amble/geometry/angles.hpp"
#include "amble/support/error.hpp"
#include "amble/support/text.hpp"
#include "amble/world/archive.hpp"
#include "amble/world/components/character.hpp"
#include "amble/world/play/find.hpp"
#include "amble/world/play/routes/wayfinder.hpp"
#include "amble/world/world.hpp"

namespace amble {
namespace {
constexpr double turn_per_tick = 300 * tick_seconds; // Degrees.
constexpr double arrival = 0.2;                      // Metres from a goal that count as there.
constexpr double least_progress = 0.3;               // The share of its pace below which it counts as held up.
constexpr double detour_range = 3;                   // Times a follower's range.
constexpr int ticks_before_sidestep = 12;
constexpr int sidestep_ticks = 20;
constexpr int ticks_before_replanning = ticks_per_second;
constexpr int ticks_before_giving_up = 3 * ticks_per_second;
} // namespace

const Character& Npc::character() const {
    const Character* found = object().get<Character>();
    if (found == nullptr) throw Error(quote(object().name()) + " needs a character to walk with");
    return *found;
}

double Npc::distance_to(const DVec3& place) const {
    return length(horizontal(place - character().mover().feet()));
}

bool Npc::stuck() const {
    return held_up_ >= ticks_before_giving_up;
}

bool Npc::drop_towards(const DVec3& direction) const {
    constexpr double safe_steps = 3; // Stairs fall away ahead, and are no drop.
    const Mover& mover = character().mover();
    const MoverSettings& body = mover.settings();
    const double above = body.radius + body.step_height;
    const Ray down{mover.feet() + direction * body.radius + upward(above), upward(-1),
                   above + body.radius + safe_steps * body.step_height};
    return mover.grounded() && !world().cast_ray(down, {.ignored = &object()});
}

Command Npc::stand_still() {
    held_up_ = 0;
    sidestep_ = 0;
    return {.yaw = character().command().yaw};
}

Command Npc::head_for(const DVec3& place, double pace) {
    if (!world().options().settings.path_finding) return steer_to(place, pace, false);
    const auto guidance = detail::Wayfinder::of(world()).guide(character(), place, held_up_ >= ticks_before_replanning);
    direct_ = !guidance.on_route && !guidance.waits;
    if (!guidance.command && !guidance.waits) return steer_to(guidance.toward, pace, guidance.drops);
    held_up_ = sidestep_ = 0;
    return guidance.command ? *guidance.command : steer_to(place, 0, false);
}

// From -1 for left to 1 for right: how to step round another character that is just ahead. Of two who meet, both go
// right.
double Npc::veer_from_others(const DVec3& way, double distance) const {
    constexpr double look_ahead = 3; // Radii.
    const UprightCapsule body = character().mover().body();
    const double reach = std::min(look_ahead * body.radius, distance - 2 * body.radius);
    if (reach <= 0) return 0;
    const auto other = world().cast_sphere({body.base, way, reach}, static_cast<float>(body.radius),
                                           {.layers = character_layer, .ignored = &object()});
    const Character* walker = other ? other->object->get<Character>() : nullptr;
    if (walker == nullptr || dot(walker->mover().velocity(), way) > length(character().mover().velocity()) / 2)
        return 0;
    const double to_the_right = dot(walker->mover().feet() - body.base, cross(way, upward(1)));
    return to_the_right > body.radius / 4 ? -1 : 1;
}

// Of NPCs that block each other, as in a doorway, the one nearest to where they are going goes first.
bool Npc::should_give_way(const DVec3& place) const {
    const UprightCapsule body = character().mover().body();
    const DVec3 way = unit_or_zero(horizontal(place - body.base));
    const DVec3 right = cross(way, upward(1));
    return std::ranges::any_of(
        std::array{way, unit_or_zero(way + 2.0 * right), unit_or_zero(way - 2.0 * right)}, [&](const DVec3& towards) {
            const auto hit = world().cast_sphere({body.base, towards, body.radius}, static_cast<float>(body.radius / 2),
                                                 {.layers = character_layer, .ignored = &object()});
            const Npc* other = hit ? hit->object->get<Npc>() : nullptr;
            return other != nullptr && (other->held_up_ > 0 || other->sidestep_ != 0) &&
                   std::pair(other->distance_to(place), other->object().id()) <
                       std::pair(distance_to(place), object().id());
        });
}

Command Npc::steer_to(const DVec3& place, double pace, bool may_drop) {
    const Mover& mover = character().mover();
    const DVec3 way = unit_or_zero(horizontal(place - mover.feet()));
    const double yaw = character().command().yaw;
    const double error = wrap_degrees(yaw_of(way) - yaw);
    Command command{.yaw = static_cast<float>(wrap_degrees(yaw + std::clamp(error, -turn_per_tick, turn_per_tick)))};
    // It walks only as far as it faces the goal, and so never circles it.
    const double forward = pace * std::max(0.0, sine_cosine(error).cosine);
    if (forward == 0) return command;

    if (sidestep_ < 0) {
        ++sidestep_;
        if (!drop_towards(-look_direction(command.yaw))) command.stick_forward = static_cast<float>(-pace / 2);
        return command;
    }
    const bool progressing = dot(mover.velocity(), way) > least_progress * forward * mover.settings().speed;
    held_up_ = progressing ? 0 : std::min(held_up_, ticks_before_giving_up) + 1;
    sidestep_ = held_up_ >= ticks_before_sidestep ? sidestep_ticks : std::max(sidestep_ - 1, 0);
    if (sidestep_ == sidestep_ticks && world().options().settings.path_finding && should_give_way(place)) {
        // Each waits for a time of its own, so that they do not all come back together.
        sidestep_ =
            -sidestep_ticks - static_cast<int>((std::uint64_t{7} * object().id() + world().ticks()) % sidestep_ticks);
        return command;
    }
    double right = sidestep_ > 0 ? pace : 0;
    if (right == 0 && world().options().settings.path_finding) right = pace * veer_from_others(way, distance_to(place));
    const DVec3 heading = look_direction(command.yaw) * forward + look_direction(command.yaw - 90) * right;
    if ((!may_drop || right != 0) && drop_towards(unit_or_zero(heading))) return command;
    command.stick_forward = static_cast<float>(forward);
    command.stick_right = static_cast<float>(right);
    return command;
}

void Npc::exchange(Archive& archive) {
    archive.field("held-up", held_up_);
    archive.field("sidestep", sidestep_);
}

void Patrol::on_enable() {
    if (!start_) start_ = {object().world_position(), object().world_rotation()};
}

Command Patrol::next() {
    resting_ = std::max(resting_ - tick_seconds, 0.0);
    if (resting_ > 0) return stand_still();
    const std::vector<DVec3>& points = definition_.points;
    const DVec3 goal =
        start_->position + (next_point_ < points.size() ? start_->rotation * points[next_point_] : DVec3(0));
    if (distance_to(goal) > arrival && !stuck()) return head_for(goal, definition_.pace);
    next_point_ = next_point_ < points.size() ? next_point_ + 1 : 0;
    resting_ = definition_.wait;
    return stand_still();
}

void Patrol::exchange(Archive& archive) {
    Npc::exchange(archive);
    archive.field("start", start_->position);
    archive.field("start-rotation", start_->rotation);
    archive.field("next-point", next_point_);
    archive.field("resting", resting_);
}

Command Follow::next() {
    if (!target_ && searched_ != world().objects_made()) {
        GameObject* found = world().find(definition_.target);
        if (found == nullptr) found = detail::find_by_suffix(world().root(), definition_.target);
        target_ = found != nullptr ? Handle(*found) : Handle();
        searched_ = found != nullptr ? 0 : world().objects_made();
    }
    if (!target_ || !target_->active()) return stand_still();
    const DVec3 place = target_->world_position();
    // Once it has set out on a way round, it keeps going, however far that takes it.
    const bool on_the_way =
        !way_is_direct() && distance(place, character().mover().feet()) <= detour_range * definition_.range;
    if (on_the_way) return head_for(place, definition_.pace);
    const bool plans = world().options().settings.path_finding;
    if (distance(place, character().mover().feet()) > definition_.range || (distance_to(place) < arrival && !plans))
        return stand_still();
    // It slows down over the last metre.
    const double spare = distance_to(place) - definition_.distance;
    return head_for(place, spare > 0 ? definition_.pace * std::min(arrival + spare, 1.0) : 0);
}

void Wander::on_enable() {
    if (centre_) return;
    centre_ = goal_ = object().world_position();
    random_ = Random(std::bit_cast<std::uint64_t>(goal_.x) + Random(std::bit_cast<std::uint64_t>(goal_.z)).bits() +
                     definition_.seed);
}

Command Wander::next() {
    resting_ = std::max(resting_ - tick_seconds, 0.0);
    if (resting_ > 0) return stand_still();
    if (distance_to(goal_) > arrival && !stuck()) return head_for(goal_, definition_.pace);
    const DVec3 direction = look_direction(random_.between(0, 360));
    goal_ = *centre_ + direction * (definition_.range * std::sqrt(random_.between(0, 1)));
    resting_ = random_.between(0, 2 * definition_.wait);
    return stand_still();
}

void Wander::exchange(Archive& archive) {
    Npc::exchange(archive);
    archive.field("centre", *centre_);
    archive.field("goal", goal_);
    archive.field("resting", resting_);
    std::uint64_t state = random_.state();
    archive.field("random", state);
    random_ = Random(state);
}
} // namespace amble
