#include "amble/render/passes/sprites.hpp"

#include <utility>

namespace amble::gpu {
namespace {
std::shared_ptr<const MeshData> quad_showing(const std::shared_ptr<const Image>& image) {
    const Material material{.base_color_map = {.image = image, .wrap_u = Wrap::clamp, .wrap_v = Wrap::clamp},
                            .alpha_mode = AlphaMode::blend,
                            .double_sided = true,
                            .unlit = true};
    const Primitive quad{.positions = {{-0.5f, -0.5f, 0}, {0.5f, -0.5f, 0}, {0.5f, 0.5f, 0}, {-0.5f, 0.5f, 0}},
                         .uvs = {std::vector<Vec2>{{0, 1}, {1, 1}, {1, 0}, {0, 0}}},
                         .indices = {0, 1, 2, 0, 2, 3},
                         .material = std::make_shared<Material>(material)};
    return std::make_shared<MeshData>(MeshData{.primitives = {quad}});
}
} // namespace

void SpriteQuads::append(const Frame& frame, std::vector<MeshInstance>& meshes) {
    const DMat3 facing = glm::mat3_cast(frame.view.rotation);
    auto earlier = std::exchange(quads_, {});
    for (const PlacedSprite& sprite : frame.sprites) {
        std::shared_ptr<const MeshData>& quad = quads_[sprite.image.get()];
        if (!quad) quad = earlier[sprite.image.get()];
        if (!quad) quad = quad_showing(sprite.image);
        const DMat3 linear{facing[0] * sprite.size.x, facing[1] * sprite.size.y, facing[2]};
        meshes.push_back({quad, {linear, sprite.center}, sprite.tint, Mobility::moving});
    }
}
} // namespace amble::gpu
