#pragma once
#include "amble/render/light/lighting.hpp"

// Which changes to a scene show in its bounced light.
namespace amble::light {
/// A door counts while it stands still. A crate does not, or each push of one would start the light again.
[[nodiscard]] bool blocks_light(const MeshInstance& placed);

/// The bounds of what is in one list and not in the other.
[[nodiscard]] std::vector<DBounds> changed_places(std::span<const MeshInstance> before,
                                                  std::span<const MeshInstance> after);

/// These two pass over small differences.
[[nodiscard]] bool is_same_lamp(const Lamp& a, const Lamp& b);
[[nodiscard]] bool is_same_sky(const Lighting& a, const Lighting& b);
} // namespace amble::light
