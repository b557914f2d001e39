#include "amble/model/placement.hpp"
#include "amble/support/text.hpp"
#include "amble/world/components/light.hpp"
#include "amble/world/level/plan/loader.hpp"
#include "amble/world/level/plan/proxies.hpp"
#include "amble/world/names.hpp"

namespace amble::planning {
namespace {
// Godot takes the suffix from a node's mesh if the node has none.
NameParts parts_of(const Node& node) {
    NameParts parts = split_name(node.name);
    if (parts.suffix == Suffix::none && node.mesh) parts.suffix = split_name(node.mesh->name).suffix;
    return parts;
}

void apply_suffix(Suffix suffix, PlannedObject& object) {
    if (suffix == Suffix::col || suffix == Suffix::colonly) object.solidity = Solidity::mesh;
    if (suffix == Suffix::convcol || suffix == Suffix::convcolonly) object.solidity = Solidity::convex;
    if (suffix == Suffix::trigger) object.solidity = Solidity::trigger;
    if (suffix == Suffix::nocol) object.solidity = Solidity::none;
    object.drawn = suffix != Suffix::colonly && suffix != Suffix::convcolonly && suffix != Suffix::trigger;
}

// A small mesh only shows its author where the start is. A large one is a room that happens to have the name.
void mark_spawn(PlannedObject& object, const Affine& placement) {
    constexpr double largest_marker = 3; // Metres.
    object.mark = StartMark::named_spawn;
    if (!object.mesh) return;
    const DVec3 size = (placement * DBounds{object.mesh->bounds.min, object.mesh->bounds.max}).size();
    if (glm::any(glm::greaterThan(size, DVec3(largest_marker)))) return;
    object.solidity = Solidity::none;
    object.drawn = false;
}

PlannedObject plan_node(const Node& node, const NameParts& name, bool hidden, const Reading& reading) {
    const Source source{reading.file};
    PlannedObject object{.name = node.name, .transform = node.transform, .mesh = node.mesh, .visible = node.visible};
    apply_suffix(name.suffix, object);
    if (node.camera) object.mark = StartMark::camera;
    if (node.spawn_point) object.mark = StartMark::declared_spawn;
    const detail::TypesByName& types = detail::by_name(reading.loader.types);
    if (const auto body = types.find("rigidbody"); name.suffix == Suffix::rigid && body != types.end())
        object.components.push_back({body->first, source, body->second.read(Json::object())});
    if (node.light && !hidden)
        object.components.push_back(
            ready_component("light", source, [light = *node.light](GameObject& lamp) { lamp.add<Light>(light); }));
    return object;
}

void mark_declared_physics(const Model& model, std::span<const std::optional<std::size_t>> places, Plan& plan) {
    if (model.physics.empty()) return;
    std::vector<std::optional<bool>> dynamic(model.nodes.size());
    for (const declared::NodePhysics& physics : model.physics) {
        if (physics.motion) dynamic[physics.node] = !physics.motion->kinematic;
        if (const auto place = places[physics.node])
            plan.objects[*place].has_declared_volume = !physics.volumes.empty();
    }
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
        if (!dynamic[i] && model.nodes[i].parent >= 0) dynamic[i] = dynamic[model.nodes[i].parent];
        if (places[i]) plan.objects[*places[i]].in_declared_body = dynamic[i].value_or(false);
    }
}
} // namespace

Plan plan_model(Loader& loader, const std::filesystem::path& file, const std::shared_ptr<const Model>& imported,
                Units units) {
    const Model& model = *imported;
    Plan plan{.objects = {{.name = valid_utf8(file.stem().string())}}};
    plan.objects.reserve(model.nodes.size() + 1);
    const Reading reading{loader, plan, std::make_shared<const std::filesystem::path>(file), units, true};
    const std::vector<Affine> placements = node_placements(model);
    std::vector<bool> is_parent(model.nodes.size());
    for (const Node& node : model.nodes)
        if (node.parent >= 0) is_parent[node.parent] = true;
    std::vector<std::optional<std::size_t>> places; // Of the nodes in the plan; none for those left out.
    std::vector<bool> hidden;                       // By itself or by an ancestor.
    try {
        for (const Node& node : model.nodes) {
            const NameParts name = parts_of(node);
            const std::optional<std::size_t> parent = node.parent < 0 ? 0 : places[node.parent];
            const std::size_t index = places.size();
            places.emplace_back();
            hidden.push_back(!node.visible || (node.parent >= 0 && hidden[node.parent]));
            if (!parent || name.suffix == Suffix::noimp) continue;
            PlannedObject object = plan_node(node, name, hidden.back(), reading);
            object.in_physics_model = model.declares_physics;
            if (is_spawn_name(name)) mark_spawn(object, placements[index]);
            if (!node.mesh && !object.drawn && !is_parent[index]) object.shape = Box{Vec3(1)}; // Blender's cube empty.
            if (node.parent < 0) object.transform.position += model.origin;
            places.back() = plan.add(std::move(object), *parent);
            if (!node.extras.empty()) apply_extras(reading, *places.back(), node.extras);
        }
        attach_proxies(reading);
    } catch (const Error& error) {
        throw Error(file, error.what());
    }
    mark_declared_physics(model, places, plan);
    if (!model.clips.empty() || !model.animation_fault.empty() || model.declares_physics) {
        ModelCopy& copy = plan.copies.emplace_back();
        copy.model = imported;
        copy.source.file = reading.file;
        copy.places = std::make_shared<const decltype(places)>(std::move(places));
    }
    return plan;
}
} // namespace amble::planning
