#include "import/samples.hpp"

namespace amble::testing {
namespace {
class Gltf : public Importing {
protected:
    std::shared_ptr<const Model> load(const std::string& members, const ImportOptions& options = {}) {
        return import("a.glb", writer.glb(members), options);
    }
    std::string refused(const std::string& members) { return refusal("a.glb", writer.glb(members)); }

    GlbWriter writer = triangle_glb();
};

std::vector<DVec3> carried(const Affine& affine) {
    return {affine * sample_triangle[0], affine * sample_triangle[1], affine * sample_triangle[2]};
}

TEST_F(Gltf, BuffersMayBeFilesOrDataUris) {
    folder.write("Data/my scene.bin", writer.binary());
    for (const char* uri : {"data%2FMy%20Scene.bin",
                            "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAAAAQAAAAAAAAAAAAAAAAAAAgD8AAEDA"}) {
        const std::string text =
            "\xEF\xBB\xBF" + writer.json(triangle_mesh + one_node, fmt::format(R"(, "uri": "{}")", uri));
        EXPECT_TRUE(has_corners(*import("a.gltf", text), sample_triangle, 0));
    }
}

TEST_F(Gltf, OnlyTheDefaultSceneIsUsedAndInstancesShareTheirMesh) {
    const auto model =
        load(triangle_mesh + R"("scene": 1, "scenes": [{"nodes": [0]}, {"nodes": [1]}], "nodes": [{"mesh": 0},
        {"name": "a", "mesh": 0, "children": [2], "extras": {"mass": [1, 2]}}, {"mesh": 0, "scale": [-1, 1, 1]}])");
    ASSERT_EQ(model->nodes.size(), 2U);
    EXPECT_EQ(model->nodes[0].extras, R"({"mass": [1, 2]})");
    EXPECT_EQ(model->nodes[1].parent, 0);
    EXPECT_EQ(model->nodes[1].transform.scale, DVec3(-1, 1, 1));
    EXPECT_EQ(model->nodes[0].mesh, model->nodes[1].mesh);
}

TEST_F(Gltf, ShearedAndFlattenedMatricesPlaceTheirChildrenTruly) {
    const Affine child = to_affine({.position = {1, 2, 3}, .rotation = {0.6, 0, 0.8, 0}});
    for (const double height : {3.0, -3.0, 0.0}) {
        const auto model =
            load(triangle_mesh +
                 fmt::format(R"("nodes": [{{"children": [1], "matrix": [1,0,0,0, 0.5,{},0,0, 0,0,2,0, 7,8,9,1]}},
            {{"mesh": 0, "translation": [1, 2, 3], "rotation": [0, 0.8, 0, 0.6]}}])",
                             height));
        EXPECT_TRUE(
            has_corners(*model, carried(Affine{DMat3(1, 0, 0, 0.5, height, 0, 0, 0, 2), {7, 8, 9}} * child), 1e-5));
    }
}

TEST_F(Gltf, ScaleAndUpCarryNodesAndLights) {
    const std::string members =
        triangle_mesh +
        R"("extensions": {"KHR_lights_punctual": {"lights": [{"type": "spot", "range": 4, "intensity": 9}]}},
        "nodes": [{"mesh": 0, "translation": [1, 2, 3], "rotation": [0.6, 0, 0, 0.8], "scale": [1, 2, 3]},
                  {"extensions": {"KHR_lights_punctual": {"light": 0}}}])";
    std::vector<DVec3> wanted = corners_of(*load(members));
    for (DVec3& corner : wanted) corner = DVec3(corner.x, corner.z, -corner.y) * 0.5;
    const auto model = load(members, {.scale = 0.5, .up = UpAxis::z});
    EXPECT_TRUE(has_corners(*model, wanted));
    const LightData& light = model->nodes.back().light.value();
    EXPECT_EQ(light.kind, LightKind::spot);
    EXPECT_EQ(light.range, 2);
    EXPECT_LT(glm::distance(node_placements(*model).back().linear * DVec3(0, 0, -1), DVec3(0, -1, 0)), 1e-12);
}

