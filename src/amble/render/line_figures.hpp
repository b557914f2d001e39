#pragma once
#include <span>

#include "amble/render/frame.hpp"

namespace amble {
/// The feet after each tick, as a wide orange line and a narrow blue one. Respawns leave gaps.
void add_paths(Frame& frame, std::span<const DVec3> recorded, std::span<const DVec3> taken);

/// Its twelve edges, which show through walls.
void add_box(Frame& frame, const DBounds& bounds, const Vec4& color);

/// Three short lines through `point`, which show through walls.
void add_cross(Frame& frame, const DVec3& point, double half_size, const Vec4& color);
} // namespace amble
