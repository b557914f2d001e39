#include "demo/craft/glb.hpp"

#include <algorithm>
#include <map>

#include "amble/support/json.hpp"
#include "demo/craft/bytes.hpp"

namespace amble::demo {
namespace {
// glTF's codes for the kinds of number.
constexpr int signed_byte_code = 5120;
constexpr int byte_code = 5121;
constexpr int short_code = 5123;
constexpr int float_code = 5126;

using Bytes4 = glm::vec<4, std::uint8_t>;
using Shorts2 = glm::vec<2, std::uint16_t>;

Json triple(const DVec3& v) {
    return Json::array({v.x, v.y, v.z});
}

std::string glb_chunk(std::string bytes, const std::string& kind, char padding) {
    bytes.resize((bytes.size() + 3) / 4 * 4, padding);
    return size_bytes(bytes.size()) + kind + bytes;
}

struct Vertices {
    std::vector<Vec3> positions;
    std::vector<glm::vec<4, std::int8_t>> normals; ///< The fourth byte is padding.
    std::vector<Vec2> uvs;
    std::vector<Shorts2> shade_uvs;
    std::vector<Bytes4> colors;
    std::vector<std::uint16_t> indices;
    Bounds bounds;

    void add(const Face& face) {
        const std::size_t first = positions.size();
        if (first + 4 >= std::numeric_limits<std::uint16_t>::max()) throw Error("too many faces of one material");
        const DVec3 tint = face.finish.tint;
        const DVec3 linear = tint * tint * (0.7 + 0.3 * tint); // Within a level or two of sRGB's curve.
        for (std::size_t i = 0; i < 4; ++i) {
            bounds.add(positions.emplace_back(face.corners[i]));
            normals.emplace_back(glm::round(face.normals[i] * 127.0), 0);
            uvs.emplace_back(face.uvs[i]);
            shade_uvs.emplace_back(glm::round(face.shade_uvs[i] * 65535.0));
            colors.emplace_back(glm::round(glm::min(linear, 1.0) * 255.0), 255);
        }
        for (const std::size_t i : {1, 2}) {
            const auto& corners = face.corners;
            if (length(cross(corners[i] - corners[0], corners[i + 1] - corners[0])) < 1e-9) continue;
            for (const std::size_t corner : {first, first + i, first + i + 1})
                indices.push_back(static_cast<std::uint16_t>(corner));
        }
    }
};

class GlbWriter {
public:
    explicit GlbWriter(std::string shade) : shade_(std::move(shade)) {}

    // Adds a node for each role that some face has, and returns their indices.
    Json add_nodes(const Faces& faces) {
        Json nodes = Json::array();
        for (const Role role : {Role::solid, Role::trim, Role::scenery}) add_node(faces, role, nodes);
        return nodes;
    }

    // Returns the index of the part's node, and notes the node of every part below it.
    std::size_t add_part(const AnimatedModel& model, int number, std::map<int, std::size_t>& nodes) {
        const AnimatedModel::Part& part = model.parts[number];
        Json children = add_nodes(part.faces);
        for (int other = 0; other < std::ssize(model.parts); ++other)
            if (model.parts[other].parent == number) children.add(add_part(model, other, nodes));
        return nodes[number] = add(
                   "nodes",
                   Json::object({{"name", part.name}, {"translation", triple(part.position)}, {"children", children}}));
    }

    void add_clip(const Clip& clip, const std::map<int, std::size_t>& nodes) {
        Json samplers = Json::array(), channels = Json::array();
        for (const Track& track : clip.tracks) {
            const Json range = Json::object({{"min", Json::array({0})}, {"max", Json::array({track.times.back()})}});
            const std::size_t input = key_accessor(track.times, "SCALAR", track.times.size(), range);
            const std::size_t output = key_accessor(track.values, track.rotates ? "VEC4" : "VEC3", track.times.size());
            const Json target =
                Json::object({{"node", nodes.at(track.part)}, {"path", track.rotates ? "rotation" : "translation"}});
            const std::size_t sampler = samplers.add(Json::object({{"input", input}, {"output", output}}));
            channels.add(Json::object({{"sampler", sampler}, {"target", target}}));
        }
        add("animations", Json::object({{"name", clip.name}, {"samplers", samplers}, {"channels", channels}}));
    }

    std::string finish(const Json& roots) {
        add("buffers", Json::object({{"byteLength", buffer_.size()}}));
        add("scenes", Json::object({{"nodes", roots}}));
        add("extensionsUsed", "KHR_mesh_quantization");
        add("extensionsRequired", "KHR_mesh_quantization");
        Json document =
            Json::object({{"asset", Json::object({{"version", "2.0"}, {"generator", "amble-demo"}})}, {"scene", 0}});
        for (const auto& [name, list] : lists_) document.add(name, list);
        const std::string chunks =
            glb_chunk(document.dump(), "JSON", ' ') + glb_chunk(buffer_, {'B', 'I', 'N', '\0'}, 0);
        constexpr std::size_t header_bytes = 12;
        return "glTF" + bytes_of<std::uint32_t>({2}) + size_bytes(header_bytes + chunks.size()) + chunks;
    }

private:
    void add_node(const Faces& faces, Role role, Json& nodes) {
        std::map<std::string_view, std::pair<const Stuff*, Vertices>> batches;
        for (const Face& face : faces) {
            if (face.finish.role != role) continue;
            auto& [stuff, vertices] = batches[face.finish.stuff->name];
            stuff = face.finish.stuff;
            vertices.add(face);
        }
        if (batches.empty()) return;
        Json primitives = Json::array();
        for (const auto& [name, batch] : batches) primitives.add(primitive(*batch.first, batch.second));
        // The suffix tells amble that a node does not collide.
        constexpr std::array names{"solid", "trim-nocol", "scenery-nocol"};
        const std::size_t mesh = add("meshes", Json::object({{"primitives", primitives}}));
        nodes.add(add("nodes", Json::object({{"name", names.at(static_cast<std::size_t>(role))}, {"mesh", mesh}})));
    }

