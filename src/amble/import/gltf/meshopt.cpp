#include "amble/import/gltf/meshopt.hpp"

#include <meshoptimizer.h>

#include "amble/model/limits.hpp"

namespace amble::importing {
namespace {
constexpr std::size_t widest_vertex = 256; // Bytes; the library asserts this and the other shapes checked below.
constexpr std::size_t best_packing = 1024; // No meshopt codec shrinks data by more.

[[noreturn]] void refuse_codec(const Json& packing) {
    packing.fail("holds data that is damaged, or packed in a newer way than this libmeshoptimizer reads; pack it with "
                 "'gltfpack -cc'");
}

void undo_filter(const Json& packing, std::string& bytes, std::size_t count, std::size_t stride) {
    const std::string filter = packing["filter"].text_or("NONE");
    if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8))
        meshopt_decodeFilterOct(bytes.data(), count, stride);
    else if (filter == "QUATERNION" && stride == 8)
        meshopt_decodeFilterQuat(bytes.data(), count, stride);
    else if (filter == "EXPONENTIAL" && stride % 4 == 0)
        meshopt_decodeFilterExp(bytes.data(), count, stride);
#if MESHOPTIMIZER_VERSION >= 250
    else if (filter == "COLOR" && (stride == 4 || stride == 8))
        meshopt_decodeFilterColor(bytes.data(), count, stride);
#endif
    else if (filter != "NONE")
        refuse_codec(packing);
}
} // namespace

std::string unpack_meshopt(const Json& packing, std::string_view packed) {
    const std::size_t count = packing.at("count").whole();
    const std::size_t stride = packing.at("byteStride").whole();
    const std::string& mode = packing.at("mode").text();
    if (stride == 0 || stride > widest_vertex) packing.fail("has a byteStride that is out of range");
    if (count * stride > limits::file_bytes)
        packing.fail("unpacks to more bytes than the limit of " + std::to_string(limits::file_bytes));
    if (count * stride > packed.size() * best_packing) packing.fail("claims more data than it can hold");

    std::string bytes(count * stride, '\0');
    const auto* const source = reinterpret_cast<const unsigned char*>(packed.data());
    const bool index_sized = stride == 2 || stride == 4;
    int status = -1;
    if (mode == "ATTRIBUTES" && stride % 4 == 0)
        status = meshopt_decodeVertexBuffer(bytes.data(), count, stride, source, packed.size());
    else if (mode == "TRIANGLES" && index_sized && count % 3 == 0)
        status = meshopt_decodeIndexBuffer(bytes.data(), count, stride, source, packed.size());
    else if (mode == "INDICES" && index_sized)
        status = meshopt_decodeIndexSequence(bytes.data(), count, stride, source, packed.size());
    if (status != 0) refuse_codec(packing);
    undo_filter(packing, bytes, count, stride);
    return bytes;
}
} // namespace amble::importing
