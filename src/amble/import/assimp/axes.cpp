#include "amble/import/assimp/axes.hpp"

#include <fmt/format.h>

#include "amble/support/text.hpp"

namespace amble::importing {
namespace {
// The double with the float's shortest spelling, so that a unit of 0.01 stays 0.01.
double widened(float number) {
    return parse_number(fmt::format("{}", number)).value_or(0);
}

void set_axes(Draft& draft, double unit, const DMat3& axes) {
    if (unit > 0 && std::isfinite(unit)) draft.unit = unit;
    if (glm::transpose(axes) * axes == DMat3(1)) draft.axes = axes;
}
} // namespace

Affine affine_of(const aiMatrix4x4& m) {
    return {DMat3(m.a1, m.b1, m.c1, m.a2, m.b2, m.c2, m.a3, m.b3, m.c3), DVec3(m.a4, m.b4, m.c4)};
}

void read_fbx_axes(const aiScene& scene, Draft& draft) {
    constexpr double centimetres_in_metre = 100;
    const aiMetadata* settings = scene.mMetaData;
    if (settings == nullptr) return;
    DMat3 axes(0);
    int row = 0;
    for (const std::string key : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        std::int32_t axis = row, sign = 1;
        settings->Get(key, axis);
        settings->Get(key + "Sign", sign);
        if (axis >= 0 && axis < 3) axes[axis][row] = sign < 0 ? -1 : 1;
        ++row;
    }
    double centimetres = 1;
    if (float narrow = 1; settings->Get("UnitScaleFactor", narrow)) centimetres = widened(narrow);
    settings->Get("UnitScaleFactor", centimetres);
    set_axes(draft, centimetres / centimetres_in_metre, axes);
}

void read_collada_axes(const aiScene& scene, Draft& draft) {
    const DMat3 root = affine_of(scene.mRootNode->mTransformation).linear;
    const double unit = glm::length(root[0]);
    set_axes(draft, widened(static_cast<float>(unit)),
             DMat3(glm::round(root[0] / unit), glm::round(root[1] / unit), glm::round(root[2] / unit)));
}
} // namespace amble::importing
