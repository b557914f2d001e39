#pragma once
#include "amble/render/frame.hpp"
#include "amble/render/light/probe_field.hpp"

namespace amble::light {
/// The settled bounced light around the frame's eye, for a later Baker to start from. It uses every core, and no GPU.
[[nodiscard]] ProbeField light_to_store(const Frame& frame);
} // namespace amble::light
