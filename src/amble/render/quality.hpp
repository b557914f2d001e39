#pragma once

namespace amble {
/// How much a picture may cost. docs/rendering.md lists what each buys; none changes the simulation.
enum class Quality { low, medium, high };
} // namespace amble
