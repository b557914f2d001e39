#pragma once
#include "amble/world/sandbox.hpp"

namespace amble::detail {
/// What the player touches and is not standing on, if that pushes it the way of `off`: from where it should be to where
/// it is.
[[nodiscard]] const GameObject* blocker_of(const Sandbox& sandbox, const DVec3& off);
} // namespace amble::detail
