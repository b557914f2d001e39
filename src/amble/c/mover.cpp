// Movers, and their saved state.
#include <algorithm>
#include <utility>

#include "amble/c/objects.hpp"
#include "amble/physics/mover/ground_move.hpp"

namespace amble::c {
namespace {
constexpr double state_version = 1;

MoverSettings settings_from(const amble_settings& given) {
    const auto unless_negative = [](double value) { return value < 0 ? std::nullopt : std::optional(value); };
    return {.radius = given.radius,
            .height = given.height,
            .step_height = given.step_height,
            .max_slope = given.max_slope,
            .speed = given.speed,
            .jump_height = given.jump_height,
            .gravity = given.gravity,
            .air_brake = false,
            .acceleration = unless_negative(given.acceleration),
            .braking = unless_negative(given.braking),
            .air_control = unless_negative(given.air_control),
            .sprint_speed = unless_negative(given.sprint_speed),
            .crouch_speed = unless_negative(given.crouch_speed),
            .crouch_height = unless_negative(given.crouch_height),
            .early_jump = given.early_jump,
            .late_jump = given.late_jump};
}

void apply_settings(MoverObject& object, const amble_settings& given) {
    const MoverSettings settings = settings_from(given);
    validate(settings);
    const LayerMask layers = std::exchange(object.filter.layers, given.collides_with);
    if (!object.mover.try_settings(settings)) {
        object.filter.layers = layers;
        throw StatusError(AMBLE_NO_ROOM, "a body of that size does not fit here");
    }
    object.unsettled = object.unsettled || layers != given.collides_with;
    object.mover.set_ground_snapping(given.snaps_to_ground != 0);
}

void spawn_at(MoverObject& object, const amble_vec3& feet) {
    if (!object.mover.spawn(object.world.in(feet)))
        throw StatusError(AMBLE_NO_ROOM, "the body fits nowhere near there");
    object.crusher.reset();
}

amble_contact contact_from(const std::optional<MoverContact>& contact, const WorldObject& world) {
    if (!contact) return {};
    return {world.out(contact->point), world.out(contact->normal), world.piece_of(ColliderId{contact->facet.collider}),
            contact->facet.triangle};
}

// Calls `exchange(double&)` on each number of a state, in the order in which they are saved.
template <class Exchange>
void exchange_state(MoverState& state, Exchange&& exchange) {
    const auto vector = [&](DVec3& value) {
        for (int axis = 0; axis < 3; ++axis) exchange(value[axis]);
    };
    const auto whole = [&]<class Number>(Number& value, double most) {
        auto number = static_cast<double>(value);
        exchange(number);
        if (!(number >= 0 && number <= most)) throw std::invalid_argument("the saved state is damaged");
        value = static_cast<Number>(static_cast<std::uint32_t>(number));
    };
    constexpr double most_ticks = 1e6;
    bool grounded = state.ground.has_value();
    Ground ground = state.ground.value_or(Ground{});
    for (DVec3* value : {&state.feet, &state.velocity, &state.stride, &ground.contact.point, &ground.contact.normal,
                         &ground.surface_normal})
        vector(*value);
    exchange(ground.level);
    whole(ground.contact.facet.collider, UINT32_MAX);
    whole(ground.contact.facet.triangle, UINT32_MAX);
    whole(ground.support, static_cast<double>(Support::wedge));
    whole(grounded, 1);
    whole(state.crouched, 1);
    whole(state.jump_buffer, most_ticks);
    whole(state.ledge_grace, most_ticks);
    state.ground = grounded ? std::optional(ground) : std::nullopt;
}
} // namespace

// This waits for the next move, so that a caller may restore movers and pieces in any order.
void MoverObject::settle() {
    if (!std::exchange(unsettled, false)) return;
    detail::MoveContext& context = detail::MoverAccess::context(mover);
    context.facets.refresh(DVec3(0));
    if (context.facets.overlaps(mover.body()))
        mover.move_clear();
    else if (mover.grounded())
        detail::stand(context, detail::MoverAccess::state(mover));
}
} // namespace amble::c

using namespace amble;
using namespace amble::c;

amble_settings amble_default_settings() {
    const MoverSettings plain;
    return {.radius = plain.radius,
            .height = plain.height,
            .crouch_height = -1,
            .step_height = plain.step_height,
            .max_slope = plain.max_slope,
            .speed = plain.speed,
            .sprint_speed = -1,
            .crouch_speed = -1,
            .acceleration = -1,
            .braking = -1,
            .air_control = -1,
            .jump_height = plain.jump_height,
            .gravity = plain.gravity,
            .early_jump = plain.early_jump,
            .late_jump = plain.late_jump,
            .collides_with = all_layers,
            .snaps_to_ground = 1};
}

