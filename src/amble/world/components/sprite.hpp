#pragma once
#include "amble/model/model.hpp"
#include "amble/world/component.hpp"

namespace amble {
/// An unlit RGBA image that always faces the camera, centred on its object.
class Sprite : public Component {
public:
    struct Definition {
        std::shared_ptr<const Image> image;
        DVec2 size{1}; ///< Metres, before the object's scale.
        Vec4 tint{1};  ///< Linear.
    };

    explicit Sprite(Definition definition) : look(std::move(definition)) {}

    Definition look;
};
} // namespace amble
