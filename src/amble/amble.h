/* amble's character mover, for C and for any language that can call C. Link libamble_c.
 *
 * Lengths are in metres, times in seconds and angles in degrees. Every function but the last two returns a status, and
 * changes nothing if that is not AMBLE_OK. No exception crosses this interface.
 *
 * A handle is never 0 and is never given out twice, so a stale one is always refused. A world, with its pieces and
 * movers, is for one thread at a time; other worlds may run on other threads. docs/c-interface.md is the manual. */
#ifndef AMBLE_AMBLE_H
#define AMBLE_AMBLE_H

#include <stddef.h>
#include <stdint.h>

#if !defined(_WIN32)
#define AMBLE_API __attribute__((visibility("default")))
#elif defined(amble_c_EXPORTS) /* The library itself is being built. */
#define AMBLE_API __declspec(dllexport)
#else
#define AMBLE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif
/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this is C. */

typedef uint64_t amble_world;
typedef uint64_t amble_piece;
typedef uint64_t amble_mover;

typedef enum amble_status {
    AMBLE_OK = 0,
    AMBLE_BAD_HANDLE = 1, /* It was destroyed, never existed, or is of another kind. */
    AMBLE_BAD_ARGUMENT = 2,
    AMBLE_NO_ROOM = 3, /* The body does not fit there. */
    AMBLE_OUT_OF_MEMORY = 4,
    AMBLE_INTERNAL_ERROR = 5
} amble_status;

/* The axis that points up, in every vector that goes into or comes out of a world. */
enum { AMBLE_Y_UP = 0, AMBLE_Z_UP = 1 };
/* The types of a mesh's numbers. */
enum { AMBLE_FLOAT = 0, AMBLE_DOUBLE = 1 };
enum { AMBLE_UINT32 = 0, AMBLE_UINT16 = 1 };

typedef struct amble_vec3 {
    double x, y, z;
} amble_vec3;

typedef struct amble_pose {
    amble_vec3 position;
    double rotation[4]; /* A quaternion as x, y, z, w, of any length. All zeros mean no rotation. */
} amble_pose;

/* Triangles, which are copied. A struct of zeros with the first two fields set is a list of float triangles. */
typedef struct amble_mesh {
    const void* vertices;
    size_t vertex_count;
    size_t vertex_stride; /* Bytes from one vertex to the next; 0 if they are packed. */
    const void* indices;  /* Three for each triangle. With NULL, each three vertices are one. */
    size_t index_count;
    int32_t vertex_type;
    int32_t index_type;
    int32_t one_sided; /* If not 0, a triangle is solid only from where its corners run anticlockwise. */
    uint32_t layers;   /* A bit for each layer that it is on; 0 means the first. */
} amble_mesh;

/* Start from amble_default_settings(). */
typedef struct amble_settings {
    double radius;
    double height;        /* At most the diameter makes it a sphere. */
    double crouch_height; /* If negative, two thirds of `height`. */
    double step_height;
    double max_slope;
    /* The rest, down to `late_jump`, matter only to amble_mover_tick(). */
    double speed;
    /* Each of these five follows from `speed` if it is negative. */
    double sprint_speed;
    double crouch_speed;
    double acceleration;
    double braking;
    double air_control;
    double jump_height;
    double gravity;
    double early_jump;
    double late_jump;
    uint32_t collides_with; /* The layers of the pieces that stop it. */
    int32_t snaps_to_ground;
} amble_settings;

typedef struct amble_contact {
    amble_vec3 point;
    amble_vec3 normal; /* Of length 1, away from the surface. */
    amble_piece piece; /* 0 for no contact. */
    uint32_t triangle; /* Its place in the piece's mesh. */
} amble_contact;

/* What is under a mover. */
enum { AMBLE_IN_AIR = 0, AMBLE_ON_GROUND = 1, AMBLE_ON_STEEP_SLOPE = 2 };

typedef struct amble_mover_info {
    amble_vec3 feet;            /* The body's lowest point. */
    amble_vec3 velocity;        /* What the contacts have left of the last move's. */
    amble_vec3 ground_velocity; /* Of the ground in the last amble_world_step(). Add it to a jump. */
    amble_contact support;      /* The ground, or the steep slope. */
    amble_contact crusher;      /* What left it no room in the last amble_world_step(), if anything. */
    double height;              /* As it is now, crouched or not. */
    int32_t footing;
    int32_t crouched;
} amble_mover_info;

