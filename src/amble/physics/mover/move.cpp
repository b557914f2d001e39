#include "amble/physics/mover/move.hpp"

#include "amble/physics/mover/air_move.hpp"
#include "amble/physics/mover/ground_move.hpp"
#include "amble/physics/mover/tolerances.hpp"

namespace amble::detail {
namespace {
bool is_faster(const DVec3& velocity, double speed) {
    return length_squared(velocity) > speed * speed;
}

void move_from_ground(MoveContext& context, MoverState& state, const MoveRequest& request) {
    const DVec3 displacement = horizontal(request.velocity) * request.seconds;
    if (length_squared(displacement) < tolerance::least_move * tolerance::least_move) {
        state.velocity = DVec3(0);
        return stand(context, state);
    }
    const DVec3 from = state.feet;
    const double left = ground_move(context, state, displacement);
    state.velocity = horizontal(state.feet - from) * (1 / (request.seconds * (1 - left)));
    if (is_faster(state.stride, request.skid_speed)) state.stride = state.velocity;
    if (!state.ground) state.velocity.y = request.velocity.y;
    if (left > 0) air_move(context, state, {request.seconds * left, request.gravity});
}

void move_from_air(MoveContext& context, MoverState& state, MoveRequest request) {
    state.velocity = request.velocity;
    const double left = air_move(context, state, {request.seconds, request.gravity, request.steering});
    if (!state.ground) return;
    state.stride = is_faster(state.velocity, request.skid_speed) ? state.velocity / 2.0 : state.velocity;
    request.velocity = state.stride;
    request.seconds *= left;
    if (left > 0) move_from_ground(context, state, request);
}
} // namespace

void move(MoveContext& context, MoverState& state, const MoveRequest& request) {
    if (state.ground)
        move_from_ground(context, state, request);
    else
        move_from_air(context, state, request);
    if (state.ground) context.contacts.add(state.ground->contact);
}
} // namespace amble::detail
