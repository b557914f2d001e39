#pragma once
#include <map>
#include <numbers>

#include "amble/import/specular_glossiness.hpp"
#include "amble/model/model.hpp"

namespace amble::importing {
/// Metres from zero beyond which geometry gets an origin of its own. A float is good to 0.015 mm there.
constexpr double far_from_zero = 256;

struct DraftNode : Node {
    int mesh_index = -1; ///< Into Draft::meshes; stands in for `mesh` while the stages change them.
    DMat3 shear{1};      ///< Applied before the transform.
    DVec3 aim{0, 0, -1}; ///< Where its light or camera points, in its own space.

    /// Sets the transform and the shear so that together they are `matrix`.
    void set_matrix(const Affine& matrix);
    [[nodiscard]] Affine matrix() const { return to_affine(transform) * Affine{shear}; }
};

struct DraftMaterial {
    std::shared_ptr<Material> material = std::make_shared<Material>();
    Texture opacity_map;      ///< For formats that keep it apart from the colour.
    bool may_be_bump = false; ///< Whether the normal map may turn out to hold heights.
    std::optional<SpecularGlossiness> glossy;
};

/// An image that a material wants, and where its bytes are.
struct DraftImage {
    std::shared_ptr<Image> image; ///< Has only its name until it is decoded.
    std::filesystem::path file;   ///< Empty for an image inside the model.
    std::string bytes;
    std::string fault; ///< Why it cannot be had, if it cannot.
};

/// A Model in the making, still in its file's units and axes.
struct Draft {
    DVec3 origin{0};
    double unit = 1;              ///< Metres in one of the file's units, as the file declares.
    DMat3 axes{1};                ///< Swaps and flips the file's axes into ours, as the file declares.
    std::vector<DraftNode> nodes; ///< Parents first.
    std::vector<MeshData> meshes;
    std::vector<DraftMaterial> materials;
    std::map<std::string, std::size_t> image_by_key;
    std::vector<DraftImage> images;
    std::vector<AnimationClip> clips;
    std::vector<SkinBinding> skins;
    std::vector<declared::NodePhysics> physics;
};

/// LightData::unit for Blender's own numbers: watts a square metre for a sun, and else watts in all directions.
[[nodiscard]] inline float unit_of_watts(LightKind kind) {
    return kind == LightKind::sun ? lumens_per_watt : lumens_per_watt / (4 * std::numbers::pi_v<float>);
}

/// Where each node stands in the scene, leaving the origin aside.
[[nodiscard]] std::vector<Affine> placements_of(const Draft& draft);

[[nodiscard]] Bounds bounds_of(const MeshData& mesh);

/// Of all placed meshes, leaving the origin aside. A turned mesh counts as its turned box.
[[nodiscard]] DBounds bounds_of(const Draft& draft);

/// Whether all of `bounds` is so far from zero, for its size, that floats would do better around its middle.
[[nodiscard]] bool lies_far_away(const DBounds& bounds);

/// Carries the mesh by `affine`, with its normals, keeping the fronts of its triangles.
void transform_mesh(MeshData& mesh, const Affine& affine);

/// Tells the skins and the physics that each node's own space has been carried by `change(node)`.
void change_node_spaces(Draft& draft, const std::function<Affine(int node)>& change);

/// Carries the keys of a translation channel, and its tangents, by `affine`.
void transform_translations(AnimationChannel& channel, const Affine& affine);

/// The matrix that carries the normals of a surface that `linear` carries, but for their length.
[[nodiscard]] DMat3 normal_matrix(const DMat3& linear);
} // namespace amble::importing