TEST_F(Gltf, TransmissionIsReadAndSpecularGlossinessBecomesMetal) {
    const auto material_with = [&](const std::string& extension) {
        const auto model = load(R"("meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
            "materials": [{"extensions": {)" +
                                extension + "}}]," + one_node);
        return *model->nodes.at(0).mesh->primitives.at(0).material;
    };
    EXPECT_EQ(material_with(R"("KHR_materials_transmission": {"transmissionFactor": 0.75})").transmission, 0.75f);

    const Material gold = material_with(R"("KHR_materials_pbrSpecularGlossiness":
        {"diffuseFactor": [0, 0, 0, 1], "specularFactor": [1, 0.75, 0.25], "glossinessFactor": 0.75})");
    EXPECT_NEAR(gold.metallic, 1, 1e-3);
    EXPECT_LT(glm::distance(Vec3(gold.base_color), Vec3(1, 0.75f, 0.25f)), 1e-3);
    EXPECT_EQ(gold.roughness, 0.25f);

    const Material plastic = material_with(R"("KHR_materials_pbrSpecularGlossiness":
        {"diffuseFactor": [0.5, 0, 0, 1], "specularFactor": [0.04, 0.04, 0.04]})");
    EXPECT_NEAR(plastic.metallic, 0, 1e-3);
    EXPECT_NEAR(plastic.base_color.r, 0.5, 0.03);
}

TEST_F(Gltf, LightsAreInCandelaUnlessTheirExporterIsKnownToDiffer) {
    const auto unit_from = [&](const std::string& generator) {
        const std::string text = writer.json(triangle_mesh + R"(
            "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point"}]}},
            "nodes": [{"mesh": 0, "extensions": {"KHR_lights_punctual": {"light": 0}}}])",
                                             R"(, "uri": "a.bin")");
        folder.write("a.bin", writer.binary());
        const std::string signed_text = replaced(text, R"("2.0")", R"("2.0", "generator": ")" + generator + '"');
        return import("a.gltf", signed_text)->nodes.at(0).light.value().unit;
    };
    EXPECT_EQ(unit_from("Khronos glTF Blender I/O v4.2.57"), 1);
    EXPECT_NEAR(unit_from("Khronos glTF Blender I/O v3.3.27"), 683 / (4 * 3.14159), 0.01) << "watts";
    EXPECT_EQ(unit_from("THREE.GLTFExporter"), 683);
}

TEST_F(Gltf, SurveyCoordinatesGoIntoTheOrigin) {
    const DVec3 place(512340.27684, 231.456, -5412353.54055);
    const auto model =
        load(triangle_mesh + R"("nodes": [{"mesh": 0, "translation": [512340.27684, 231.456, -5412353.54055]}])");
    EXPECT_TRUE(has_corners(*model, carried({.offset = place}), 1e-8));
    EXPECT_LT(glm::distance(model->origin, place), 5);
}

TEST_F(Gltf, FarVerticesAreCentredWithoutMovingChildren) {
    writer.accessor<float>({8000, 0, 0, 8002, 0, 0, 8000, 1, -3}, 3);
    const auto model = load(
        R"("meshes": [{"primitives": [{"attributes": {"POSITION": 1}}]}, {"primitives": [{"attributes": {"POSITION": 0}}]}],
        "nodes": [{"mesh": 0, "children": [1]}, {"mesh": 1}])");
    std::vector<DVec3> wanted = carried({.offset = {8000, 0, 0}});
    wanted.insert(wanted.end(), sample_triangle.begin(), sample_triangle.end());
    EXPECT_TRUE(has_corners(*model, wanted, 0));
    EXPECT_LT(glm::length(model->nodes[0].mesh->bounds.max), 3);
}

TEST_F(Gltf, QuantisedAndSparseAttributesBecomeFloats) {
    const std::size_t padded =
        writer.view(bytes_of<std::int16_t>({0, 0, 0, 9, 2, 0, 0, 9, 5, 5, 5, 9}), R"(, "byteStride": 8)");
    const std::size_t place = writer.view("\x02"), value = writer.view(bytes_of<std::int16_t>({0, 1, -3}));
    writer.accessor(fmt::format(R"({{"bufferView": {}, "componentType": 5122, "type": "VEC3", "count": 3, "sparse":
        {{"count": 1, "indices": {{"bufferView": {}, "componentType": 5121}}, "values": {{"bufferView": {}}}}}}})",
                                padded, place, value));
    writer.accessor<std::uint8_t>({255, 0, 0, 0, 255, 0, 0, 0, 51}, 3, R"(, "normalized": true)");
    const auto model =
        load(R"("meshes": [{"primitives": [{"attributes": {"POSITION": 1, "COLOR_0": 2}}]}], )" + one_node);
    EXPECT_TRUE(has_corners(*model, sample_triangle, 0));
    EXPECT_EQ(first_primitive(*model).colors[2], Vec4(0, 0, 0.2f, 1));
}

