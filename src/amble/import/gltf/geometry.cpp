#include "amble/import/gltf/geometry.hpp"

#include <utility>

#include <fmt/format.h>

#include "amble/import/gltf/accessors.hpp"
#include "amble/import/gltf/draco.hpp"

namespace amble::importing {
namespace {
constexpr std::size_t triangle_list = 4, triangle_strip = 5, triangle_fan = 6; // glTF's modes.

// A primitive's numbers in plain form, however the file stores them.
class PrimitiveNumbers {
public:
    PrimitiveNumbers(GltfDocument& document, const Json& source) : document_(document), source_(source) {
        if (draco_packing(source).present()) draco_ = unpack_draco(document, source);
    }

    [[nodiscard]] bool has(const std::string& name) const { return source_["attributes"][name].present(); }
    [[nodiscard]] const Json& accessor(const std::string& name) const {
        return document_.item("accessors", source_["attributes"][name]);
    }
    [[nodiscard]] bool from_draco() const { return draco_.has_value(); }
    [[nodiscard]] std::size_t vertices() const {
        return draco_ ? draco_->vertices : shape_of(accessor("POSITION")).count;
    }

    [[nodiscard]] std::string_view floats(const std::string& name, std::size_t width) const {
        const bool packed = draco_ && draco_->attributes.contains(name);
        const std::size_t count = packed ? draco_->attributes.at(name).size() : shape_of(accessor(name)).count * width;
        if (count != vertices() * width) source_["attributes"][name].fail("has another length than 'POSITION'");
        return packed ? document_.keep(draco_->attributes.at(name)) : packed_floats(document_, accessor(name), width);
    }

    // Empty if the vertices are simply taken in order.
    [[nodiscard]] std::string_view indices() const {
        if (draco_) return document_.keep(draco_->indices);
        if (!source_["indices"].present()) return {};
        return packed_indices(document_, document_.item("accessors", source_["indices"]), vertices());
    }

private:
    GltfDocument& document_;
    const Json& source_;
    std::optional<DracoMesh> draco_;
};

// The glTF that assimp is given: a mesh and a node for each primitive, and a buffer for each accessor.
class PlainGltf {
public:
    explicit PlainGltf(GltfDocument& document) : document_(document) {}

    GltfPrimitive add(const Json& source) {
        const PrimitiveNumbers numbers(document_, source);
        all_vertices_ += numbers.vertices();
        document_.job.check_limit(all_vertices_, most_vertices, "vertices");
        Json primitive =
            Json::object({{"mode", numbers.from_draco() ? triangle_list : source["mode"].whole_or(triangle_list)},
                          {"attributes", add_attributes(numbers)}});
        if (const std::string_view indices = numbers.indices(); !indices.empty())
            primitive.add("indices", add_accessor(ComponentCode::uint32, 1, indices));
        const std::size_t mesh = meshes_.add(Json::object({{"primitives", Json::array({primitive})}}));
        roots_.add(nodes_.add(Json::object({{"mesh", mesh}})));

        GltfPrimitive added{.source = &source};
        for (int set = 0;; ++set) {
            const std::string joints = fmt::format("JOINTS_{}", set), weights = fmt::format("WEIGHTS_{}", set);
            if (!numbers.has(joints) || !numbers.has(weights)) return added;
            added.influences.push_back({numbers.floats(joints, 4), numbers.floats(weights, 4)});
        }
    }

