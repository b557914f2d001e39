#include "cli/sample_models.hpp"

#include "cli/binary_fbx.hpp"
#include "testing/model_parts.hpp"
#include "testing/packing.hpp"

namespace amble::testing {
namespace {
constexpr int sample_side = 8; // Pixels.

std::vector<std::uint8_t> sample_pixels() {
    std::vector<std::uint8_t> rgba(std::size_t{4} * sample_side * sample_side);
    for (std::size_t i = 0; i < rgba.size(); ++i) rgba[i] = static_cast<std::uint8_t>(i * i);
    return rgba;
}

SampleModel obj_sample() {
    const std::vector<std::uint8_t> rgba = sample_pixels();
    std::string jpeg, tga, bmp;
    stbi_write_jpg_to_func(append_bytes, &jpeg, sample_side, sample_side, 4, rgba.data(), 80);
    stbi_write_tga_to_func(append_bytes, &tga, sample_side, sample_side, 4, rgba.data());
    stbi_write_bmp_to_func(append_bytes, &bmp, sample_side, sample_side, 4, rgba.data());
    const std::string obj =
        "mtllib a.mtl\no floor\nusemtl m\nv -4 0 4 1 0 0\nv 4 0 4\nv 1 0 1\nv 4 0 -4\nv -4 0 -4\n"
        "vt 0 1\nvn 0 1 0\nf 1/1/1 2/1/1 3/1/1 4/1/1 -1/1/1\no rock-convcol\nv 0 1 0\nf 1 2 6\nf 2 3 6\n";
    const std::string mtl = "newmtl m\nKd 1 0.5 0\nd 0.5\nmap_Kd -s 1 2 a.jpg\nmap_d a.tga\nbump -bm 2 a.bmp\n";
    return {"Obj", {{"a.obj", obj}, {"a.mtl", mtl}, {"a.jpg", jpeg}, {"a.tga", tga}, {"a.bmp", bmp}}, 5, 3};
}

// Accessors 0 to 5 and views 0 to 6, for rich_members.
GlbWriter rich_writer() {
    GlbWriter writer = triangle_glb();
    writer.accessor<std::uint16_t>({0, 1, 2}, 1);
    writer.accessor<float>({0, 0, 1, 0, 0, 1}, 2);
    writer.accessor(std::vector<std::uint8_t>(12, 0), 4);
    writer.accessor<float>({1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}, 4);
    writer.accessor<float>({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}, 16);
    writer.view(png(sample_pixels()));
    return writer;
}

// A skinned triangle and three instances of it, with a texture, a light and custom properties.
const std::string rich_members = R"("images": [{"bufferView": 6}], "textures": [{"source": 0}],
"materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
"extensions": {"KHR_lights_punctual": {"lights": [{"type": "spot", "range": 4}]}},
"meshes": [{"weights": [0.5], "primitives": [{"indices": 1, "material": 0, "targets": [{"POSITION": 0}],
"attributes": {"POSITION": 0, "NORMAL": 0, "TEXCOORD_0": 2, "JOINTS_0": 3, "WEIGHTS_0": 4}}]}],
"skins": [{"joints": [3], "inverseBindMatrices": 5}], "scenes": [{"nodes": [0]}],
"nodes": [{"children": [1, 2, 3], "scale": [1, 2, 3]}, {"mesh": 0, "skin": 0, "extras": {"collider.friction": 0.5}},
{"mesh": 0, "rotation": [0, 1, 0, 0], "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}},
{"translation": [0, 3, 0], "extensions": {"KHR_lights_punctual": {"light": 0}}}])";

SampleModel gltf_sample() {
    const GlbWriter writer = rich_writer();
    return {"Gltf", {{"a.gltf", writer.json(rich_members, R"(, "uri": "a.bin")")}, {"a.bin", writer.binary()}}, 4, 1};
}

SampleModel draco_sample() {
    constexpr int triangles = 40;
    GlbWriter writer;
    writer.view(draco_row(triangles));
    writer.accessor(fmt::format(R"({{"componentType": 5126, "type": "VEC3", "count": {}}})", 3 * triangles));
    const std::string mesh = R"("meshes": [{"primitives": [{"attributes": {"POSITION": 0},
"extensions": {"KHR_draco_mesh_compression": {"bufferView": 0, "attributes": {"POSITION": 0}}}}]}], )";
    return {"GlbWithDraco", {{"a.glb", writer.glb(mesh + one_node)}}, triangles};
}

SampleModel meshopt_sample() {
    GlbWriter writer;
    const auto packed_view = [&](const std::string& bytes, int stride, std::string_view mode) {
        const std::size_t offset = (writer.binary().size() + 3) / 4 * 4;
        writer.view(bytes, fmt::format(R"(, "extensions": {{"EXT_meshopt_compression": {{"buffer": 0, "byteOffset": {},
            "byteLength": {}, "byteStride": {}, "count": 3, "mode": "{}"}}}})",
                                       offset, bytes.size(), stride, mode));
    };
    packed_view(meshopt_vertices(triangle_floats, 12), 12, "ATTRIBUTES");
    packed_view(meshopt_triangles({0, 1, 2}, 3), 4, "TRIANGLES");
    writer.view(webp(sample_pixels()));
    writer.accessor(R"({"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3})");
    writer.accessor(R"({"bufferView": 1, "componentType": 5125, "type": "SCALAR", "count": 3})");
    const std::string members = R"("images": [{"bufferView": 2}], "materials": [{"emissiveTexture": {"index": 0}}],
