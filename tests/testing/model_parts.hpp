#pragma once
#include <stb_image_write.h>

#include "testing/glb_writer.hpp"

// Small model files and parts of them. "The triangle" has the corners (0, 0, 0), (2, 0, 0) and (0, 1, -3).
namespace amble::testing {
inline void append_bytes(void* text, void* data, int size) {
    static_cast<std::string*>(text)->append(static_cast<char*>(data), size);
}

/// A PNG one pixel high.
inline std::string png(const std::vector<std::uint8_t>& rgba = {255, 0, 0, 255}) {
    std::string bytes;
    stbi_write_png_to_func(append_bytes, &bytes, static_cast<int>(rgba.size() / 4), 1, 4, rgba.data(), 0);
    return bytes;
}

inline const std::string triangle_floats = bytes_of<float>({0, 0, 0, 2, 0, 0, 0, 1, -3});

/// Its accessor 0 holds the triangle.
inline GlbWriter triangle_glb() {
    GlbWriter writer;
    writer.accessor<float>({0, 0, 0, 2, 0, 0, 0, 1, -3}, 3);
    return writer;
}

inline const std::string triangle_mesh = R"("meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], )";
inline const std::string one_node = R"("nodes": [{"mesh": 0}])";

/// For three vertices and one face.
inline std::string ply_header(std::string_view format) {
    return fmt::format("ply\nformat {} 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
                       "element face 1\nproperty list uchar int vertex_indices\nend_header\n",
                       format);
}

// These two hold the triangle in centimetres with Z up, one metre along X from its node's parent.
inline const std::string fbx_sample = R"(; FBX 7.4.0 project file
FBXHeaderExtension: {
 FBXVersion: 7400
}
GlobalSettings: {
 Properties70: {
  P: "UpAxis", "int", "Integer", "",2
  P: "UpAxisSign", "int", "Integer", "",1
  P: "FrontAxis", "int", "Integer", "",1
  P: "FrontAxisSign", "int", "Integer", "",-1
  P: "CoordAxis", "int", "Integer", "",0
  P: "CoordAxisSign", "int", "Integer", "",1
  P: "UnitScaleFactor", "double", "Number", "",1
 }
}
Objects: {
 Geometry: 1, "Geometry::ramp", "Mesh" {
  Vertices: *9 {
   a: -100,0,0,100,0,0,-100,300,100
  }
  PolygonVertexIndex: *3 {
   a: 0,1,-3
  }
 }
 Model: 2, "Model::ramp", "Mesh" {
  Version: 232
  Properties70: {
   P: "Lcl Translation", "Lcl Translation", "", "A",60,0,0
   P: "GeometricTranslation", "Vector3D", "Vector", "",40,0,0
   P: "points", "int", "Integer", "U",7
  }
 }
}
Connections: {
 C: "OO",2,0
 C: "OO",1,2
}
)";

inline const std::string collada_sample = R"(<?xml version="1.0"?>
<COLLADA version="1.4.1"><asset><unit meter="0.01"/><up_axis>Z_UP</up_axis></asset>
<library_geometries><geometry id="g"><mesh>
<source id="p"><float_array id="a" count="9">-100 0 0 100 0 0 -100 300 100</float_array><technique_common>
<accessor source="#a" count="3" stride="3"><param name="X"/><param name="Y"/><param name="Z"/></accessor>
</technique_common></source><vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
<triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles>
</mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="s">
<node id="n" name="ramp"><translate>100 0 0</translate><instance_geometry url="#g"/></node>
</visual_scene></library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>)";

/// `text` with the first `part` in it replaced.
inline std::string replaced(std::string text, std::string_view part, std::string_view by) {
    return text.replace(text.find(part), part.size(), by);
}

/// collada_sample as a skin on one joint, whose sid is `bone`. `joints` are the scene's other nodes. The mesh is the
/// triangle if that joint stands 400 cm along X, wherever its own node stands.
inline std::string skinned_collada(const std::string& joints) {
    const std::string skin = R"(<library_controllers><controller id="c"><skin source="#g">
<bind_shape_matrix>1 0 0 100 0 1 0 0 0 0 1 0 0 0 0 1</bind_shape_matrix>
<source id="j"><Name_array id="ja" count="1">bone</Name_array><technique_common>
<accessor source="#ja" count="1"><param name="JOINT" type="name"/></accessor></technique_common></source>
<source id="b"><float_array id="ba" count="16">1 0 0 -400 0 1 0 0 0 0 1 0 0 0 0 1</float_array><technique_common>
<accessor source="#ba" count="1" stride="16"><param name="TRANSFORM" type="float4x4"/></accessor>
</technique_common></source><source id="w"><float_array id="wa" count="1">1</float_array><technique_common>
<accessor source="#wa" count="1"><param name="WEIGHT" type="float"/></accessor></technique_common></source>
<joints><input semantic="JOINT" source="#j"/><input semantic="INV_BIND_MATRIX" source="#b"/></joints>
<vertex_weights count="3"><input semantic="JOINT" source="#j" offset="0"/>
<input semantic="WEIGHT" source="#w" offset="1"/><vcount>1 1 1</vcount><v>0 0 0 0 0 0</v></vertex_weights>
</skin></controller></library_controllers><library_visual_scenes>)";
    return replaced(replaced(collada_sample, "<library_visual_scenes>", skin),
                    R"(<instance_geometry url="#g"/></node>)",
                    R"(<translate>0 900 0</translate><instance_controller url="#c"/></node>)" + joints);
}
} // namespace amble::testing
