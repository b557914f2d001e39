#include "amble/model/shape_mesh.hpp"
#include "amble/world/components/camera.hpp"
#include "amble/world/components/light.hpp"
#include "amble/world/components/sky.hpp"
#include "amble/world/components/sprite.hpp"
#include "amble/world/level/types/built_in.hpp"
#include "amble/world/level/types/shape_keys.hpp"

namespace amble {
namespace {
struct MeshKeys {
    ShapeKeys shape;
    Material material;
    std::string texture;
    DVec2 repeat{1};
    bool painted = false; ///< Without a material, a mesh is drawn with the metre grid.
};

void describe_mesh(Fields& fields, MeshKeys& mesh) {
    mesh.shape.describe(fields);
    fields.require("shape");
    fields.color("color", mesh.material.base_color, "With an alpha below 1, it is see-through");
    fields.color("emissive", mesh.material.emissive, "The light that it gives off");
    fields.read("metallic", mesh.material.metallic, "1 for metal", zero_to_one);
    fields.read("roughness", mesh.material.roughness, "0 for a mirror", zero_to_one);
    fields.read("transmission", mesh.material.transmission, "1 for glass, which its colour tints", zero_to_one);
    fields.file_name("texture", mesh.texture, "An image file");
    fields.read("repeat", mesh.repeat, "How often the texture repeats across and down each face", above_zero);
    for (const char* key : {"color", "emissive", "metallic", "roughness", "transmission", "texture"})
        mesh.painted = mesh.painted || fields.has(key);
}

Fitting prepare_mesh(const MeshKeys& mesh, Site& site) {
    Material material = mesh.material;
    if (material.base_color.a < 1) material.alpha_mode = AlphaMode::blend;
    if (!mesh.texture.empty())
        material.base_color_map = {.image = site.image(mesh.texture),
                                   .uv_transform = {Vec2(mesh.repeat.x, 0), Vec2(0, mesh.repeat.y), Vec2(0)}};
    const Shape shape = mesh.shape.shape();
    site.set_mesh(shape_mesh(shape, mesh.painted ? std::make_shared<const Material>(std::move(material)) : nullptr),
                  shape);
    return {};
}

void describe_light(Fields& fields, LightData& light) {
    fields.choice("kind", light.kind, {"sun", "point", "spot"}, "A sun and a spot shine along the object's -Z");
    fields.color("color", light.color, "White if left out");
    fields.read("intensity", light.intensity, "Lux for a sun, else candela", not_negative);
    fields.read("range", light.range, "Metres; 0 for no limit", not_negative);
    fields.read("inner-angle", light.inner_angle, "Degrees from a spot's axis at which it starts to fade", {0, 90});
    fields.read("outer-angle", light.outer_angle, "Degrees from a spot's axis at which it ends", {0, 90});
}

void describe_sky(Fields& fields, Environment& sky) {
    fields.read("to-sun", sky.to_sun, "The direction of the sun");
    fields.color("sun", sky.sun_color, "What the sun adds to a white surface that faces it; black for night");
    fields.color("zenith", sky.zenith_color, "The sky overhead");
    fields.color("horizon", sky.horizon_color, "The sky at the horizon, and the haze");
    fields.color("ground", sky.ground_color, "The sky below the horizon");
    fields.read("ambient", sky.ambient, "Scales the light that reaches everywhere", not_negative);
    fields.read("exposure", sky.exposure, "Fixes the exposure; 1 is Blender's", not_negative);
    if (fields.has("exposure")) sky.metering = Metering::fixed;
    fields.read("haze", sky.haze_distance, "Metres at which half of a colour is the horizon's", above_zero);
}

struct SpriteKeys {
    std::string image;
    Sprite::Definition look;
};

void describe_sprite(Fields& fields, SpriteKeys& sprite) {
    fields.file_name("image", sprite.image, "An image file");
    fields.require("image");
    fields.read("size", sprite.look.size, "Width and height in metres", above_zero);
    fields.color("tint", sprite.look.tint, "Multiplies the image");
}

Fitting prepare_sprite(const SpriteKeys& sprite, Site& site) {
    Sprite::Definition look = sprite.look;
    look.image = site.image(sprite.image);
    return [look](GameObject& object) { object.add<Sprite>(look); };
}
} // namespace

void add_look_types(ComponentTypes& types) {
    types.add_prepared<MeshKeys>("mesh", "Draws a shape, which also collides", describe_mesh, prepare_mesh);
    types.add<Light>("light", "Lights the scene", describe_light);
    types.add_prepared<SpriteKeys>("sprite", "An image that always faces the camera", describe_sprite, prepare_sprite);
    types.add<Sky>("sky", "Replaces the default daylight", describe_sky);
    types.add<Camera>("camera", "A view along the object's -Z", [](Fields& fields, Camera::Definition& lens) {
        fields.read("fov", lens.fov, "Vertical, in degrees", {1, 179});
        fields.read("near", lens.near_plane, "Metres to the near plane", above_zero);
    });
}
} // namespace amble
