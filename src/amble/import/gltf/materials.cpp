#include "amble/import/gltf/materials.hpp"

#include <fmt/format.h>

#include "amble/geometry/angles.hpp"
#include "amble/import/gltf/uri.hpp"
#include "amble/import/images.hpp"

namespace amble::importing {
namespace {
float narrowed(double number) {
    constexpr double largest = 1e9; // Far above any real factor, and its square still fits a float.
    return static_cast<float>(glm::clamp(number, -largest, largest));
}

float factor(const Json& value, double absent) {
    return narrowed(value.number_or(absent));
}

template <int Count>
glm::vec<Count, float> factors(const Json& value, float absent) {
    glm::vec<Count, float> result(absent);
    if (!value.present()) return result;
    const std::vector<double> numbers = value.numbers(Count);
    for (int i = 0; i < Count; ++i) result[i] = narrowed(numbers[i]);
    return result;
}

std::shared_ptr<const Image> request_gltf_image(GltfDocument& document, const Json& index, Draft& draft) {
    const Json& image = document.item("images", index);
    const Json& uri = image["uri"];
    ImportJob& job = document.job;
    if (uri.present() && !is_data_uri(uri.text()))
        return request_image_file(job, draft, file_named_by(job, uri.text()), job.file.parent_path());
    const std::string key = fmt::format("image {}", index.whole());
    const std::string name = image["name"].text_or("");
    return request_embedded_image(draft, key, name.empty() ? key : name, [&] {
        return uri.present() ? decode_data_uri(uri) : std::string(document.view(image.at("bufferView")));
    });
}

// The image that we have the best chance to decode.
const Json& image_index(const Json& texture) {
    const Json& webp = texture["extensions"]["EXT_texture_webp"]["source"];
    if (webp.present()) return webp;
    if (texture["source"].present()) return texture["source"];
    for (const Json& extension : texture["extensions"].members())
        if (extension["source"].present()) return extension["source"];
    return texture["source"];
}

void read_sampler(const Json& sampler, Texture& texture) {
    constexpr std::size_t nearest = 9728, clamp_to_edge = 33071, mirrored_repeat = 33648; // OpenGL's codes.
    const auto wrap = [&](std::string_view key) {
        const std::size_t code = sampler[key].whole_or(0);
        return code == clamp_to_edge ? Wrap::clamp : code == mirrored_repeat ? Wrap::mirror : Wrap::repeat;
    };
    texture.wrap_u = wrap("wrapS");
    texture.wrap_v = wrap("wrapT");
    texture.nearest = sampler["magFilter"].whole_or(0) == nearest;
}

glm::mat3x2 read_uv_transform(const Json& transform) {
    const Vec2 scale = factors<2>(transform["scale"], 1);
    const auto [sine, cosine] = sine_cosine(glm::degrees(double{factor(transform["rotation"], 0)}));
    return {Vec2(cosine, -sine) * scale.x, Vec2(sine, cosine) * scale.y, factors<2>(transform["offset"], 0)};
}

Texture read_texture(GltfDocument& document, const Json& use, Draft& draft) {
    if (!use.present() || !document.job.options.images) return {};
    const Json& source = document.item("textures", use.at("index"));
    if (!image_index(source).present()) return {};
    const Json& transform = use["extensions"]["KHR_texture_transform"];
    const std::size_t uv_set = transform["texCoord"].whole_or(use["texCoord"].whole_or(0));
    if (uv_set > 1) document.job.warn("only two UV sets are kept, so textures on a later one use the first");
    Texture texture{.image = request_gltf_image(document, image_index(source), draft),
                    .uv_set = uv_set == 1 ? 1 : 0,
                    .uv_transform = read_uv_transform(transform)};
    if (source["sampler"].present()) read_sampler(document.item("samplers", source["sampler"]), texture);
    return texture;
}
} // namespace

std::shared_ptr<const Material> read_gltf_material(GltfDocument& document, const Json& source, Draft& draft) {
    const auto texture = [&](const Json& use) { return read_texture(document, use, draft); };
    const Json& extensions = source["extensions"];
    const std::shared_ptr<Material> made = draft.materials.emplace_back().material;
    Material& material = *made;
    material.name = source["name"].text_or("");
    if (material.name.empty())
        material.name = fmt::format("material {}", &source - document["materials"].items().data());
    if (const Json& glossy = extensions["KHR_materials_pbrSpecularGlossiness"]; glossy.present()) {
        material.base_color = factors<4>(glossy["diffuseFactor"], 1);
        material.base_color_map = texture(glossy["diffuseTexture"]);
        draft.materials.back().glossy = {factors<3>(glossy["specularFactor"], 1), factor(glossy["glossinessFactor"], 1),
                                         texture(glossy["specularGlossinessTexture"])};
    } else {
        const Json& metal = source["pbrMetallicRoughness"];
        material.base_color = factors<4>(metal["baseColorFactor"], 1);
        material.base_color_map = texture(metal["baseColorTexture"]);
        material.metallic = factor(metal["metallicFactor"], 1);
        material.roughness = factor(metal["roughnessFactor"], 1);
        material.metallic_roughness_map = texture(metal["metallicRoughnessTexture"]);
    }
    material.normal_map = texture(source["normalTexture"]);
    material.normal_scale = factor(source["normalTexture"]["scale"], 1);
    material.occlusion_map = texture(source["occlusionTexture"]);
    material.occlusion_strength = factor(source["occlusionTexture"]["strength"], 1);
    material.emissive_map = texture(source["emissiveTexture"]);
    material.emissive = factors<3>(source["emissiveFactor"], 0) *
                        factor(extensions["KHR_materials_emissive_strength"]["emissiveStrength"], 1);
    const Json& glass = extensions["KHR_materials_transmission"];
    material.transmission = glm::clamp(factor(glass["transmissionFactor"], 0), 0.0f, 1.0f);
    material.transmission_map = texture(glass["transmissionTexture"]);

    const std::string alpha = source["alphaMode"].text_or("");
    material.alpha_mode = alpha == "MASK" ? AlphaMode::mask : alpha == "BLEND" ? AlphaMode::blend : AlphaMode::opaque;
    material.alpha_cutoff = factor(source["alphaCutoff"], material.alpha_cutoff);
    material.double_sided = source["doubleSided"].flag_or(false);
    material.unlit = extensions["KHR_materials_unlit"].present();
    return made;
}
} // namespace amble::importing
