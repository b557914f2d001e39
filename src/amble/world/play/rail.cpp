#include "amble/world/play/rail.hpp"

#include <algorithm>

#include "amble/geometry/angles.hpp"
#include "amble/world/archive.hpp"
#include "amble/world/components/character.hpp"
#include "amble/world/errors.hpp"
#include "amble/world/play/audio_source.hpp"
#include "amble/world/play/find.hpp"
#include "amble/world/play/spline.hpp"
#include "amble/world/play/zone.hpp"
#include "amble/world/systems.hpp"

namespace amble {
namespace {
std::shared_ptr<const Spline> path_of(const Rail::Definition& rail) {
    if (!(rail.speed > 0 && rail.acceleration > 0 && rail.wait >= 0))
        throw Error("a rail's speed and acceleration must be above 0, and its wait at least 0");
    std::vector<DVec3> points{DVec3(0)};
    points.insert(points.end(), rail.points.begin(), rail.points.end());
    const bool closed = rail.mode == Rail::Mode::loop;
    return detail::with_errors([&] { return std::make_shared<const Spline>(points, closed); });
}
} // namespace

Rail::Rail(const Definition& definition) : definition_(definition), path_(path_of(definition)) {}

void Rail::on_enable() {
    if (start_) return;
    if (!definition_.trigger.empty()) {
        trigger_ = find_nearest(object(), definition_.trigger);
        if (trigger_->get<Zone>() == nullptr) trigger_->add<Zone>();
    }
    start_ = object().transform();
}

double Rail::length() const {
    return path_->length();
}

Transform Rail::transform_at(double distance) const {
    Transform transform = *start_;
    transform.position += start_->rotation * path_->at(distance);
    if (definition_.turn)
        transform.rotation *= rotation_from(yaw_of(path_->direction(distance)) - yaw_of(path_->direction(0)));
    return transform;
}

std::span<const Handle> Rail::visitors() const {
    const Zone* zone = trigger_ ? trigger_->get<Zone>() : nullptr;
    return zone != nullptr ? zone->visitors() : std::span<const Handle>();
}

bool Rail::wants_to_turn_round(bool called) const {
    if (definition_.mode == Mode::hold) return called != outbound_;
    const bool at_rest = travelled_ == (outbound_ ? length() : 0);
    return at_rest && (definition_.mode == Mode::shuttle || (called && !answered_));
}

void Rail::steer(bool called) {
    answered_ = answered_ && (called || moving());
    if (!wants_to_turn_round(called)) {
        waited_ = 0;
        return;
    }
    // A closing door opens at once for someone who comes.
    const bool urgent = definition_.mode == Mode::hold && called && moving();
    waited_ += tick_seconds;
    if (waited_ < definition_.wait && !urgent) return;
    waited_ = 0;
    outbound_ = !outbound_;
    answered_ = true;
}

void Rail::advance(double goal, double top_speed) {
    const double change = definition_.acceleration * tick_seconds;
    const double left = goal - travelled_;
    // The speed from which losing `change` each tick ends at the goal.
    const double stoppable =
        std::sqrt(2 * definition_.acceleration * std::abs(left) + change * change / 4) - change / 2;
    const double wanted = std::copysign(std::min(top_speed, stoppable), left);
    velocity_ += std::clamp(wanted - velocity_, -change, change);
    travelled_ += velocity_ * tick_seconds;
    if ((goal - travelled_) * left > 0) return;
    travelled_ = goal;
    velocity_ = 0;
}

void Rail::tick() {
    const bool called = called_ || (!definition_.use && !visitors().empty());
    const bool always_runs =
        definition_.trigger.empty() || definition_.mode == Mode::hold || definition_.mode == Mode::ride;
    const double top_speed = called || always_runs ? definition_.speed : 0;
    const double before = travelled_;
    const bool was_moving = moving();
    if (definition_.mode == Mode::loop) {
        advance(world_extent, top_speed);
        travelled_ -= length() * std::floor(travelled_ / length());
    } else {
        steer(called);
        advance(outbound_ ? length() : 0, top_speed);
        travelled_ = std::clamp(travelled_, 0.0, length());
    }
    if (travelled_ == before) return;
    if (!was_moving) play_sound_of(object());
    detail::physics_of(world()).travel([&] { object().set_transform(transform_at(travelled_)); });
    if (definition_.mode == Mode::ride && travelled_ == length() && path_->at(travelled_) == DVec3(0)) {
        travelled_ = 0;
        outbound_ = false;
    }
}

void Rail::late_tick() {
    if (!definition_.use) return;
    if (definition_.mode == Mode::ride && moving()) called_ = false;
    const auto presses_use = [](const Handle& visitor) {
        const Character* character = visitor ? visitor->get<Character>() : nullptr;
        return character != nullptr && character->command().keys.has(Key::use);
    };
    if (std::ranges::any_of(visitors(), presses_use)) called_ = !called_;
}

void Rail::prefetch(detail::PrefetchStage stage) const {
    if (stage == detail::PrefetchStage::first)
        bodies::prefetch(*path_);
    else
        path_->prefetch();
}

void Rail::exchange(Archive& archive) {
    archive.field("travelled", travelled_);
    archive.field("pace", velocity_);
    archive.field("waited", waited_);
    archive.field("outbound", outbound_);
    archive.field("called", called_);
    archive.field("answered", answered_);
    archive.field("start", start_->position);
    archive.field("start-rotation", start_->rotation);
}
} // namespace amble
