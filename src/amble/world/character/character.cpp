#include "amble/world/components/character.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "amble/geometry/angles.hpp"
#include "amble/support/error.hpp"
#include "amble/support/text.hpp"
#include "amble/world/archive.hpp"
#include "amble/world/character/character_body.hpp"
#include "amble/world/components/input.hpp"
#include "amble/world/share.hpp"
#include "amble/world/systems.hpp"

namespace amble {
namespace {
double axis_of(const Keys& keys, Key more, Key less, float stick) {
    return (keys.has(more) ? 1 : 0) - (keys.has(less) ? 1 : 0) + std::clamp<double>(stick, -1, 1);
}

void exchange_ground(Archive& archive, std::optional<Ground>& ground) {
    bool grounded = ground.has_value();
    archive.field("grounded", grounded);
    if (!grounded) return ground.reset();
    if (!ground) ground = Ground{.contact = {.normal = upward(1)}, .surface_normal = upward(1)};
    archive.field("support", ground->support);
    archive.field("contact", ground->contact.point);
    archive.field("normal", ground->contact.normal);
    archive.field("surface", ground->surface_normal);
    archive.field("level", ground->level);
    archive.field("collider", ground->contact.facet.collider);
    archive.field("triangle", ground->contact.facet.triangle);
}
} // namespace

void Character::on_enable() {
    if (!mover_) {
        const MoverSettings settings = with_settings(settings_, {}).mover;
        body_ = detail::share(&object().add<detail::CharacterBody>([this] { give_way(); }));
        mover_.emplace(*body_, settings, world().options().kernel);
        mover_->set_state({.feet = object().world_position()});
        body_->follow(*mover_, false);
        eye_.snap(*mover_, eye_height());
        look(static_cast<float>(yaw_of(object().world_rotation() * DVec3{0, 0, -1})), 0);
    }
    body_->physics().enlist(*body_);
}

void Character::on_disable() {
    body_->physics().delist(*body_);
    if (object().active()) object().remove(*body_); // It has been taken off, and not just switched off.
}

// Leaving a surface by the shortest way may lead into a solid, so there are two tries.
bool Character::spawn_outside_solids(const DVec3& feet) {
    if (!mover_->spawn(body_->way_out(*mover_, feet))) return false;
    return !body_->is_engulfed(*mover_, mover_->feet()) || mover_->spawn(body_->way_out(*mover_, mover_->feet()));
}

void Character::spawn(const DVec3& feet) {
    if (!(length(feet) <= Mover::farthest) || !spawn_outside_solids(feet))
        throw Error(fmt::format("no room for {} at {:g} {:g} {:g}: the body fits nowhere within {:g} m of there",
                                quote(object().name()), feet.x, feet.y, feet.z, 2 * settings_.mover.standing_height()));
    home_ = feet;
    eye_.snap(*mover_, eye_height());
    place_object();
}

void Character::respawn() {
    ++respawns_;
    if (!spawn_outside_solids(home_)) {
        // Something has filled the place since. Leaving flight always finds room.
        mover_->set_state({.feet = home_, .flying = true});
        mover_->set_flying(false);
    }
    eye_.snap(*mover_, eye_height());
    place_object();
}

void Character::launch(const DVec3& velocity) {
    if (!placed_) spawn(object().world_position());
    mover_->launch(velocity);
}

void Character::move_clear() {
    mover_->move_clear();
    place_object();
}

void Character::look(float yaw, float pitch) {
    if (!std::isfinite(yaw) || !std::isfinite(pitch))
        throw Error(quote(object().name()) + " has a look that is not finite");
    if (yaw != command_.yaw) {
        const SineCosine half = sine_cosine(static_cast<double>(yaw) / 2);
        const SineCosine whole = sine_cosine(yaw);
        facing_ = {half.cosine, 0, half.sine, 0};
        ahead_ = {-whole.sine, 0, -whole.cosine};
    }
    command_.yaw = yaw;
    command_.pitch = std::clamp(pitch, -90.0f, 90.0f);
}

void Character::set_settings(const Settings& settings) {
    settings_ = with_settings(settings, {});
    if (settings_.mover != mover_->settings()) mover_->set_settings(settings_.mover);
}

void Character::tick() {
    if (placed_ != object().transform().position) spawn(object().world_position());
    Command command = next_command();
    look(command.yaw, command.pitch);
    command.pitch = command_.pitch; // It has been clamped.
    command_ = command;
    if (command.change) set_settings(with_settings(settings_, {&*command.change, 1}));
    if (command.keys != command.keys.held()) obey_presses();

    const bool was_grounded = mover_->grounded();
    mover_->tick(intent());
    if (!body_->physics().simulation().has_at_most_one_movable_body() || body_->is_adrift()) {
        body_->change_footing(*mover_, was_grounded);
        body_->push_bodies(*mover_, push_force);
    }
    if (!mover_->state().flying && mover_->feet().y < body_->physics().lowest() - respawn_depth) return respawn();
    eye_.follow(*mover_, eye_height());
    place_object(true);
}

void Character::give_way() {
    if (placed_ != object().transform().position) return; // It is about to spawn.
    const DVec3 from = mover_->feet();
    body_->ride(*mover_);
    const std::optional<CollisionEvent> crush = body_->make_room(*mover_);
    eye_.carry(mover_->feet() - from);
    if (mover_->feet() != from || body_->is_adrift()) place_object(true);
    if (crush) body_->tell_of_crush(*crush);
    if (enabled() && body_->crushed() && body_->is_engulfed(*mover_, mover_->feet())) respawn();
}

bool Character::crushed() const {
    return body_->crushed();
}

Command Character::next_command() {
    // Looked for anew only when it may have gone, since the search costs a tenth of a tick.
    if (input_ == nullptr || !input_->enabled()) input_ = detail::share(object().get<Input>());
    return input_ ? input_->next() : Command{.yaw = command_.yaw, .pitch = command_.pitch};
}

void Character::obey_presses() {
    if (command_.keys.has(Key::respawn)) respawn();
    if (command_.keys.has(Key::fly)) {
        if (mover_->state().flying)
            mover_->set_state({.feet = body_->way_out(*mover_, mover_->feet()), .flying = true});
        mover_->set_flying(!mover_->state().flying);
    }
    if (command_.keys.has(Key::swap_body)) {
        Settings swapped = settings_;
        swapped.mover.body = settings_.mover.body == BodyShape::sphere ? BodyShape::capsule : BodyShape::sphere;
        set_settings(swapped);
    }
}

MoveIntent Character::intent() const {
    const Keys& keys = command_.keys;
    const double forward = axis_of(keys, Key::forward, Key::back, command_.stick_forward);
    const DVec3 sideways = DVec3{-ahead_.z, 0, ahead_.x} * axis_of(keys, Key::right, Key::left, command_.stick_right);
    if (mover_->state().flying) {
        const DVec3 lift = upward(axis_of(keys, Key::rise, Key::crouch, 0));
        return {look_direction(command_.yaw, command_.pitch) * forward + sideways + lift, keys.has(Key::sprint)};
    }
    return {climb_axis_.value_or(ahead_) * forward + sideways, keys.has(Key::sprint), keys.has(Key::crouch),
            keys.has(Key::jump), climb_axis_.has_value()};
}

void Character::place_object(bool travelled) {
    object().set_world_pose(mover_->feet(), facing_);
    body_->follow(*mover_, travelled);
    placed_ = object().transform().position;
}

GameObject* Character::ground_object() const {
    return mover_->grounded() ? world().object_of(mover_->ground()->contact.facet) : nullptr;
}

double Character::eye_height() const {
    return settings_.eye_height.value_or(settings_.mover.standing_height() - Eye::clearance(settings_.mover));
}

DVec3 Character::eye(double blend) const {
    return eye_.position(*mover_, *body_, blend);
}

DVec3 Character::head() const {
    return mover_->feet() + upward(mover_->height() - Eye::clearance(settings_.mover));
}

void Character::exchange(Archive& archive) {
    MoverState state = mover_->state();
    archive.field("feet", state.feet);
    archive.field("velocity", state.velocity);
    archive.field("stride", state.stride);
    archive.field("crouched", state.crouched);
    archive.field("flying", state.flying);
    archive.field("jump-buffer", state.jump_buffer);
    archive.field("ledge-grace", state.ledge_grace);
    exchange_ground(archive, state.ground);
    DVec3 climb_axis = climb_axis_.value_or(DVec3(0));
    archive.field("climb", climb_axis);
    archive.field("home", home_);
    archive.field("respawns", respawns_);
    float yaw = command_.yaw;
    float pitch = command_.pitch;
    archive.field("yaw", yaw);
    archive.field("pitch", pitch);
    std::vector<SettingValue> settings = all_settings(settings_);
    for (SettingValue& value : settings) {
        const bool moves =
            value.setting != Setting::eye_height && value.setting != Setting::fov && !is_fixed_at_load(value.setting);
        if (moves && (archive.restoring() || !is_implied_by_format_1(value)))
            archive.field(setting_names()[static_cast<std::size_t>(value.setting)], value.value);
    }
    if (!archive.restoring()) return;

    set_settings(with_settings(settings_, settings));
    climb_axis_ = climb_axis == DVec3(0) ? std::nullopt : std::optional(climb_axis);
    look(yaw, pitch);
    mover_->set_state(state);
    eye_.snap(*mover_, eye_height());
    place_object();
}
} // namespace amble
