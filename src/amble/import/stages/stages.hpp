#pragma once
#include "amble/import/draft.hpp"
#include "amble/import/job.hpp"

// What every format's Draft goes through, in this order.
namespace amble::importing {
/// Reduces a channel that never changes to one key, and drops it if that is its node's rest value. Exporters write many
/// such channels, with rounding noise that would otherwise move and reshape colliders at every tick.
void simplify_clips(Draft& draft);

/// Moves the shear that a Transform cannot hold into the meshes and children below it.
void remove_shear(ImportJob& job, Draft& draft);

/// Bakes the file's units and axes, and the user's, into vertices, nodes and clips. A mesh far from its own zero is
/// centred.
void convert_axes(ImportJob& job, Draft& draft);

/// Refuses a scene with neither triangles nor colliders, with too many triangles, or placed out of range.
void check_contents(const ImportJob& job, const Draft& draft);

/// Makes it the model's animation fault if a key is out of range, and then drops the clips.
void check_clips(ImportJob& job, Draft& draft);

/// Gives a far-away scene an origin in its middle, unless its reader chose one.
void choose_origin(Draft& draft);

/// Turns lights and cameras so that they point along their node's -Z.
void aim_lights_and_cameras(Draft& draft);

/// Fills in the images that the materials asked for, in parallel, and notes those that it cannot.
void decode_images(ImportJob& job, Draft& draft);

/// Puts a placeholder for a missing colour map, drops other unusable maps, converts specular-glossiness, and folds
/// opacity maps into alpha.
void finish_materials(Draft& draft);
} // namespace amble::importing
