#include "amble/import/gltf/nodes.hpp"

#include <utility>

#include <fmt/format.h>

#include "amble/import/gltf/accessors.hpp"
#include "amble/import/gltf/geometry.hpp"
#include "amble/model/limits.hpp"
#include "amble/support/text.hpp"

namespace amble::importing {
namespace {
template <class Number>
DVec3 vector_at(const Number* xyz) {
    return {xyz[0], xyz[1], xyz[2]};
}

template <class Number>
DQuat rotation_at(const Number* xyzw) {
    return glm::normalize(DQuat(xyzw[3], xyzw[0], xyzw[1], xyzw[2]));
}

// glTF's units are lux and candela, but some exporters write their own renderer's numbers as they are.
float light_unit(std::string_view generator, LightKind kind) {
    constexpr auto old_blenders =
        std::to_array<std::string_view>({"Blender I/O v0.", "Blender I/O v1.", "Blender I/O v3.0.", "Blender I/O v3.1.",
                                         "Blender I/O v3.2.", "Blender I/O v3.3."});
    constexpr auto unitless = std::to_array<std::string_view>({"THREE.", "Godot", "Unity", "Babylon", "PlayCanvas"});
    const auto wrote = [&](std::string_view name) { return generator.find(name) != std::string_view::npos; };
    if (std::ranges::any_of(old_blenders, wrote)) return unit_of_watts(kind);
    return std::ranges::any_of(unitless, wrote) ? lumens_per_watt : 1;
}

LightData read_light(const Json& source, const Json& generator) {
    const auto number = [](const Json& value, double absent) {
        constexpr double largest = 1e30; // An angle of that many radians still fits a float, in degrees.
        return static_cast<float>(glm::clamp(value.number_or(absent), 0.0, largest));
    };
    const std::string& type = source.at("type").text();
    LightData light{.intensity = number(source["intensity"], 1),
                    .range = number(source["range"], 0),
                    .inner_angle = glm::degrees(number(source["spot"]["innerConeAngle"], 0)),
                    .outer_angle = glm::degrees(number(source["spot"]["outerConeAngle"], glm::radians(45.0)))};
    if (type == "directional") light.kind = LightKind::sun;
    if (type == "spot") light.kind = LightKind::spot;
    if (source["color"].present()) light.color = glm::clamp(vector_at(source["color"].numbers(3).data()), 0.0, 1.0);
    light.unit = light_unit(generator.kind() == Json::Kind::string ? generator.text() : "", light.kind);
    return light;
}

class GltfNodeReader {
public:
    GltfNodeReader(GltfDocument& document, Draft& draft)
        : document_(document), draft_(draft), sources_(document["nodes"].items()), open_(sources_.size()) {
        nodes_.drafted.assign(sources_.size(), -1);
    }

    GltfNodes run() && {
        const std::span<const Json> scenes = document_["scenes"].items();
        if (scenes.empty()) {
            add_parentless();
        } else {
            const Json& scene = document_["scene"].present() ? document_.item("scenes", document_["scene"]) : scenes[0];
            for (const Json& root : scene["nodes"].items()) add(document_.item("nodes", root), -1, 1);
        }
        if (scenes.size() > 1)
            document_.job.warn(fmt::format("only the default one of the {} scenes was used", scenes.size()));
        return std::move(nodes_);
    }

private:
    [[nodiscard]] std::size_t index_of(const Json& source) const {
        return static_cast<std::size_t>(&source - sources_.data());
    }

    void add_parentless() {
        std::vector<bool> is_child(sources_.size());
        for (const Json& source : sources_)
            for (const Json& child : source["children"].items())
                is_child[index_of(document_.item("nodes", child))] = true;
        for (const Json& source : sources_)
            if (!is_child[index_of(source)]) add(source, -1, 1);
    }

    int append(DraftNode node, const Json* drawer) {
        document_.job.check_limit(draft_.nodes.size() + 1, limits::objects, "objects");
        draft_.nodes.push_back(std::move(node));
        nodes_.drawers.push_back(drawer);
        return static_cast<int>(draft_.nodes.size() - 1);
    }

    [[nodiscard]] DraftNode describe(const Json& source) const {
        DraftNode node;
        node.name = source["name"].text_or("");
        if (node.name.empty() && source["mesh"].present())
            node.name = document_.item("meshes", source["mesh"])["name"].text_or("");
        read_gltf_transform(source, node);
        node.camera = source["camera"].present();
        node.visible = source["extensions"]["KHR_node_visibility"]["visible"].flag_or(true);
        node.spawn_point = source["extensions"]["OMI_spawn_point"].present();
        if (const Json& light = source["extensions"]["KHR_lights_punctual"]["light"]; light.present())
            node.light =
                read_light(GltfDocument::item_of(document_["extensions"]["KHR_lights_punctual"]["lights"], light),
                           document_["asset"]["generator"]);
        if (source["extras"].kind() == Json::Kind::object) node.extras = source["extras"].dump();
        return node;
    }