    std::size_t add(const std::string& list, const Json& item) {
        return lists_.try_emplace(list, Json::array()).first->second.add(item);
    }

    // Like add(), but an item that is already there is used again.
    std::size_t share(const std::string& list, const Json& item) {
        const auto [entry, is_new] = shared_.try_emplace(list + item.dump());
        if (is_new) entry->second = add(list, item);
        return entry->second;
    }

    template <class T>
    std::size_t accessor(const std::vector<T>& values, int code, const char* type, Json rest = Json::object()) {
        const std::string bytes = bytes_of(values);
        Json view = Json::object({{"buffer", 0}, {"byteOffset", buffer_.size()}, {"byteLength", bytes.size()}});
        if (std::string_view(type) != "SCALAR") view.add("byteStride", sizeof(T));
        rest.add("bufferView", add("bufferViews", view));
        buffer_ += bytes + std::string(-bytes.size() % 4, 0);
        rest.add("componentType", code);
        rest.add("count", values.size());
        rest.add("type", type);
        return add("accessors", rest);
    }

    // Unlike a vertex attribute's, its view may have no stride.
    std::size_t key_accessor(const std::vector<float>& numbers, const char* type, std::size_t count,
                             Json rest = Json::object()) {
        const std::string bytes = bytes_of(numbers);
        rest.add("bufferView",
                 add("bufferViews",
                     Json::object({{"buffer", 0}, {"byteOffset", buffer_.size()}, {"byteLength", bytes.size()}})));
        buffer_ += bytes;
        rest.add("componentType", float_code);
        rest.add("count", count);
        rest.add("type", type);
        return add("accessors", rest);
    }

    Json texture(const std::string& image, int uv_set = 0) {
        const std::size_t source = share("images", Json::object({{"uri", "textures/" + image}}));
        return Json::object({{"index", share("textures", Json::object({{"source", source}}))}, {"texCoord", uv_set}});
    }

    Json material(const Stuff& stuff) {
        const std::string image(stuff.image);
        Json surface = Json::object({{"baseColorFactor", Json::array({1, 1, 1, stuff.opacity})},
                                     {"metallicFactor", stuff.metallic},
                                     {"roughnessFactor", stuff.roughness}});
        if (!image.empty()) surface.add("baseColorTexture", texture(image));
        constexpr std::array modes{"OPAQUE", "MASK", "BLEND"};
        Json whole = Json::object({{"name", stuff.name},
                                   {"pbrMetallicRoughness", surface},
                                   {"emissiveFactor", triple(stuff.glow)},
                                   {"alphaMode", modes.at(static_cast<std::size_t>(stuff.alpha))},
                                   {"doubleSided", stuff.alpha == Stuff::Alpha::mask}});
        if (stuff.bumpy) whole.add("normalTexture", texture(image.substr(0, image.find('.')) + "-normal.jpg"));
        if (!shade_.empty()) whole.add("occlusionTexture", texture(shade_, 1));
        return whole;
    }

    Json primitive(const Stuff& stuff, const Vertices& vertices) {
        const Json normalized = Json::object({{"normalized", true}});
        const Json bounds = Json::object({{"min", triple(vertices.bounds.min)}, {"max", triple(vertices.bounds.max)}});
        Json attributes = Json::object({{"POSITION", accessor(vertices.positions, float_code, "VEC3", bounds)},
                                        {"NORMAL", accessor(vertices.normals, signed_byte_code, "VEC3", normalized)},
                                        {"COLOR_0", accessor(vertices.colors, byte_code, "VEC4", normalized)},
                                        {"TEXCOORD_0", accessor(vertices.uvs, float_code, "VEC2")}});
        if (!shade_.empty()) attributes.add("TEXCOORD_1", accessor(vertices.shade_uvs, short_code, "VEC2", normalized));
        return Json::object({{"attributes", attributes},
                             {"indices", accessor(vertices.indices, short_code, "SCALAR")},
                             {"material", share("materials", material(stuff))}});
    }

    std::string shade_;
    std::string buffer_;
    std::map<std::string, Json> lists_;
    std::map<std::string, std::size_t> shared_;
};
} // namespace

std::string glb_of(const Faces& faces, const std::string& shade) {
    GlbWriter writer(shade);
    return writer.finish(writer.add_nodes(faces));
}

std::string glb_of(const AnimatedModel& model) {
    GlbWriter writer("");
    Json roots = Json::array();
    std::map<int, std::size_t> nodes;
    for (int number = 0; number < std::ssize(model.parts); ++number)
        if (model.parts[number].parent < 0) roots.add(writer.add_part(model, number, nodes));
    for (const Clip& clip : model.clips) writer.add_clip(clip, nodes);
    return writer.finish(roots);
}
} // namespace amble::demo
