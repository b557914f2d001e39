#pragma once
#include "amble/model/model.hpp"

namespace amble::importing {
/// What KHR_materials_pbrSpecularGlossiness has beside the diffuse colour.
struct SpecularGlossiness {
    Vec3 specular{1};
    float glossiness = 1;
    Texture map; ///< The specular colour in sRGB, and the glossiness in alpha.
};

/// Makes a metallic-roughness material of one whose base colour is a diffuse colour. Its images must be decoded.
void convert_to_metallic_roughness(Material& material, const SpecularGlossiness& glossy);
} // namespace amble::importing
