#pragma once
#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <gtest/gtest.h>
#include <meshoptimizer.h>
#include <webp/encode.h>

// The compressed forms that a glTF may hold.
namespace amble::testing {
/// A row of separate triangles of half a square metre each.
inline std::string draco_row(int triangles) {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(triangles);
    const int positions = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    for (int i = 0; i < triangles; ++i) {
        const int column = i % 100, row = i / 100;
        const auto x = static_cast<float>(2 * column), z = static_cast<float>(2 * row);
        const std::array<float, 3> a{x, 0, z}, b{x, 0, z + 1}, c{x + 1, 0, z};
        builder.SetAttributeValuesForFace(positions, draco::FaceIndex(i), &a, &b, &c);
    }
    draco::EncoderBuffer buffer;
    EXPECT_TRUE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &buffer).ok());
    return {buffer.data(), buffer.size()};
}

inline std::string meshopt_vertices(std::string_view vertices, std::size_t stride) {
    const std::size_t count = vertices.size() / stride;
    std::vector<unsigned char> packed(meshopt_encodeVertexBufferBound(count, stride));
    packed.resize(meshopt_encodeVertexBuffer(packed.data(), packed.size(), vertices.data(), count, stride));
    return {packed.begin(), packed.end()};
}

inline std::string meshopt_triangles(const std::vector<unsigned>& indices, std::size_t vertices) {
    std::vector<unsigned char> packed(meshopt_encodeIndexBufferBound(indices.size(), vertices));
    packed.resize(meshopt_encodeIndexBuffer(packed.data(), packed.size(), indices.data(), indices.size()));
    return {packed.begin(), packed.end()};
}

/// A WebP one pixel high.
inline std::string webp(const std::vector<std::uint8_t>& rgba) {
    const int row_bytes = static_cast<int>(rgba.size());
    std::uint8_t* encoded = nullptr;
    const std::size_t size = WebPEncodeLosslessRGBA(rgba.data(), row_bytes / 4, 1, row_bytes, &encoded);
    std::string bytes(encoded, encoded + size);
    WebPFree(encoded);
    return bytes;
}
} // namespace amble::testing
