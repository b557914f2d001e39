#include "amble/render/gpu/meshes.hpp"

#include <algorithm>

namespace amble::gpu {
namespace {
std::size_t triangles_a_piece(const Primitive& primitive, Features features) {
    constexpr std::size_t worth_culling = 512; // Smaller pieces cost more to test than they save.
    constexpr std::size_t sorted_pieces = 256; // Blended ones are cut finer, down to quads, to be drawn in order.
    // One that deforms is uploaded anew for each frame, which leaves no time to cut it up.
    if ((features & feature::blend) == 0) return primitive.deformation ? primitive.indices.size() : worth_culling;
    return std::clamp(primitive.indices.size() / 3 / sorted_pieces, std::size_t{2}, worth_culling);
}

/// Fills the bound array buffer with one attribute after another, numbered as in instance.glsl. Returns its size.
std::size_t upload_vertices(const Primitive& primitive) {
    struct VertexStream {
        std::span<const std::byte> bytes;
        GLint components;
    };
    const auto stream = []<class T>(const std::vector<T>& values) {
        return VertexStream{std::as_bytes(std::span(values)), T::length()};
    };
    const std::array streams{stream(primitive.positions), stream(primitive.normals), stream(primitive.uvs[0]),
                             stream(primitive.uvs[1]), stream(primitive.colors)};
    constexpr GLuint second_uv_set = 3;

    std::size_t size = 0;
    for (const VertexStream& each : streams) size += each.bytes.size();
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(size), nullptr, GL_STATIC_DRAW);
    std::size_t offset = 0;
    for (GLuint attribute = 0; attribute < streams.size(); ++attribute) {
        const auto& [bytes, components] = streams.at(attribute);
        // A map that names a second set of coordinates which is not there gets the first.
        const std::size_t borrowed = attribute == second_uv_set && bytes.empty() ? streams[2].bytes.size() : 0;
        if (bytes.empty() && borrowed == 0) continue;
        glBufferSubData(GL_ARRAY_BUFFER, static_cast<GLintptr>(offset), static_cast<GLsizeiptr>(bytes.size()),
                        bytes.data());
        glEnableVertexAttribArray(attribute);
        glVertexAttribPointer(attribute, components, GL_FLOAT, GL_FALSE, 0, buffer_offset(offset - borrowed));
        offset += bytes.size();
    }
    return size;
}
} // namespace

Meshes::GpuMesh& Meshes::entry(const std::shared_ptr<const MeshData>& mesh) {
    return meshes_.get(mesh, [&] { return GpuMesh{made_++, decltype(GpuMesh::primitives)(mesh->primitives.size())}; });
}

const GpuPrimitive& Meshes::get(const std::shared_ptr<const MeshData>& mesh, std::size_t primitive) {
    std::optional<GpuPrimitive>& slot = entry(mesh).primitives[primitive];
    if (!slot) {
        const Primitive& source = mesh->primitives[primitive];
        slot = source.normals.empty() ? upload(with_flat_normals(source)) : upload(source);
    }
    return *slot;
}

void Meshes::add_usage(GpuUsage& usage) const {
    meshes_.for_each([&](const GpuMesh& mesh) {
        ++usage.meshes;
        for (const std::optional<GpuPrimitive>& primitive : mesh.primitives)
            usage.bytes += primitive ? primitive->bytes : 0;
    });
}

GpuPrimitive Meshes::upload(const Primitive& primitive) {
    GpuPrimitive uploaded{.serial = made_++, .colored = !primitive.colors.empty(), .bare = !primitive.material};
    // Grey would darken the vertex colours that stand in for a material.
    uploaded.material = &materials_.get(uploaded.bare && uploaded.colored ? white_ : primitive.material);
    uploaded.features = uploaded.material->features;

    SplitIndices parts = split(primitive, triangles_a_piece(primitive, uploaded.features));
    uploaded.pieces = std::move(parts.pieces);
    uploaded.whole.index_count = static_cast<std::uint32_t>(parts.indices.size());
    for (const Piece& piece : uploaded.pieces) uploaded.whole.bounds.add(piece.bounds);

    glBindVertexArray(uploaded.vertex_array);
    fill(GL_ELEMENT_ARRAY_BUFFER, uploaded.indices, parts.indices, GL_STATIC_DRAW);
    glBindBuffer(GL_ARRAY_BUFFER, uploaded.vertices);
    uploaded.bytes = upload_vertices(primitive) + std::span(parts.indices).size_bytes();
    return uploaded;
}
} // namespace amble::gpu
