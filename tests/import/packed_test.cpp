#include "import/samples.hpp"
#include "testing/packing.hpp"

namespace amble::testing {
namespace {
using PackedGltf = Importing;

TEST_F(PackedGltf, DracoMeshesMayNeedThirtyTwoBitIndices) {
    constexpr int triangles = 22'000;
    GlbWriter writer;
    writer.view(draco_row(triangles));
    writer.accessor(fmt::format(R"({{"componentType": 5126, "type": "VEC3", "count": {}}})", 3 * triangles));
    writer.accessor(fmt::format(R"({{"componentType": 5125, "type": "SCALAR", "count": {}}})", 3 * triangles));
    const auto model =
        import("a.glb", writer.glb(R"("meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1,
        "extensions": {"KHR_draco_mesh_compression": {"bufferView": 0, "attributes": {"POSITION": 0}}}}]}], )" +
                                   one_node));
    EXPECT_EQ(statistics_of(*model).area, triangles / 2.0);
}

TEST_F(PackedGltf, MeshoptViewsAreUnpackedOrRefusedByName) {
    std::string packed = meshopt_vertices(triangle_floats, sizeof(Vec3));
    const auto file = [&] {
        GlbWriter writer;
        writer.view(packed, fmt::format(R"(, "extensions": {{"EXT_meshopt_compression":
            {{"buffer": 0, "byteLength": {}, "byteStride": 12, "count": 3, "mode": "ATTRIBUTES"}}}})",
                                        packed.size()));
        writer.accessor(R"({"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3})");
        return writer.glb(triangle_mesh + one_node);
    };
    EXPECT_TRUE(has_corners(*import("a.glb", file()), sample_triangle, 0));
    packed[0] = '\xAF'; // Its low bits are the codec's version.
    EXPECT_TRUE(contains(refusal("a.glb", file()),
                         "'EXT_meshopt_compression' holds data that is damaged, or packed in a newer way"));
}

TEST_F(PackedGltf, MeshoptsColourFilterIsUndoneIfTheLibraryHasIt) {
    // In the filter's form: luma, two differences from grey, and alpha under a bit that marks the precision.
    const std::string grey("\x33\0\0\xFF", 4);
    const std::string packed = meshopt_vertices(grey + grey + grey, grey.size());
    GlbWriter writer = triangle_glb();
    writer.view(packed, fmt::format(R"(, "extensions": {{"KHR_meshopt_compression": {{"buffer": 0, "byteOffset": {},
        "byteLength": {}, "byteStride": 4, "count": 3, "mode": "ATTRIBUTES", "filter": "COLOR"}}}})",
                                    writer.binary().size(), packed.size()));
    writer.accessor(R"({"bufferView": 1, "componentType": 5121, "normalized": true, "type": "VEC4", "count": 3})");
    const std::string file =
        writer.glb(R"("meshes": [{"primitives": [{"attributes": {"POSITION": 0, "COLOR_0": 1}}]}], )" + one_node);
#if MESHOPTIMIZER_VERSION >= 250
    EXPECT_LT(glm::distance(first_primitive(*import("a.glb", file)).colors.at(0), Vec4(0.2, 0.2, 0.2, 1)), 0.005);
#else
    EXPECT_TRUE(contains(refusal("a.glb", file), "packed in a newer way"));
#endif
}

TEST_F(PackedGltf, WebpIsDecodedAndBasisIsAWarning) {
    const std::vector<std::uint8_t> pixel{10, 20, 30, 255};
    GlbWriter writer = triangle_glb();
    writer.view(webp(pixel));
    writer.view("\xABKTX 20");
    const auto model = import("a.glb", writer.glb(R"("images": [{"bufferView": 1}, {"bufferView": 2, "name": "glow"}],
        "textures": [{"extensions": {"EXT_texture_webp": {"source": 0}}}, {"extensions": {"KHR_texture_basisu": {"source": 1}}}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}, "emissiveTexture": {"index": 1}, "emissiveFactor": [1, 1, 1]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}], )" +
                                                  one_node));
    EXPECT_EQ(first_primitive(*model).material->base_color_map.image->pixels, pixel);
    EXPECT_EQ(first_primitive(*model).material->emissive, Vec3(0));
    EXPECT_TRUE(contains(warnings_of(*model), "'glow' is KTX"));
}
} // namespace
} // namespace amble::testing
