#include "page/desktop/source_size.hpp"

#include "amble/support/platform/file_system.hpp"
#include "amble/support/text.hpp"

namespace amble::page {
namespace {
std::uint64_t size_or_zero(const std::filesystem::path& file) {
    std::error_code absent;
    const std::uintmax_t size = std::filesystem::file_size(file, absent);
    return absent ? 0 : size;
}

/// What a GLB would hold of the model's meshes, with no compression.
std::uint64_t plain_mesh_bytes(const Model& model) {
    std::set<const MeshData*> meshes;
    std::uint64_t bytes = 0;
    for (const Node& node : model.nodes) {
        if (!node.mesh || !meshes.insert(node.mesh.get()).second) continue;
        for (const auto& [positions, normals, uvs, colors, indices, material, deformation] : node.mesh->primitives) {
            const std::size_t index_bytes = positions.size() <= std::numeric_limits<std::uint16_t>::max() ? 2 : 4;
            bytes += sizeof(Vec3) * (positions.size() + normals.size()) +
                     sizeof(Vec2) * (uvs[0].size() + uvs[1].size()) + sizeof(Vec4) * colors.size() +
                     index_bytes * indices.size();
        }
    }
    return bytes;
}

/// The most that a GLB would take for what is in the model's own file.
std::uint64_t size_as_glb(const std::filesystem::path& file, const Model& model) {
    const std::string extension = lower_case(file.extension().string());
    if (extension == ".glb" || model.lone_image) return limits::file_bytes;
    const bool is_one_file = model.sources.size() <= 1;
    if (extension == ".gltf" && is_one_file) return size_or_zero(file) / 4 * 3; // Its data is base64.
    const bool has_only_meshes = model.clips.empty() && (model.images_loaded == 0 || !is_one_file);
    constexpr std::uint64_t json_a_node = 400;
    return has_only_meshes ? plain_mesh_bytes(model) + json_a_node * model.nodes.size() : limits::file_bytes;
}
} // namespace

void SourceSize::add_model(const std::filesystem::path& file, const Model& model) {
    add_file(file, size_as_glb(file, model));
    for (const std::filesystem::path& source : model.sources) add_file(source);
}

void SourceSize::add_file(const std::filesystem::path& file, std::uint64_t at_most) {
    if (counted_.insert(real_path(file)).second) bytes_ += std::min(size_or_zero(file), at_most);
}
} // namespace amble::page