TEST_F(Gltf, StripsAndFansKeepTheirFrontsAndLinesAreLeftOut) {
    writer.accessor<float>({0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0}, 3);
    writer.accessor<std::uint8_t>({0, 1, 3, 2}, 1);
    const auto model = load(
        R"("meshes": [{"primitives": [{"attributes": {"POSITION": 1}, "mode": 5}, {"attributes": {"POSITION": 1}, "mode": 1},
        {"attributes": {"POSITION": 1}, "indices": 2, "mode": 6}]}], )" +
        one_node);
    const std::vector<DVec3> corners = corners_of(*model);
    ASSERT_EQ(corners.size(), 12U);
    for (std::size_t i = 0; i < corners.size(); i += 3)
        EXPECT_EQ(glm::cross(corners[i + 1] - corners[i], corners[i + 2] - corners[i]).z, 1);
    EXPECT_TRUE(contains(warnings_of(*model), "lines"));
}

TEST_F(Gltf, GpuInstancesBecomeChildren) {
    writer.accessor<float>({10, 0, 0, 0, 0, 0}, 3);
    const auto model = load(triangle_mesh + R"("nodes": [{"mesh": 0, "scale": [2, 2, 2],
        "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 1}}}}])");
    EXPECT_EQ(statistics_of(*model).triangles, 2U);
    EXPECT_EQ(statistics_of(*model).bounds, (DBounds{{0, 0, -6}, {24, 2, 0}}));
    EXPECT_EQ(model->nodes[1].mesh, model->nodes[2].mesh);
}

TEST_F(Gltf, ASkinIsPlacedByItsJointsAfterItsMorphs) {
    writer.accessor(std::vector<std::uint8_t>(12, 0), 4);
    writer.accessor<float>({1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}, 4);
    writer.accessor<float>({100, 0, 0, 0, 0, 100, 0, 0, 0, 0, 100, 0, 0, 0, 0, 1}, 16);
    const auto model = load(R"("skins": [{"joints": [2], "inverseBindMatrices": 3}], "meshes": [{"weights": [0.5],
        "primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2}, "targets": [{"POSITION": 0}]}]}],
        "nodes": [{"scale": [0.01, 0.01, 0.01], "children": [1, 2]}, {"mesh": 0, "skin": 0}, {"translation": [0, 500, 0]}])");
    EXPECT_TRUE(has_corners(*model, carried({DMat3(1.5), {0, 5, 0}}), 1e-5));
}

TEST_F(Gltf, MaterialsKeepTheirTransformsAndSamplers) {
    writer.accessor<float>({0, 0, 1, 0.25f, 0, 1}, 2);
    const std::size_t image = writer.view(png());
    const auto model = load(fmt::format(R"("images": [{{"bufferView": {}}}], )", image) +
                            R"("samplers": [{"wrapS": 33071, "magFilter": 9728}],
        "textures": [{"source": 0, "sampler": 0}], "materials": [{"alphaMode": "MASK", "extensions": {"KHR_materials_unlit": {}}, "emissiveTexture": {"index": 0},
        "pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "extensions": {"KHR_texture_transform": {"offset": [5, 6], "rotation": 1.5707963, "scale": [2, 4]}}}}}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}], )" +
                            one_node);
    const Primitive& primitive = first_primitive(*model);
    const Texture& map = primitive.material->base_color_map;
    EXPECT_EQ(model->images_loaded, 1U);
    EXPECT_EQ(map.image->pixels, (std::vector<std::uint8_t>{255, 0, 0, 255}));
    EXPECT_TRUE(map.nearest && map.wrap_u == Wrap::clamp && map.wrap_v == Wrap::repeat);
    EXPECT_TRUE(primitive.material->unlit && primitive.material->alpha_mode == AlphaMode::mask);
    // (1, 0.25) is scaled to (2, 1), turned to (1, -2), and moved.
    EXPECT_LT(glm::distance(map.uv_transform * Vec3(primitive.uvs[0][1], 1), Vec2(6, 4)), 1e-5);
}

TEST_F(Gltf, BrokenFilesAreRefusedWithTheirCause) {
    const std::string members = triangle_mesh + one_node;
    const std::string whole = writer.glb(members);
    EXPECT_TRUE(contains(refusal("a.glb", whole.substr(0, whole.size() - 1)), "a.glb: is cut short"));
    EXPECT_TRUE(contains(refusal("a.gltf", writer.json(members).substr(0, 99)), "a.gltf:1: the JSON is cut short"));
    EXPECT_TRUE(
        contains(refusal("a.gltf", writer.json(members, R"(, "uri": "gone.bin")")), "'gone.bin' was not found"));
    folder.write("short.bin", "abc");
    EXPECT_TRUE(contains(refusal("a.gltf", writer.json(members, R"(, "uri": "short.bin")")), "has 3 of its 36 bytes"));
    folder.write("folder.bin/inside", "");
    EXPECT_TRUE(contains(refusal("a.gltf", writer.json(members, R"(, "uri": "folder.bin")")), "is a folder"));
    EXPECT_TRUE(contains(refused(R"("extensionsRequired": ["ACME_packing"], )" + members), "'ACME_packing'"));
    EXPECT_TRUE(contains(refused(triangle_mesh + R"("nodes": [{"mesh": 1}])"), "'mesh' has the index 1"));
    EXPECT_TRUE(contains(
        refused(triangle_mesh + R"("scenes": [{"nodes": [0]}], "nodes": [{"children": [1]}, {"children": [0]}])"),
        "cycle"));
    EXPECT_TRUE(
        contains(refused(triangle_mesh + R"("nodes": [{"mesh": 0, "scale": [1e300, 1, 1]}])"), "past the limit"));

    writer.accessor<std::uint16_t>({0, 1, 3}, 1);
    writer.accessor(R"({"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 6})");
    EXPECT_TRUE(
        contains(refused(R"("meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}], )" + one_node),
                 "vertex index 3"));
    EXPECT_TRUE(contains(refused(R"("meshes": [{"primitives": [{"attributes": {"POSITION": 2}}]}], )" + one_node),
                         "past the end"));
}

