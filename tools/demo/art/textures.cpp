#include <algorithm>

#include "amble/geometry/angles.hpp"
#include "amble/geometry/random.hpp"
#include "demo/art/font.hpp"
#include "demo/art/noise.hpp"
#include "demo/files.hpp"

// A surface's alpha is its height, as a share of its width, from which its normal map is made.
namespace amble::demo {
namespace {
using Texel = glm::dvec4;

struct Masonry {
    DVec3 light; ///< Each piece's colour is between these two.
    DVec3 dark;
    DVec3 mortar;
    double joint; ///< Half its width.
};

Texel lay(const Masonry& masonry, const Piece& piece, DVec2 place) {
    const double blotch = noise(place + piece.chance, {10, 10}, 4, 1);
    const double grit = noise(place, {128, 128}, 2, 2);
    const double edge = piece.to_joint + 0.7 * masonry.joint * noise(place, {32, 32}, 3, 3);
    const double face = glm::smoothstep(masonry.joint * 0.5, masonry.joint * 1.5, edge);
    const double crown = glm::smoothstep(0.0, masonry.joint * 5, edge);
    const DVec3 stone = glm::mix(masonry.light, masonry.dark, piece.chance) * (0.94 + 0.06 * crown + 0.1 * blotch);
    return {glm::mix(masonry.mortar, stone, face) * (1 + 0.045 * grit),
            0.0022 * crown + 0.002 * blotch + 0.0003 * grit};
}

Texel paving(DVec2 place) {
    return lay({rgb(0xcfc1a8), rgb(0xa99b88), rgb(0x8a7f6d), 0.0022}, brick_at(place, {5, 8}, 0.375), place);
}

Texel ashlar(DVec2 place) {
    return lay({rgb(0xdcc59c), rgb(0xb99c76), rgb(0x98866c), 0.0028}, brick_at(place, {4, 8}, 0.5), place);
}

Texel terracotta(DVec2 place) {
    return lay({rgb(0xc49070), rgb(0xa06c54), rgb(0xa89880), 0.003}, brick_at(place, {8, 8}, 0), place);
}

Texel flagstones(DVec2 place) {
    return lay({rgb(0xb3aea4), rgb(0x8b8c8e), rgb(0xe0dbd0), 0.005}, cobble_at(place, 7), place);
}

Texel stucco(DVec2 place) {
    const double trowel = noise(place, {12, 12}, 5, 4);
    const double stain = noise(place, {5, 2}, 5, 5);
    return {rgb(0xf3f0e9) * (0.97 + 0.03 * trowel) + rgb(0x090b10) * stain, 0.005 * trowel};
}

Texel rock(DVec2 place) {
    const double strata = noise(place, {3, 9}, 6, 6);
    return {glm::mix(rgb(0xb8ac98), rgb(0xf0e8d8), 0.55 + strata), 0.025 * strata};
}

Texel roof(DVec2 place) {
    constexpr int columns = 8;
    constexpr int rows = 5;
    const double barrel = std::abs(sine_cosine(place.x * columns * 180).sine);
    const double along = glm::fract(place.y * rows);
    const double shade = (0.5 + 0.5 * std::sqrt(barrel)) * (0.6 + 0.4 * glm::smoothstep(0.0, 0.15, along));
    const DVec3 clay = glm::mix(rgb(0xe08d5a), rgb(0xb65a3c), brick_at(place, {columns, rows}, 0).chance);
    return {clay * shade * (1 + 0.12 * noise(place, {16, 16}, 4, 7)), 0.025 * barrel + 0.008 * along};
}

// Pale, to be tinted as bare wood or as paint.
Texel planks(DVec2 place) {
    const Piece plank = brick_at({place.y, place.x}, {1, 8}, 0.375);
    const double grain = noise(place + plank.chance, {64, 3}, 3, 8);
    const double face = glm::smoothstep(0.001, 0.006, plank.to_joint);
    return {rgb(0xf4efe8) * (0.45 + 0.55 * face) * (0.93 - 0.14 * plank.chance + 0.13 * grain),
            0.004 * face + 0.001 * grain};
}

Texel grass(DVec2 place) {
    const double blades = noise(place, {128, 96}, 2, 9);
    return {glm::mix(rgb(0x587a3c), rgb(0x879850), 0.5 + 0.8 * noise(place, {5, 5}, 5, 10)) * (1 + 0.16 * blades),
            0.001 * blades};
}

Texel water(DVec2 place) {
    const DVec2 sway{noise(place, {4, 4}, 2, 11), noise(place, {4, 4}, 2, 12)};
    const double swell = noise(place + 0.06 * sway, {6, 14}, 4, 13);
    return {DVec3(0.86 + 0.2 * swell), 0.009 * swell};
}

// One metre, in quarters.
Texel grid(DVec2 place) {
    const double metre = 1 - glm::smoothstep(0.008, 0.014, brick_at(place, {1, 1}, 0).to_joint);
    const double quarter = 1 - glm::smoothstep(0.002, 0.007, brick_at(place, {4, 4}, 0).to_joint);
    return {DVec3(0.84 + 0.015 * noise(place, {8, 8}, 3, 14) + std::max(0.16 * metre, 0.07 * quarter)), 0};
}

Texel star(DVec2 place) {
    const DVec2 offset = (place - 0.5) * 2.0;
    const double to_point = std::abs(wrap_degrees(arc_tangent(offset.x, -offset.y) * 5)) / 5;
    const SineCosine turn = sine_cosine(72 - to_point);
    const double inside = 0.29 - length(offset) * turn.cosine;
    return {glm::mix(rgb(0xff9d1e), rgb(0xfff3a8), glm::smoothstep(0.0, 0.2, inside)),
            glm::smoothstep(0.0, 0.025, inside)};
}

// Grey leaves, to be tinted, scattered over `ground` within `spread` of the middle.
Picture scatter_leaves(int count, double spread, const Texel& ground) {
    constexpr int size = 256;
    constexpr int half_length = 13;
    Picture picture = paint(size, [&](DVec2) { return ground; });
    Random random(count);
    for (int leaf = 0; leaf < count;) {
        const DVec2 middle{random.between(0, 1), random.between(0, 1)};
        if (distance(middle, DVec2(0.5)) > spread) continue;
        const SineCosine turn = sine_cosine(random.between(0, 360));
        const double brightness = 0.55 + 0.3 * ++leaf / count + random.between(0, 0.15);
        for (int y = -half_length; y <= half_length; ++y) {
            for (int x = -half_length; x <= half_length; ++x) {
                const double along = (x * turn.cosine + y * turn.sine) / half_length;
                const double across = (y * turn.cosine - x * turn.sine) / half_length;
                if (std::abs(across) > 0.42 * (1 - along * along)) continue;
                picture.at(static_cast<int>(middle.x * size) + x,
                           static_cast<int>(middle.y * size) + y) = {DVec3(brightness * (across > 0 ? 1 : 0.9)), 1};
            }
        }
    }
    return picture;
}

Picture normals_of(Picture surface) {
    Picture normals{surface.width, surface.height};
    for (int y = 0; y < surface.height; ++y) {
        for (int x = 0; x < surface.width; ++x) {
            const DVec3 normal{surface.at(x - 1, y).a - surface.at(x + 1, y).a,
                               surface.at(x, y + 1).a - surface.at(x, y - 1).a, 2.0 / surface.width};
            normals.at(x, y) = {normalize(normal) / 2.0 + 0.5, 1};
        }
    }
    return normals;
}
} // namespace

void add_textures(Files& files) {
    const auto add_surface = [&](const std::string& name, int size, Texel (*texel_at)(DVec2)) {
        const Picture surface = paint(size, texel_at);
        files["demo/textures/" + name + ".jpg"] = jpeg_of(surface);
        files["demo/textures/" + name + "-normal.jpg"] = jpeg_of(normals_of(surface));
    };
    add_surface("paving", 512, paving);
    add_surface("ashlar", 512, ashlar);
    add_surface("terracotta", 512, terracotta);
    add_surface("flagstones", 512, flagstones);
    add_surface("stucco", 512, stucco);
    add_surface("rock", 256, rock);
    add_surface("roof", 256, roof);
    add_surface("planks", 256, planks);
    add_surface("water", 256, water);
    files["demo/textures/grass.jpg"] = jpeg_of(paint(512, grass));
    files["demo/textures/grid.jpg"] = jpeg_of(paint(256, grid));
    files["demo/textures/foliage.jpg"] = jpeg_of(scatter_leaves(800, 1, {DVec3(0.4), 1}));
    files["demo/textures/leaves.png"] = png_of(scatter_leaves(130, 0.44, {DVec3(0.75), 0}), 4);
    files["demo/textures/lettering.png"] = png_of(font_picture(), 4);
    files["demo/textures/star.png"] = png_of(paint(128, star), 4);
}
} // namespace amble::demo
