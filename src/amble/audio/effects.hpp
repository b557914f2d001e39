#pragma once
#include "amble/audio/sound.hpp"

namespace amble {
/// The built-in sounds, which are synthesized and need no file.
enum class Effect { footstep, landing, impact, shot, swish, pop };
constexpr std::size_t effect_count = 6;

[[nodiscard]] Sound synthesize(Effect effect);
} // namespace amble
