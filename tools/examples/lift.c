/* The mover in another engine, through the C interface. With its own gravity and a 50 Hz step, a body walks onto a lift
 * and rides it up. Z is up. */
#include <amble/amble.h>
#include <stdio.h>
#include <stdlib.h>

static void check(amble_status status) {
    if (status == AMBLE_OK) return;
    fprintf(stderr, "%s\n", amble_last_error());
    exit(2);
}

static amble_piece add_square(amble_world world, float half, amble_vec3 position) {
    const float vertices[] = {-half, -half, 0, half, -half, 0, half, half, 0, -half, half, 0};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    const amble_mesh mesh = {.vertices = vertices, .vertex_count = 4, .indices = indices, .index_count = 6};
    const amble_pose pose = {.position = position};
    amble_piece piece = 0;
    check(amble_piece_create(world, &mesh, &pose, &piece));
    return piece;
}

int main(void) {
    const double step = 1.0 / 50;
    amble_world world = 0;
    check(amble_world_create(AMBLE_Z_UP, &world));
    add_square(world, 20, (amble_vec3){0, 0, 0});
    amble_pose lift_pose = {.position = {4, 0, 0.2}};
    const amble_piece lift = add_square(world, 1, lift_pose.position);

    amble_mover mover = 0;
    amble_mover_info body;
    check(amble_mover_create(world, NULL, (amble_vec3){0, 0, 1}, &mover));
    for (int frame = 0; frame < 200; ++frame) {
        check(amble_mover_get_info(mover, &body));
        const double speed = body.feet.x < 4 ? 3 : 0;
        check(amble_mover_move(mover, (amble_vec3){speed, 0, body.velocity.z - 9.81 * step}, step));

        if (body.support.piece == lift && speed == 0) lift_pose.position.z += 2 * step;
        check(amble_piece_move(lift, &lift_pose));
        check(amble_world_step(world, step));
    }

    check(amble_mover_get_info(mover, &body));
    printf("The feet are %.2f m up, and the lift is %.2f m up.\n", body.feet.z, lift_pose.position.z);
    check(amble_world_destroy(world));
    return body.support.piece == lift && body.feet.z > 5 ? 0 : 1;
}
