#pragma once
#include "amble/import/draft.hpp"
#include "amble/import/job.hpp"

// What every format's Draft goes through, in this order.
namespace amble::importing {
/// Moves the shear that a Transform cannot hold into the meshes and children below it.
void remove_shear(const ImportJob& job, Draft& draft);

/// Bakes the file's units and axes, and the user's, into vertices and nodes. A mesh far from its own zero is centred.
void convert_axes(ImportJob& job, Draft& draft);

/// Refuses a scene with no triangles, with too many, or placed out of range.
void check_contents(const ImportJob& job, const Draft& draft);

/// Gives a far-away scene an origin in its middle, unless its reader chose one.
void choose_origin(Draft& draft);

/// Turns lights and cameras so that they point along their node's -Z.
void aim_lights_and_cameras(Draft& draft);

/// Fills in the images that the materials asked for, in parallel, and notes those that it cannot.
void decode_images(ImportJob& job, Draft& draft);

/// Puts a placeholder for a missing colour map, drops other unusable maps, and folds opacity maps into alpha.
void finish_materials(Draft& draft);
} // namespace amble::importing