/* For amble_mover_tick(). `jump` is a press, not a held key. */
enum { AMBLE_SPRINT = 1, AMBLE_CROUCH = 2, AMBLE_JUMP = 4 };

typedef struct amble_hit {
    double distance;
    amble_vec3 point;
    amble_vec3 normal;
    amble_piece piece; /* 0 if nothing was hit. */
} amble_hit;

/* All that a mover's next move depends on, but for its settings. It holds no pointer, so it may be written to a file.
 */
typedef struct amble_mover_state {
    double values[32];
} amble_mover_state;

AMBLE_API amble_status amble_world_create(int32_t up_axis, amble_world* world);
/* Destroys its pieces and movers too. */
AMBLE_API amble_status amble_world_destroy(amble_world world);
/* Takes the pieces to the poses that amble_piece_move() gave, carrying and pushing the movers. Up to 1 second. */
AMBLE_API amble_status amble_world_step(amble_world world, double seconds);

/* `pose` may be NULL. A mover that the piece overlaps is moved out in the next step. */
AMBLE_API amble_status amble_piece_create(amble_world world, const amble_mesh* mesh, const amble_pose* pose,
                                          amble_piece* piece);
AMBLE_API amble_status amble_piece_destroy(amble_piece piece);
/* Has the piece travel there during the next amble_world_step(). */
AMBLE_API amble_status amble_piece_move(amble_piece piece, const amble_pose* pose);
/* Puts it there at once, carrying nothing. */
AMBLE_API amble_status amble_piece_teleport(amble_piece piece, const amble_pose* pose);

/* `settings` may be NULL. The mover is spawned at `feet`. Movers do not collide with each other. */
AMBLE_API amble_status amble_mover_create(amble_world world, const amble_settings* settings, amble_vec3 feet,
                                          amble_mover* mover);
AMBLE_API amble_status amble_mover_destroy(amble_mover mover);
AMBLE_API amble_status amble_mover_set_settings(amble_mover mover, const amble_settings* settings);
/* Puts the feet there, standing and at rest, out of any triangles by the shortest way. */
AMBLE_API amble_status amble_mover_spawn(amble_mover mover, amble_vec3 feet);
/* Moves by that velocity for that long, with sliding, steps and ground snapping, and no gravity or friction. On the
 * ground the downward part is ignored, and an upward part leaves the ground. */
AMBLE_API amble_status amble_mover_move(amble_mover mover, amble_vec3 velocity, double seconds);
/* Or, moves for a sixtieth of a second with amble's own feel. `direction` is cut to length 1. */
AMBLE_API amble_status amble_mover_tick(amble_mover mover, amble_vec3 direction, uint32_t buttons);
AMBLE_API amble_status amble_mover_set_crouched(amble_mover mover, int32_t crouched);
AMBLE_API amble_status amble_mover_get_info(amble_mover mover, amble_mover_info* info);
/* Writes up to `capacity` of what the last move and step touched. `count` becomes how many there are, at most 8. */
AMBLE_API amble_status amble_mover_get_contacts(amble_mover mover, amble_contact* contacts, size_t capacity,
                                                size_t* count);
AMBLE_API amble_status amble_mover_save(amble_mover mover, amble_mover_state* state);
AMBLE_API amble_status amble_mover_load(amble_mover mover, const amble_mover_state* state);

/* The first piece on those `layers` that a ray, or a sphere on it, meets within `length`. */
AMBLE_API amble_status amble_cast_ray(amble_world world, amble_vec3 from, amble_vec3 direction, double length,
                                      uint32_t layers, amble_hit* hit);
AMBLE_API amble_status amble_cast_sphere(amble_world world, amble_vec3 from, amble_vec3 direction, double length,
                                         double radius, uint32_t layers, amble_hit* hit);

AMBLE_API amble_settings amble_default_settings(void);
/* Why this thread's last failed call failed. The text is good until its next one. */
AMBLE_API const char* amble_last_error(void);

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */
#ifdef __cplusplus
}
#endif
#endif
