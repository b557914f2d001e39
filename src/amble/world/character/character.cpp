#include "amble/world/components/character.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "amble/geometry/angles.hpp"
#include "amble/physics/mover/move_context.hpp"
#include "amble/support/error.hpp"
#include "amble/support/text.hpp"
#include "amble/world/archive.hpp"
#include "amble/world/character/character_body.hpp"
#include "amble/world/collision/collider_access.hpp"
#include "amble/world/components/input.hpp"
#include "amble/world/share.hpp"
#include "amble/world/systems.hpp"

namespace amble {
namespace {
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
        const detail::CharacterBody::Hooks hooks{
            [this] { return placed_ == object().transform().position ? &*mover_ : nullptr; },
            [this](const detail::Passenger& passenger, bool travelling) { after_being_moved(passenger, travelling); }};
        body_ = detail::share(&object().add<detail::CharacterBody>(hooks));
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

void Character::spawn(const DVec3& feet) {
    teleport(feet);
    set_home(feet, command_.yaw);
    body_->home_cabins = body_->enclosures_of(mover_->body().base); // It may not have fitted inside.
}

void Character::teleport(const DVec3& feet) {
    if (!(length(feet) <= Mover::farthest) || !relocate(feet, false))
        throw Error(fmt::format("no room for {} at {:g} {:g} {:g}: the body fits nowhere within {:g} m of there",
                                quote(object().name()), feet.x, feet.y, feet.z, 2 * settings_.mover.standing_height()));
}

void Character::set_home(const DVec3& feet, float yaw) {
    if (!(length(feet) <= Mover::farthest) || !std::isfinite(yaw))
        throw Error(quote(object().name()) + " has a home that is out of range");
    home_ = feet;
    home_yaw_ = yaw;
    body_->home_cabins = body_->enclosures_of(feet + upward(settings_.mover.radius));
}

// If things have filled all of the space about its home, it makes do with the nearest room to where it is.
void Character::respawn() {
    if (relocate(home_, true) || relocate(DVec3(mover_->feet()), true)) ++respawns_;
}

// A teleport into a closed mesh is meant. At a respawn, one that has moved over the home since is a solid.
bool Character::relocate(const DVec3& feet, bool respawning) {
    const std::vector<ColliderId> cabins =
        respawning ? body_->home_cabins : body_->enclosures_of(feet + upward(settings_.mover.radius));
    if (!body_->relocate(*mover_, feet, cabins)) return false;
    eye_.snap(*mover_, eye_height());
    place_object();
    return true;
}

void Character::launch(const DVec3& velocity) {
    launch_in_frame(velocity, DVec3(0));
}

void Character::launch(const DVec3& velocity, const GameObject& from) {
    const std::optional<BodyId> body = settings_.relative_motion ? detail::Physics::body_of(from) : std::nullopt;
    launch_in_frame(velocity, body ? body_->physics().simulation().velocity_at(*body, mover_->feet()) : DVec3(0));
}

void Character::launch_in_frame(const DVec3& velocity, const DVec3& frame) {
    if (!placed_) spawn(object().world_position());
    mover_->launch(velocity);
    body_->frame.reset(frame);
}

void Character::set_climbing(std::optional<DVec3> axis) {
    body_->surroundings.climb_axis = axis;
    body_->ladder.reset();
}

void Character::set_climbing(std::optional<DVec3> axis, const Collider& ladder) {
    body_->surroundings.climb_axis = axis;
    body_->ladder = detail::ColliderAccess::id(ladder);
}

bool Character::climbing() const {
    return body_ && body_->surroundings.climb_axis.has_value();
}

void Character::set_water_surface(std::optional<double> height) {
    body_->surroundings.water_surface = height;
}

bool Character::swimming() const {
    const std::optional<double>& surface = body_->surroundings.water_surface;
    return surface && !climbing() && !mover_->state().flying && mover_->would_swim(*surface - mover_->feet().y);
}

DVec3 Character::carrier_velocity() const {
    return body_->frame.velocity();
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
        facing_ = {half.cosine, 0, half.sine, 0};
        ahead_ = detail::ahead_of(yaw);
    }
    command_.yaw = yaw;
    command_.pitch = std::clamp(pitch, -90.0f, 90.0f);
}

void Character::set_settings(const Settings& settings) {
    settings_ = with_settings(settings, {});
    if (settings_.mover != mover_->settings()) mover_->set_settings(settings_.mover);
    settings_.mover = mover_->settings(); // It may have refused the size.
}

void Character::tick() {
    if (placed_ != object().transform().position) spawn(object().world_position());

    Command command = next_command();
    look(command.yaw, command.pitch);
    command.pitch = command_.pitch; // It has been clamped.
    command_ = command;
    if (command.change) set_settings(with_settings(settings_, {&*command.change, 1}));
    if (command.keys != command.keys.held()) obey_presses();

    body_->move(*mover_, detail::intent_of(command_, ahead_, *mover_, body_->surroundings), settings_, push_force);
    if (!mover_->state().flying && mover_->feet().y < body_->physics().lowest() - respawn_depth) return respawn();
    eye_.follow(*mover_, eye_height());
    place_object(true);
}

void Character::after_being_moved(const detail::Passenger& passenger, bool travelling) {
    const double turn = travelling && settings_.turn_view ? body_->carrier_turn(*mover_) : 0;
    if (turn != 0) look(static_cast<float>(wrap_degrees(command_.yaw + turn)), command_.pitch);
    eye_.carry(mover_->feet() - passenger.from);
    if (mover_->feet() != passenger.from || turn != 0) place_object(true);

    const bool was_crushed = std::exchange(body_->crushed, passenger.crusher.has_value());
    if (!passenger.crusher) return;
    if (!was_crushed) body_->announce_crush(*passenger.crusher);
    const bool left_alone = enabled() && body_->crushed && placed_ == object().transform().position;
    if (left_alone && respawn_when_crushed) respawn();
}

bool Character::crushed() const {
    return body_->crushed;
}

Command Character::next_command() {
    // Cache the lookup until the component may have been removed, since it costs a tenth of a tick.
    if (input_ == nullptr || !input_->enabled()) input_ = detail::share(object().get<Input>());
    return input_ ? input_->next() : Command{.yaw = command_.yaw, .pitch = command_.pitch};
}

void Character::obey_presses() {
    if (command_.keys.has(Key::respawn)) {
        if (settings_.turn_view) look(home_yaw_, 0);
        respawn();
    }
    if (command_.keys.has(Key::fly)) toggle_flying();
    if (command_.keys.has(Key::swap_body)) {
        Settings swapped = settings_;
        swapped.mover.body = settings_.mover.body == BodyShape::sphere ? BodyShape::capsule : BodyShape::sphere;
        set_settings(swapped);
    }
}

void Character::toggle_flying() {
    if (!mover_->state().flying) {
        body_->crushed = false;
        return mover_->set_flying(true);
    }
    if (body_->relocate(*mover_, DVec3(mover_->feet()), body_->home_cabins))
        mover_->set_state({.feet = mover_->feet()}); // It falls from there.
    else
        mover_->set_flying(false);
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
    DVec3 climb_axis = body_->surroundings.climb_axis.value_or(DVec3(0));
    archive.field("climb", climb_axis);
    archive.field("home", home_);
    archive.field("respawns", respawns_);
    float yaw = command_.yaw;
    float pitch = command_.pitch;
    archive.field("yaw", yaw);
    archive.field("pitch", pitch);
    // A recording leaves out the fields that format 1 lacks while they do nothing, so that older ones keep their
    // hashes. Their long names keep them apart from the fields of a game's components on the same object.
    const bool every_field = archive.restoring() || !archive.finds_by_name();
    std::vector<SettingValue> settings = all_settings(settings_);
    for (SettingValue& value : settings) {
        if (value.setting == Setting::eye_height || value.setting == Setting::fov || is_fixed_at_load(value.setting))
            continue;
        const std::string_view name = setting_names()[static_cast<std::size_t>(value.setting)];
        if (every_field || !is_implied_by_format_1(value))
            archive.field((value.setting > Setting::up ? "setting-" : "") + std::string(name), value.value);
    }
    DVec3 frame = body_->frame.velocity();
    if (every_field || settings_.relative_motion) archive.field("carrier-velocity", frame);
    if (every_field || settings_.mass > 0) archive.field("shove-velocity", body_->shove);
    if (every_field || settings_.turn_view) archive.field("home-yaw", home_yaw_);
    if (!archive.restoring()) return;

    mover_->set_state({.flying = true}); // So that no size is refused for want of room at the old place.
    set_settings(with_settings(settings_, settings));
    body_->surroundings.climb_axis = climb_axis == DVec3(0) ? std::nullopt : std::optional(climb_axis);
    if (settings_.relative_motion && frame != body_->frame.velocity())
        body_->frame.reset(no_longer_than(frame, Mover::fastest));
    look(yaw, pitch);
    mover_->set_state(state);
    if (detail::Trail* trail = detail::MoverAccess::context(*mover_).trail)
        trail->add(mover_->body().base, detail::Trail::Passage::teleport);
    eye_.snap(*mover_, eye_height());
    place_object();
}
} // namespace amble