TEST_F(Gltf, NodesBringTheirVisibilityAndSpawnPoints) {
    const auto model =
        load(triangle_mesh + R"("extensionsRequired": ["KHR_node_visibility", "OMI_spawn_point"], "nodes": [
        {"mesh": 0, "extensions": {"KHR_node_visibility": {"visible": false}}},
        {"extensions": {"KHR_node_visibility": {}, "OMI_spawn_point": {}}}])");
    EXPECT_FALSE(model->nodes.at(0).visible || model->nodes[0].spawn_point);
    EXPECT_TRUE(model->nodes.at(1).visible && model->nodes[1].spawn_point);
    EXPECT_EQ(warnings_of(*model), "");
}

TEST_F(Gltf, ARequiredExtensionOfMaterialsIsOnlyAWarning) {
    const std::string scene = triangle_mesh + one_node;
    EXPECT_TRUE(contains(warnings_of(*load(R"("extensionsRequired": ["KHR_materials_sheen"], )" + scene)),
                         "left out: 'KHR_materials_sheen'"));
    EXPECT_TRUE(contains(refused(R"("extensionsRequired": ["KHR_materials_sheen", "ACME_mesh_packing"], )" + scene),
                         "requires the glTF extension 'ACME_mesh_packing', which"));
}

TEST_F(Gltf, AnAccessorWithNoBufferViewIsZeros) {
    folder.write("a.bin", writer.binary());
    const auto with_zeros = [&](std::string_view primitives, int count) {
        const std::string text = writer.json(
            fmt::format(R"("meshes": [{{"primitives": [{}]}}], )", primitives) + one_node, R"(, "uri": "a.bin")");
        const std::size_t end = text.find(']', text.find("\"accessors\""));
        return text.substr(0, end) + fmt::format(R"(, {{"componentType": 5126, "type": "VEC3", "count": {}}})", count) +
               text.substr(end);
    };
    const std::string colored = R"({"attributes": {"POSITION": 0, "COLOR_0": 1}})";
    EXPECT_EQ(first_primitive(*import("a.gltf", with_zeros(colored, 3))).colors, std::vector(3, Vec4(0, 0, 0, 1)));
    // Neither of these sets memory aside for its count.
    EXPECT_TRUE(contains(refusal("a.gltf", with_zeros(colored, 150'000'000)), "has another length"));
    const std::string collapsed = R"({"attributes": {"POSITION": 0}}, {"attributes": {"POSITION": 1}})";
    EXPECT_TRUE(has_corners(*import("a.gltf", with_zeros(collapsed, 150'000'000)), sample_triangle));
}
} // namespace
} // namespace amble::testing
