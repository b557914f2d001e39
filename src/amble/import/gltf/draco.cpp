#include "amble/import/gltf/draco.hpp"

#include <draco/compression/decode.h>

#include "amble/import/gltf/accessors.hpp"
#include "amble/model/limits.hpp"
#include "amble/support/text.hpp"

namespace amble::importing {
namespace {
std::vector<float> unpack_attribute(const draco::Mesh& mesh, const Json& id, const AccessorShape& shape) {
    const draco::PointAttribute* attribute = mesh.GetAttributeByUniqueId(static_cast<std::uint32_t>(id.whole()));
    if (attribute == nullptr) id.fail("is not in the Draco data");
    // Draco makes fractions of normalised integers only if its encoder was told that they are.
    const float unit = attribute->normalized() || !draco::IsDataTypeIntegral(attribute->data_type()) ? 1 : shape.unit;
    const auto width = static_cast<std::int8_t>(shape.width);
    std::vector<float> numbers(mesh.num_points() * shape.width);
    for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
        const draco::AttributeValueIndex value = attribute->mapped_index(point);
        float* const into = &numbers[point.value() * shape.width];
        if (value.value() >= attribute->size() || !attribute->ConvertValue(value, width, into))
            id.fail("is damaged in the Draco data");
    }
    for (float& number : numbers) number /= unit;
    return numbers;
}
} // namespace

DracoMesh unpack_draco(GltfDocument& document, const Json& primitive) {
    const Json& packing = draco_packing(primitive);
    const std::string_view bytes = document.view(packing.at("bufferView"));
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok()) packing.fail("holds damaged data: " + printable(decoded.status().error_msg_string()));
    const draco::Mesh& mesh = *decoded.value();
    document.job.check_limit(mesh.num_faces(), limits::triangles, "triangles");
    document.job.check_limit(mesh.num_points(), most_vertices, "vertices");

    DracoMesh unpacked{.vertices = mesh.num_points()};
    unpacked.indices.reserve(std::size_t{3} * mesh.num_faces());
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face)
        for (const draco::PointIndex& point : mesh.face(face)) unpacked.indices.push_back(point.value());
    for (const Json& id : packing.at("attributes").members())
        if (const Json& index = primitive["attributes"][id.key()]; index.present())
            unpacked.attributes[id.key()] = unpack_attribute(mesh, id, shape_of(document.item("accessors", index)));
    return unpacked;
}
} // namespace amble::importing