    std::unique_ptr<aiScene> read() && {
        Json root = Json::object({{"asset", Json::object({{"version", "2.0"}})},
                                  {"scene", 0},
                                  {"scenes", Json::array({Json::object({{"nodes", roots_}})})}});
        root.add("nodes", std::move(nodes_));
        root.add("meshes", std::move(meshes_));
        root.add("accessors", std::move(accessors_));
        root.add("bufferViews", std::move(views_));
        root.add("buffers", std::move(buffers_));
        files_["plain.gltf"] = document_.keep(std::exchange(root, {}).dump());
        return read_with_assimp(document_.job, files_, "plain.gltf");
    }

private:
    Json add_attributes(const PrimitiveNumbers& numbers) {
        Json attributes = Json::object();
        const auto add_attribute = [&](const std::string& name, std::size_t width) {
            if (numbers.has(name))
                attributes.add(name, add_accessor(ComponentCode::float32, width, numbers.floats(name, width)));
        };
        add_attribute("POSITION", 3);
        if (!document_.job.options.images) return attributes;
        add_attribute("NORMAL", 3);
        add_attribute("TEXCOORD_0", 2);
        if (numbers.has("TEXCOORD_0")) add_attribute("TEXCOORD_1", 2);
        if (numbers.has("COLOR_0")) add_attribute("COLOR_0", shape_of(numbers.accessor("COLOR_0")).width == 3 ? 3 : 4);
        return attributes;
    }

    std::size_t add_accessor(ComponentCode component, std::size_t width, std::string_view bytes) {
        const std::string name = fmt::format("{}.bin", files_.size());
        files_[name] = bytes;
        const std::size_t buffer = buffers_.add(Json::object({{"uri", name}, {"byteLength", bytes.size()}}));
        const std::size_t view = views_.add(Json::object({{"buffer", buffer}, {"byteLength", bytes.size()}}));
        return accessors_.add(Json::object({{"bufferView", view},
                                            {"componentType", static_cast<int>(component)},
                                            {"type", width == 1 ? "SCALAR" : fmt::format("VEC{}", width)},
                                            {"count", bytes.size() / (4 * width)}}));
    }

    GltfDocument& document_;
    ServedFiles files_;
    Json buffers_ = Json::array(), views_ = Json::array(), accessors_ = Json::array();
    Json meshes_ = Json::array(), nodes_ = Json::array(), roots_ = Json::array();
    std::size_t all_vertices_ = 0;
};
} // namespace

std::size_t stated_triangles(const GltfDocument& document, const Json& primitive) {
    const Json& positions = primitive["attributes"]["POSITION"];
    if (!positions.present()) return 0;
    const Json& listed = document.item("accessors", primitive["indices"].present() ? primitive["indices"] : positions);
    // All of its corners are one point, and a few bytes could ask for any number of such triangles.
    if (!draco_packing(primitive).present() &&
        (is_all_zeros(listed) || is_all_zeros(document.item("accessors", positions))))
        return 0;
    const std::size_t corners = shape_of(listed).count;
    const std::size_t mode = primitive["mode"].whole_or(triangle_list);
    if (mode == triangle_list) return corners / 3;
    return (mode == triangle_strip || mode == triangle_fan) && corners >= 3 ? corners - 2 : 0;
}

GltfGeometry read_gltf_geometry(GltfDocument& document, const std::set<std::size_t>& meshes) {
    GltfGeometry geometry;
    PlainGltf plain(document);
    unsigned sent = 0;
    for (const std::size_t mesh : meshes) {
        std::vector<GltfPrimitive>& primitives = geometry.meshes[mesh];
        for (const Json& source : document["meshes"].items()[mesh]["primitives"].items()) {
            if (source["mode"].whole_or(triangle_list) < triangle_list) warn_of_loose_lines(document.job);
            if (stated_triangles(document, source) == 0) continue;
            primitives.push_back(plain.add(source));
            ++sent;
        }
    }
    if (sent == 0) return geometry;

    geometry.scene = std::move(plain).read();
    if (geometry.scene->mNumMeshes != sent) document.job.fail("assimp lost some of its meshes");
    aiMesh** next = geometry.scene->mMeshes;
    for (auto& [index, primitives] : geometry.meshes)
        for (GltfPrimitive& primitive : primitives) primitive.mesh = *next++;
    return geometry;
}
} // namespace amble::importing
