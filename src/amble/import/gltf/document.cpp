#include "amble/import/gltf/document.hpp"

#include <algorithm>
#include <cstring>

#include <fmt/format.h>

#include "amble/import/gltf/meshopt.hpp"
#include "amble/import/gltf/uri.hpp"
#include "amble/support/text.hpp"

namespace amble::importing {
namespace {
// Basis images become placeholders, with a warning each: the level is still worth walking.
constexpr auto known_extensions = std::to_array<std::string_view>({"EXT_mesh_gpu_instancing",
                                                                   "EXT_meshopt_compression",
                                                                   "EXT_texture_webp",
                                                                   "GODOT_single_root",
                                                                   "KHR_draco_mesh_compression",
                                                                   "KHR_implicit_shapes",
                                                                   "KHR_lights_punctual",
                                                                   "KHR_materials_emissive_strength",
                                                                   "KHR_materials_pbrSpecularGlossiness",
                                                                   "KHR_materials_transmission",
                                                                   "KHR_materials_unlit",
                                                                   "KHR_mesh_quantization",
                                                                   "KHR_meshopt_compression",
                                                                   "KHR_node_visibility",
                                                                   "KHR_physics_rigid_bodies",
                                                                   "KHR_texture_basisu",
                                                                   "KHR_texture_transform",
                                                                   "OMI_physics_body",
                                                                   "OMI_physics_joint",
                                                                   "OMI_physics_shape",
                                                                   "OMI_spawn_point"});

// Such an extension changes how surfaces look, and never where they are. Khronos has each named VENDOR_scope_feature.
bool only_refines_materials(std::string_view name) {
    const std::string_view scope = name.substr(name.find('_') + 1);
    return scope.starts_with("materials_") || scope.starts_with("texture_") || scope.starts_with("techniques_");
}

std::string listed(const std::set<std::string>& names) {
    std::string list;
    for (const std::string& name : names) list += (list.empty() ? "" : ", ") + quote(name);
    return list;
}

std::uint32_t word_at(std::string_view bytes, std::size_t offset) {
    std::uint32_t word = 0;
    std::memcpy(&word, bytes.data() + offset, sizeof word);
    return word;
}
} // namespace

GltfDocument::GltfDocument(ImportJob& owner, std::string bytes) : job(owner) {
    std::string text = bytes.starts_with("glTF") ? std::string(split_glb(keep(std::move(bytes)))) : std::move(bytes);
    root_ = Json::parse(decode_text(std::move(text)));
    const Json& version = root_.at("asset").at("version");
    if (version.kind() == Json::Kind::string ? !version.text().starts_with('2') : version.number() != 2)
        job.fail("is not glTF 2.0; export it again");
    check_extensions();
}

// Returns the JSON chunk.
std::string_view GltfDocument::split_glb(std::string_view file) {
    constexpr std::size_t header_size = 12, chunk_header_size = 8;
    if (file.size() < header_size + chunk_header_size) job.fail("is cut short: it ends inside the GLB header");
    if (word_at(file, 4) != 2) job.fail(fmt::format("is GLB version {}, not 2; export it again", word_at(file, 4)));
    const std::size_t length = word_at(file, 8);
    if (length > file.size()) job.fail(fmt::format("is cut short: it has {} of its {} bytes", file.size(), length));

    std::string_view json;
    for (std::size_t at = header_size; at + chunk_header_size <= length;) {
        const std::size_t size = word_at(file, at);
        const std::string_view type = file.substr(at + 4, 4);
        at += chunk_header_size;
        if (size > file.size() - at) job.fail("is damaged: a GLB chunk runs past the end of the file");
        if (type == "JSON" && json.empty()) json = file.substr(at, size);
        if (type.starts_with("BIN") && binary_chunk_.empty()) binary_chunk_ = file.substr(at, size);
        at += size;
    }
    if (json.empty()) job.fail("is damaged: the GLB has no JSON chunk");
    return json.substr(0, json.find_last_not_of('\0') + 1);
}

void GltfDocument::check_extensions() {
    std::set<std::string> lacking, ignored;
    for (const bool required : {true, false})
        for (const Json& name : root_[required ? "extensionsRequired" : "extensionsUsed"].items())
            if (std::ranges::find(known_extensions, name.text()) == known_extensions.end())
                (required && !only_refines_materials(name.text()) ? lacking : ignored).insert(name.text());
    if (!lacking.empty())
        job.fail("requires the glTF extension " + listed(lacking) + ", which amble lacks; export it without");
    if (!ignored.empty()) job.warn("what these glTF extensions add was left out: " + listed(ignored));
}

const Json& GltfDocument::item_of(const Json& list, const Json& index) {
    const std::span<const Json> items = list.items();
    if (index.whole() >= items.size())
        index.fail(fmt::format("has the index {}, but there are only {}", index.whole(), items.size()));
    return items[index.whole()];
}

std::string_view GltfDocument::buffer(const Json& index) {
    const Json& described = item("buffers", index);
    if (const auto known = buffers_.find(index.whole()); known != buffers_.end()) return known->second;

    std::string name = "the buffer inside it";
    std::string_view bytes = binary_chunk_;
    if (const Json& uri = described["uri"]; uri.present() && is_data_uri(uri.text())) {
        bytes = keep(decode_data_uri(uri));
    } else if (uri.present()) {
        name = "its buffer '" + printable(percent_decoded(uri.text())) + "'";
        const std::optional<std::filesystem::path> file =
            job.find(file_named_by(job, uri.text()), job.file.parent_path());
        if (!file) job.fail(name + " was not found; put it beside the model (nothing is fetched from a network)");
        try {
            bytes = keep(job.read(*file));
        } catch (const Error& error) {
            job.fail(fmt::format("its buffer {}", error.what()));
        }
    }
    if (const std::size_t length = described.at("byteLength").whole(); bytes.size() < length)
        job.fail(fmt::format("{} is cut short: it has {} of its {} bytes", name, bytes.size(), length));
    return buffers_[index.whole()] = bytes;
}

std::string_view GltfDocument::slice(const Json& range) {
    const std::string_view bytes = buffer(range.at("buffer"));
    const std::size_t offset = range["byteOffset"].whole_or(0);
    const std::size_t length = range.at("byteLength").whole();
    if (offset + length > bytes.size()) range.fail("has a range that runs past the end of its buffer");
    return bytes.substr(offset, length);
}

std::string_view GltfDocument::view(const Json& index) {
    const Json& described = item("bufferViews", index);
    if (const auto known = views_.find(index.whole()); known != views_.end()) return known->second;
    for (const std::string_view extension : {"EXT_meshopt_compression", "KHR_meshopt_compression"})
        if (const Json& packing = described["extensions"][extension]; packing.present())
            return views_[index.whole()] = keep(unpack_meshopt(packing, slice(packing)));
    return views_[index.whole()] = slice(described);
}
} // namespace amble::importing