"textures": [{"extensions": {"EXT_texture_webp": {"source": 0}}}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "material": 0}]}], )";
    return {"GlbWithMeshopt", {{"a.glb", writer.glb(members + one_node)}}, 1, 1};
}

SampleModel collada_skin_sample() {
    const std::string paint = R"(<library_images><image id="i"><init_from>a.png</init_from></image></library_images>
<library_effects><effect id="e"><profile_COMMON><technique sid="t"><phong><diffuse><texture texture="i" texcoord="uv"/>
</diffuse></phong></technique></profile_COMMON></effect></library_effects>
<library_materials><material id="m"><instance_effect url="#e"/></material></library_materials><library_geometries>)";
    std::string text = skinned_collada(R"(<node id="k" sid="bone"><translate>400 0 0</translate></node>)");
    text = replaced(replaced(text, "<library_geometries>", paint), "<triangles ", R"(<triangles material="m" )");
    return {"Collada", {{"a.dae", text}, {"a.png", png(sample_pixels())}}, 1, 1};
}

SampleModel binary_fbx_sample() {
    using namespace fbx;
    const Record vertices{"Vertices", {array<double>({0, 0, 0, 200, 0, 0, 200, 100, -300, 0, 100, -300})}};
    const Record faces{"PolygonVertexIndex", {array<std::int32_t>({0, 1, 2, ~3})}};
    const Record paints{"LayerElementMaterial",
                        {whole(0)},
                        {{"MappingInformationType", {text("AllSame")}},
                         {"ReferenceInformationType", {text("IndexToDirect")}},
                         {"Materials", {array<std::int32_t>({0})}}}};
    const Record use_paints{"LayerElement", {}, {{"Type", {text(paints.name)}}, {"TypedIndex", {whole(0)}}}};
    const Record layer{"Layer", {whole(0)}, {use_paints}};
    const Record file_name{"RelativeFilename", {text("inside.png")}};
    const std::vector<Record> objects{
        {"Geometry", {id(1), object_name("ramp", "Geometry"), text("Mesh")}, {vertices, faces, paints, layer}},
        {"Model", {id(2), object_name("ramp", "Model"), text("Mesh")}, {{"Version", {whole(232)}}}},
        {"Material", {id(3), object_name("paint", "Material"), text("")}, {{"ShadingModel", {text("phong")}}}},
        {"Texture", {id(4), object_name("map", "Texture"), text("")}, {file_name}},
        {"Video", {id(5), object_name("map", "Video"), text("Clip")}, {file_name, {"Content", {raw(png())}}}}};
    const auto link = [](int child, int parent) { return Record{"C", {text("OO"), id(child), id(parent)}}; };
    const Record colour_link{"C", {text("OP"), id(4), id(3), text("DiffuseColor")}};
    const std::string bytes =
        file({{"FBXHeaderExtension", {}, {{"FBXVersion", {whole(7400)}}}},
              {"Objects", {}, objects},
              {"Connections", {}, {link(2, 0), link(1, 2), link(3, 2), colour_link, link(5, 4)}}});
    return {"BinaryFbx", {{"a.fbx", bytes}}, 2, 1};
}
} // namespace

std::vector<SampleModel> sample_models() {
    const std::string binary_face = "\x03" + bytes_of<int>({0, 1, 2});
    const std::string text_stl = "solid a\nfacet normal 0 1 0\nouter loop\nvertex 0 0 0\nvertex 2 0 0\nvertex 0 1 -3\n"
                                 "endloop\nendfacet\nendsolid a\n";
    const std::string stl_header = std::string(80, ' ') + bytes_of<int>({1});
    return {
        obj_sample(),
        gltf_sample(),
        {"Glb", {{"a.glb", rich_writer().glb(rich_members)}}, 4, 1},
        draco_sample(),
        meshopt_sample(),
        collada_skin_sample(),
        {"TextFbx", {{"a.fbx", fbx_sample}}},
        binary_fbx_sample(),
        {"TextPly", {{"a.ply", ply_header("ascii") + "0 0 0\n2 0 0\n0 1 -3\n3 0 1 2\n"}}},
        {"BinaryPly", {{"a.ply", ply_header("binary_little_endian") + triangle_floats + binary_face}}},
        {"TextStl", {{"a.stl", text_stl}}},
        {"BinaryStl", {{"a.stl", stl_header + bytes_of<float>({0, 1, 0}) + triangle_floats + std::string(2, '\0')}}}};
}
} // namespace amble::testing
