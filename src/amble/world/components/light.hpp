#pragma once
#include "amble/model/model.hpp"
#include "amble/world/component.hpp"

namespace amble {
/// Shines from its object, along the object's -Z.
class Light : public Component {
public:
    using Definition = LightData;
    explicit Light(const LightData& light = {}) : data(light) {}

    LightData data;
};
} // namespace amble