amble_status amble_mover_create(amble_world world, const amble_settings* settings, amble_vec3 feet,
                                amble_mover* mover) {
    return guarded(__func__, [&] {
        auto& found = look_up<WorldObject>(world);
        amble_mover& result = required(mover, "mover");
        auto made = std::make_unique<MoverObject>(found);
        made->mover.set_flying(true); // It is nowhere yet, so any size fits.
        apply_settings(*made, settings != nullptr ? *settings : amble_default_settings());
        spawn_at(*made, feet);
        MoverObject* object = made.get();
        result = add_handle(std::move(made));
        found.movers.push_back(object);
    });
}

amble_status amble_mover_destroy(amble_mover mover) {
    return guarded(__func__, [&] {
        auto& found = look_up<MoverObject>(mover);
        std::erase(found.world.movers, &found);
        remove_handle(mover);
    });
}

amble_status amble_mover_set_settings(amble_mover mover, const amble_settings* settings) {
    return guarded(__func__, [&] {
        auto& found = look_up<MoverObject>(mover);
        apply_settings(found, required(settings, "settings"));
    });
}

amble_status amble_mover_spawn(amble_mover mover, amble_vec3 feet) {
    return guarded(__func__, [&] { spawn_at(look_up<MoverObject>(mover), feet); });
}

amble_status amble_mover_move(amble_mover mover, amble_vec3 velocity, double seconds) {
    return guarded(__func__, [&] {
        auto& found = look_up<MoverObject>(mover);
        found.settle();
        found.mover.move(found.world.in(velocity), seconds);
    });
}

amble_status amble_mover_tick(amble_mover mover, amble_vec3 direction, uint32_t buttons) {
    return guarded(__func__, [&] {
        auto& found = look_up<MoverObject>(mover);
        if (!is_finite(found.world.in(direction))) throw std::invalid_argument("the direction must be finite");
        found.settle();
        found.mover.tick({found.world.in(direction), (buttons & AMBLE_SPRINT) != 0, (buttons & AMBLE_CROUCH) != 0,
                          (buttons & AMBLE_JUMP) != 0});
    });
}

amble_status amble_mover_set_crouched(amble_mover mover, int32_t crouched) {
    return guarded(__func__, [&] {
        if (!look_up<MoverObject>(mover).mover.set_crouched(crouched != 0))
            throw StatusError(AMBLE_NO_ROOM, "there is no room to stand up");
    });
}

amble_status amble_mover_get_info(amble_mover mover, amble_mover_info* info) {
    return guarded(__func__, [&] {
        const MoverObject& found = look_up<MoverObject>(mover);
        const WorldObject& world = found.world;
        const Mover& body = found.mover;
        const std::optional<MoverContact> support = body.grounded() ? body.ground()->contact : body.steep_contact();
        const std::optional<ColliderId> ground = found.ground();
        const DVec3 ground_velocity =
            ground ? world.simulation.velocity_at(world.simulation.body_of(*ground), body.feet()) : DVec3(0);
        required(info, "info") = {.feet = world.out(body.feet()),
                                  .velocity = world.out(body.velocity()),
                                  .ground_velocity = world.out(ground_velocity),
                                  .support = contact_from(support, world),
                                  .crusher = contact_from(found.crusher, world),
                                  .height = body.height(),
                                  .footing = body.grounded() ? AMBLE_ON_GROUND
                                             : support       ? AMBLE_ON_STEEP_SLOPE
                                                             : AMBLE_IN_AIR,
                                  .crouched = body.state().crouched ? 1 : 0};
    });
}

amble_status amble_mover_get_contacts(amble_mover mover, amble_contact* contacts, size_t capacity, size_t* count) {
    return guarded(__func__, [&] {
        const MoverObject& found = look_up<MoverObject>(mover);
        if (capacity > 0) static_cast<void>(required(contacts, "contacts"));
        const std::span<const MoverContact> all = found.mover.contacts();
        required(count, "count") = all.size();
        for (std::size_t i = 0; i < std::min(all.size(), capacity); ++i)
            contacts[i] = contact_from(all[i], found.world);
    });
}

amble_status amble_mover_save(amble_mover mover, amble_mover_state* state) {
    return guarded(__func__, [&] {
        MoverState copy = look_up<MoverObject>(mover).mover.state();
        amble_mover_state& saved = required(state, "state") = {{state_version}};
        std::size_t next = 1;
        exchange_state(copy, [&](const double& number) { saved.values[next++] = number; });
    });
}

amble_status amble_mover_load(amble_mover mover, const amble_mover_state* state) {
    return guarded(__func__, [&] {
        auto& found = look_up<MoverObject>(mover);
        const amble_mover_state& saved = required(state, "state");
        if (saved.values[0] != state_version) throw std::invalid_argument("that is not a state that this amble saved");
        MoverState loaded;
        std::size_t next = 1;
        exchange_state(loaded, [&](double& number) { number = saved.values[next++]; });
        found.mover.set_state(loaded);
        found.unsettled = true;
        found.crusher.reset();
    });
}
