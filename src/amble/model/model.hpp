#pragma once
#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <glm/mat3x2.hpp>

#include "amble/geometry/transform.hpp"
#include "amble/model/animation.hpp"
#include "amble/model/declared_physics.hpp"
#include "amble/model/deformation.hpp"

namespace amble {
/// Eight bits a channel, RGBA, rows from the top. Texture coordinate (0, 0) is its top left corner.
struct Image {
    std::string name;
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> pixels;
};

enum class Wrap { repeat, clamp, mirror };

/// How a material reads an image. With no image, the map is unused.
struct Texture {
    std::shared_ptr<const Image> image;
    int uv_set = 0;              ///< 0 or 1.
    glm::mat3x2 uv_transform{1}; ///< Applied to (u, v, 1) before sampling.
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;
    bool nearest = false; ///< Shows texels as squares.
};

enum class AlphaMode { opaque, mask, blend };

/// glTF's metallic-roughness material; other formats are mapped onto it. Factors are linear, not sRGB.
struct Material {
    std::string name;
    Vec4 base_color{1};
    float metallic = 0;
    float roughness = 1;
    Vec3 emissive{0};
    float normal_scale = 1;
    float occlusion_strength = 1;
    Texture base_color_map;         ///< sRGB, with alpha.
    Texture metallic_roughness_map; ///< Roughness in green, metalness in blue.
    Texture normal_map;
    Texture occlusion_map; ///< In red.
    Texture emissive_map;  ///< sRGB.
    AlphaMode alpha_mode = AlphaMode::opaque;
    float alpha_cutoff = 0.5f;
    bool double_sided = false;
    bool unlit = false;
    float transmission = 0;   ///< The share of light that passes through, tinted by the base colour, as through glass.
    Texture transmission_map; ///< In red.
};

/// Indexed triangles of one material, anticlockwise from the front. Each attribute is empty or as long as `positions`.
struct Primitive {
    std::vector<Vec3> positions;
    std::vector<Vec3> normals; ///< Empty for flat shading.
    std::array<std::vector<Vec2>, 2> uvs;
    std::vector<Vec4> colors; ///< Linear.
    std::vector<std::uint32_t> indices;
    std::shared_ptr<const Material> material;       ///< Null for a surface that its file gave none.
    std::shared_ptr<const Deformation> deformation; ///< Null unless a skin or morph targets can reshape it.
};

/// What one object looks like. Instances share it.
struct MeshData {
    std::string name;
    std::vector<Primitive> primitives;
    Bounds bounds;
};

enum class LightKind { sun, point, spot };

/// Lumens in a watt, as Blender's exporter has it. At an exposure of 1, this many candela a square metre are white.
inline constexpr float lumens_per_watt = 683;

/// A light as glTF defines it. It shines along its node's -Z.
struct LightData {
    LightKind kind = LightKind::point;
    Vec3 color{1};
    float intensity = 1;   ///< Lux for a sun, else candela.
    float range = 0;       ///< Metres; 0 for no limit.
    float inner_angle = 0; ///< Degrees from a spot's axis.
    float outer_angle = 45;
    /// Lux or candela in one unit of `intensity`: 1 if it is physical. With 0 the light is on the scale of version 1
    /// level files, where a sun of 4 is daylight and a lamp of 60 is the brightest.
    float unit = 0;
};

struct Node {
    std::string name;
    int parent = -1; ///< An earlier node, or -1 for a root.
    Transform transform;
    std::shared_ptr<const MeshData> mesh;
    std::optional<LightData> light;
    bool camera = false;               ///< Whether the file has a camera here, looking along -Z.
    std::string extras;                ///< The node's custom properties as a JSON object, or empty.
    std::vector<double> morph_weights; ///< At rest: one for each morph target, if the mesh's targets were kept.
    /// The origin that the file gave it, in its own space. Clips place, turn and scale it about this point, which is
    /// zero unless its mesh lay so far from that origin that it was centred.
    DVec3 pivot{0};
    bool visible = true;      ///< Off, neither it nor its descendants are drawn or give light. They still collide.
    bool spawn_point = false; ///< Whether the file declares that a player may start here.
};

/// A scene file as plain data, in metres with +Y up.
struct Model {
    DVec3 origin{0}; ///< Added to the roots' positions. It keeps the floats of a far-away scene small.
    std::vector<Node> nodes;
    std::size_t images_loaded = 0;              ///< Distinct images that were decoded.
    std::vector<std::string> missing_textures;  ///< As the file names them.
    std::vector<std::string> warnings;          ///< What was left out or guessed, and what to do about it.
    std::vector<std::filesystem::path> sources; ///< Every file that it was read from, or that was looked for.
    std::shared_ptr<const Image> lone_image;    ///< See ImportOptions::lone_image.
    std::vector<AnimationClip> clips;
    std::vector<SkinBinding> skins;
    bool declares_physics = false; ///< Whether the file uses a glTF physics extension.
    std::vector<declared::NodePhysics> physics;
    /// The error message if the clips could not be read, or else empty. It is kept for a caller that wants them, since
    /// the model is still of use without.
    std::string animation_fault;
    std::string physics_fault; ///< Likewise.
};

enum class UpAxis { y, z };

struct ImportOptions {
    double scale = 1;
    UpAxis up = UpAxis::y; ///< The file's. With `z`, (x, y, z) becomes (x, z, -y).
    bool images = true;    ///< Off, no image is read: for work that draws nothing.
    /// If set, it is called with each stage and the share that is done, from 0 to 1, from one thread at a time.
    std::function<void(std::string_view stage, double done)> progress;
    /// The file is an image, such as a level file names. The Model has just that, or a warning.
    bool lone_image = false;
};

/// How the simulation gets Models without knowing any file format. Throws an Error that names the file.
using ModelLoader = std::function<std::shared_ptr<const Model>(const std::filesystem::path&, const ImportOptions&)>;
} // namespace amble
