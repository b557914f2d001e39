#pragma once
#include <set>

#include "amble/physics/coupling/passengers.hpp"
#include "amble/physics/coupling/step_motion.hpp"

namespace amble::detail {
/// Takes one passenger through the step, in substeps so short that nothing can pass its axis.
/// `braced` are the characters that cannot give way. Returns true if this one could not either, and has been pushed on
/// into loose bodies or other characters.
[[nodiscard]] bool follow_step(const StepMotion& motion, Passenger& passenger, const std::set<BodyId>& braced,
                               std::span<const ColliderId> jumped);
} // namespace amble::detail
