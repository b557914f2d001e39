#pragma once
#include <algorithm>

#include <gtest/gtest.h>

#include "amble/render/context.hpp"
#include "amble/render/renderer.hpp"

namespace amble::testing {
using Color = glm::ivec3; ///< sRGB, 0 to 255.

inline constexpr Vec4 red{1, 0, 0, 1};
inline constexpr Vec4 green{0, 1, 0, 1};
inline constexpr Vec4 blue{0, 0, 1, 1};
inline constexpr Vec4 white{1};
inline constexpr Vec4 clear{0};

inline int srgb(double linear) {
    return static_cast<int>(
        std::lround(255 * (linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055)));
}

inline int brightness(const Color& color) {
    return (color.r + color.g + color.b) / 3;
}

inline ::testing::AssertionResult looks(const Color& seen, const Vec3& linear, int tolerance = 2) {
    const Color wanted{srgb(linear.r), srgb(linear.g), srgb(linear.b)};
    const bool close = glm::all(glm::lessThanEqual(glm::abs(seen - wanted), Color{tolerance}));
    return ::testing::AssertionResult(close) << "saw " << seen.r << " " << seen.g << " " << seen.b << " for "
                                             << wanted.r << " " << wanted.g << " " << wanted.b;
}

/// An image from its texels' bytes over 255, row by row from the top.
inline std::shared_ptr<const Image> image_of(int width, const std::vector<Vec4>& texels) {
    Image image{.width = width, .height = static_cast<int>(texels.size()) / width};
    for (const Vec4& texel : texels) {
        for (int i = 0; i < 4; ++i) image.pixels.push_back(static_cast<std::uint8_t>(std::lround(texel[i] * 255)));
    }
    return std::make_shared<Image>(image);
}

inline Texture texels(int width, const std::vector<Vec4>& colors) {
    return {.image = image_of(width, colors), .nearest = true};
}

inline Material flat(const Vec4& color) {
    return {.base_color = color, .alpha_mode = color.a < 1 ? AlphaMode::blend : AlphaMode::opaque, .unlit = true};
}

/// From -1 to 1 in X and Y, facing +Z, in `cells` by `cells` quads. A whole image lies upright on it.
inline Primitive square(const std::optional<Material>& material, int cells = 1) {
    Primitive primitive{.material = material ? std::make_shared<Material>(*material) : nullptr};
    for (int y = 0; y <= cells; ++y) {
        for (int x = 0; x <= cells; ++x) {
            const Vec2 uv = Vec2(x, y) / static_cast<float>(cells);
            primitive.positions.emplace_back(2 * uv.x - 1, 1 - 2 * uv.y, 0);
            primitive.uvs[0].push_back(uv);
            const auto here = static_cast<std::uint32_t>(y * (cells + 1) + x);
            const auto below = here + cells + 1;
            if (x < cells && y < cells) {
                primitive.indices.insert(primitive.indices.end(), {here, below, below + 1, here, below + 1, here + 1});
            }
        }
    }
    return primitive;
}

inline std::shared_ptr<const MeshData> mesh_of(const Primitive& primitive) {
    MeshData mesh{.primitives = {primitive}};
    for (const Vec3& position : primitive.positions) mesh.bounds.add(position);
    return std::make_shared<MeshData>(mesh);
}

inline Affine wall_at(const DVec3& center, double half = 1) {
    return to_affine({.position = center, .scale = DVec3{half}});
}

inline Affine floor_at(const DVec3& center, double half) {
    return to_affine({center, rotation_from(0, -90), DVec3{half}});
}

/// Takes tiny pictures of `frame`, and fails its test on any OpenGL error. The eye starts at the origin, looking along
/// -Z, with a wall_at({0, 0, -1}) exactly filling the picture.
class Studio {
public:
    explicit Studio(const RendererOptions& options = {.quality = Quality::low}) : renderer(options) {}
    Studio(const Studio&) = delete;
    Studio& operator=(const Studio&) = delete;
    ~Studio() { EXPECT_EQ(renderer.take_errors(), std::vector<std::string>{}); }

    MeshInstance& add(const Primitive& primitive, const Affine& placement = wall_at({0, 0, -1})) {
        return frame.meshes.emplace_back(MeshInstance{mesh_of(primitive), placement});
    }

    void look_down_from(const DVec3& eye) {
        frame.view.eye = eye;
        frame.view.rotation = rotation_from(0, -90);
    }

    const Image& shoot() {
        stats = renderer.draw(frame, size);
        return picture = renderer.read_picture();
    }

    [[nodiscard]] Color pixel(int x, int y) const {
        const std::size_t first = std::size_t{4} * (y * size.width + x);
        return {picture.pixels.at(first), picture.pixels.at(first + 1), picture.pixels.at(first + 2)};
    }

    /// What the last picture shows in the direction of `point`.
    [[nodiscard]] Color at(const DVec3& point) const {
        const glm::ivec2 place(project(frame.view, size, point).value());
        return pixel(place.x, place.y);
    }

    /// Takes a picture, and returns its middle.
    Color middle() {
        shoot();
        return pixel(size.width / 2, size.height / 2);
    }

    template <class Predicate>
    [[nodiscard]] int count(Predicate&& matches) const {
        int found = 0;
        for (int i = 0; i < size.width * size.height; ++i)
            found += matches(pixel(i % size.width, i / size.width)) ? 1 : 0;
        return found;
    }

private:
    /// One for the whole program, since starting one takes longer than most tests.
    struct SharedContext {
        SharedContext() { static const HeadlessContext context; }
    } context_;

public:
    Renderer renderer;
    Frame frame{.view = {.fov = 90}};
    PictureSize size{48, 48};
    FrameStats stats;
    Image picture;
};
} // namespace amble::testing