    void add(const Json& source, int parent, std::size_t depth) {
        const std::size_t index = index_of(source);
        if (open_[index]) document_.job.fail(fmt::format("its nodes form a cycle: node {} is its own ancestor", index));
        // Were a node allowed in two places, a few kilobytes could stand for any number of objects.
        if (nodes_.drafted[index] >= 0)
            document_.job.fail(fmt::format("node {} has two parents, which glTF forbids", index));
        document_.job.check_limit(depth, limits::nesting, "levels of nesting");
        DraftNode node = describe(source);
        node.parent = parent;
        const bool draws = source["mesh"].present();
        const Json& instances = source["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
        const bool instanced = draws && !instances.members().empty();
        const int place = nodes_.drafted[index] = append(std::move(node), draws && !instanced ? &source : nullptr);
        if (instanced)
            add_instances(source, instances, place);
        else if (draws)
            count_triangles(source, 1);

        open_[index] = true;
        for (const Json& child : source["children"].items()) add(document_.item("nodes", child), place, depth + 1);
        open_[index] = false;
    }

    void count_triangles(const Json& source, std::size_t copies) {
        const auto [known, added] = mesh_triangles_.try_emplace(source["mesh"].whole(), 0);
        if (added)
            for (const Json& primitive : document_.item("meshes", source["mesh"])["primitives"].items())
                known->second += stated_triangles(document_, primitive);
        document_.job.check_limit(known->second, limits::triangles, "triangles");
        triangles_ += known->second * copies;
        document_.job.check_limit(triangles_, limits::triangles, "triangles");
    }

    void add_instances(const Json& source, const Json& attributes, int parent) {
        const std::size_t count = shape_of(document_.item("accessors", attributes.members()[0])).count;
        count_triangles(source, count);
        document_.job.check_limit(draft_.nodes.size() + count, limits::objects, "objects");
        const auto read = [&](std::string_view key, std::size_t width) {
            if (!attributes[key].present()) return std::vector<float>();
            const Json& accessor = document_.item("accessors", attributes[key]);
            if (shape_of(accessor).count != count) attributes.fail("of the instances differ in length");
            return read_floats(document_, accessor, width);
        };
        const std::vector<float> positions = read("TRANSLATION", 3), rotations = read("ROTATION", 4),
                                 scales = read("SCALE", 3);
        // What the name and the extras ask for is meant for each instance.
        const std::string name = std::exchange(draft_.nodes[parent].name, "instances");
        const std::string extras = std::exchange(draft_.nodes[parent].extras, "");
        document_.job.check_limit(count * (name.size() + extras.size()), limits::file_bytes,
                                  "bytes of names and extras");
        for (std::size_t i = 0; i < count; ++i) {
            DraftNode node;
            node.name = name;
            node.extras = extras;
            node.parent = parent;
            if (!positions.empty()) node.transform.position = vector_at(&positions[3 * i]);
            if (!rotations.empty()) node.transform.rotation = rotation_at(&rotations[4 * i]);
            if (!scales.empty()) node.transform.scale = vector_at(&scales[3 * i]);
            append(std::move(node), &source);
        }
    }

    GltfDocument& document_;
    Draft& draft_;
    std::span<const Json> sources_;
    std::vector<bool> open_; ///< Which nodes are ancestors of the one being added.
    GltfNodes nodes_;
    std::map<std::size_t, std::size_t> mesh_triangles_;
    std::size_t triangles_ = 0;
};
} // namespace

void read_gltf_transform(const Json& source, DraftNode& node) {
    if (const Json& matrix = source["matrix"]; matrix.present())
        return node.set_matrix(column_major(matrix.numbers(16).data()));
    if (const Json& value = source["translation"]; value.present())
        node.transform.position = vector_at(value.numbers(3).data());
    if (const Json& value = source["rotation"]; value.present())
        node.transform.rotation = rotation_at(value.numbers(4).data());
    if (const Json& value = source["scale"]; value.present()) node.transform.scale = vector_at(value.numbers(3).data());
}

void naming_gltf_node(const GltfDocument& document, std::size_t index, const std::function<void()>& work) {
    try {
        work();
    } catch (const JsonError& error) {
        const Json& name = document["nodes"].items()[index]["name"];
        const std::string node = name.kind() == Json::Kind::string ? quote(name.text()) : std::to_string(index);
        throw JsonError(error.line, fmt::format("node {}: {}", node, error.what()));
    }
}

GltfNodes read_gltf_nodes(GltfDocument& document, Draft& draft) {
    return GltfNodeReader(document, draft).run();
}
} // namespace amble::importing
