#pragma once
#include "amble/audio/sound.hpp"

namespace amble {
/// The sounds that every level has, with no file.
enum class Effect { footstep, landing, impact, shot, swish, pop };
constexpr std::size_t effect_count = 6;

[[nodiscard]] Sound synthesize(Effect effect);
} // namespace amble
