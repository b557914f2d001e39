#pragma once
#include "amble/render/frame.hpp"

namespace amble {
/// Draws dark lines where the frame's meshes cross the height of its eye, as a floor plan shows walls.
void add_section(Frame& frame, PictureSize size);
} // namespace amble
