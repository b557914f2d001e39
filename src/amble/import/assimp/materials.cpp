#include "amble/import/assimp/materials.hpp"

#include "amble/import/images.hpp"
#include "amble/import/phong.hpp"
#include "amble/support/text.hpp"

namespace amble::importing {
namespace {
Wrap wrap_of(aiTextureMapMode mode) {
    return mode == aiTextureMapMode_Clamp ? Wrap::clamp : mode == aiTextureMapMode_Mirror ? Wrap::mirror : Wrap::repeat;
}

std::shared_ptr<const Image> request_scene_image(ImportJob& job, const aiScene& scene, const aiString& path,
                                                 Draft& draft) {
    const auto [embedded, index] = scene.GetEmbeddedTextureAndIndex(path.C_Str());
    const bool is_file_inside = embedded != nullptr && embedded->mHeight == 0; // Its width is then its length.
    const std::string name =
        valid_utf8(is_file_inside && embedded->mFilename.length > 0 ? embedded->mFilename.C_Str() : path.C_Str());
    if (!is_file_inside) return request_image_file(job, draft, name, job.file.parent_path());
    const std::string_view bytes(reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth);
    return request_embedded_image(draft, std::to_string(index), name, [&] { return std::string(bytes); });
}

// The first of `types` that the material has.
Texture read_scene_texture(ImportJob& job, const aiScene& scene, const aiMaterial& source, Draft& draft,
                           std::initializer_list<aiTextureType> types) {
    for (const aiTextureType type : types) {
        aiString path;
        unsigned uv_set = 0;
        std::array<aiTextureMapMode, 3> modes{};
        if (!job.options.images ||
            source.GetTexture(type, 0, &path, nullptr, &uv_set, nullptr, nullptr, modes.data()) != AI_SUCCESS ||
            path.length == 0)
            continue;
        aiUVTransform transform;
        source.Get(AI_MATKEY_UVTRANSFORM(type, 0), transform);
        return {.image = request_scene_image(job, scene, path, draft),
                .uv_set = uv_set == 1 ? 1 : 0,
                .uv_transform = upward_uv_transform({transform.mScaling.x, transform.mScaling.y},
                                                    {transform.mTranslation.x, transform.mTranslation.y}),
                .wrap_u = wrap_of(modes[0]),
                .wrap_v = wrap_of(modes[1])};
    }
    return {};
}

Phong read_phong(const aiMaterial& source) {
    Phong phong;
    aiColor3D color;
    if (source.Get(AI_MATKEY_COLOR_DIFFUSE, color) == AI_SUCCESS) phong.diffuse = Vec3(color.r, color.g, color.b);
    if (source.Get(AI_MATKEY_COLOR_EMISSIVE, color) == AI_SUCCESS) phong.emissive = Vec3(color.r, color.g, color.b);
    if (float shininess = 0; source.Get(AI_MATKEY_SHININESS, shininess) == AI_SUCCESS) phong.shininess = shininess;
    source.Get(AI_MATKEY_OPACITY, phong.opacity);
    return phong;
}
} // namespace

std::shared_ptr<const Material> read_scene_material(ImportJob& job, const aiScene& scene, const aiMaterial& source,
                                                    Draft& draft) {
    const auto texture = [&](std::initializer_list<aiTextureType> types) {
        return read_scene_texture(job, scene, source, draft, types);
    };
    DraftMaterial drafted{.may_be_bump = true};
    Material& material = *drafted.material;
    material.name = valid_utf8(source.GetName().C_Str());
    material.base_color_map = texture({aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE});
    material.normal_map = texture({aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA, aiTextureType_HEIGHT});
    material.emissive_map = texture({aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR});
    drafted.opacity_map = texture({aiTextureType_OPACITY});
    Phong phong = read_phong(source);
    // In these formats a texture takes the colour's place. What is left there is a default, or from before the texture.
    if (material.base_color_map.image) phong.diffuse.reset();
    apply_phong(phong, material);
    return draft.materials.emplace_back(std::move(drafted)).material;
}
} // namespace amble::importing
