#pragma once
#include <array>

#include "amble/model/model.hpp"

namespace amble {
/// Every Texture of a Material. The renderer's feature bits and texture units are in this order.
inline constexpr std::array material_textures{&Material::base_color_map, &Material::metallic_roughness_map,
                                              &Material::normal_map,     &Material::occlusion_map,
                                              &Material::emissive_map,   &Material::transmission_map};
} // namespace amble
