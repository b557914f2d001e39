#include "amble/import/gltf/physics.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "amble/import/assimp/primitives.hpp"
#include "amble/import/gltf/geometry.hpp"
#include "amble/import/gltf/physics_values.hpp"
#include "amble/model/statistics.hpp"
#include "amble/support/text.hpp"

namespace amble::importing {
namespace {
using declared::Geometry;

constexpr std::string_view khronos_bodies = "KHR_physics_rigid_bodies", khronos_shapes = "KHR_implicit_shapes";
constexpr std::string_view omi_bodies = "OMI_physics_body", omi_shapes = "OMI_physics_shape";
constexpr std::string_view omi_joints = "OMI_physics_joint";

// The value that `make()` gives for an item of one of the file's lists. It is made once and then shared.
template <class Value, class Make>
std::shared_ptr<const Value> made_once(std::map<const Json*, std::shared_ptr<const Value>>& made, const Json& item,
                                       Make make) {
    std::shared_ptr<const Value>& known = made[&item];
    if (!known) known = std::make_shared<const Value>(make());
    return known;
}

// One of the file's meshes, and where it is in a collider's space.
struct MeshPart {
    std::size_t mesh;
    Affine placement;
};

class GltfPhysicsReader {
public:
    GltfPhysicsReader(GltfDocument& document, const GltfNodes& nodes)
        : document_(document), nodes_(nodes), sources_(document["nodes"].items()) {}

    std::vector<declared::NodePhysics> run() && {
        for (std::size_t index = 0; index < sources_.size(); ++index) {
            if (nodes_.drafted[index] < 0) continue;
            naming_gltf_node(document_, index, [&] { read_node(index); });
            document_.job.check_limit(read_.size(), limits::physics_nodes, "nodes with physics");
        }
        fill_meshes();
        std::ranges::sort(read_, {}, &declared::NodePhysics::node);
        return std::move(read_);
    }

private:
    [[nodiscard]] const Json& listed(std::string_view extension, std::string_view list, const Json& index) const {
        return GltfDocument::item_of(document_["extensions"][extension][list], index);
    }

    void warn(const std::string& warning) const {
        const std::string name = sources_[index_]["name"].text_or("");
        document_.job.warn(fmt::format("node {}: {}", name.empty() ? std::to_string(index_) : quote(name), warning));
    }

    void read_node(std::size_t index) {
        index_ = index;
        const Json& extensions = sources_[index]["extensions"];
        dialect_ = extensions[khronos_bodies].present() ? PhysicsDialect::khronos : PhysicsDialect::omi;
        const bool khronos = dialect_ == PhysicsDialect::khronos;
        const Json& body = extensions[khronos ? khronos_bodies : omi_bodies];
        declared::NodePhysics physics{.node = nodes_.drafted[index]};
        if (body["motion"].present()) physics.motion = read_body_motion(body["motion"], dialect_);
        add_volume(physics, body["collider"], false);
        add_volume(physics, body["trigger"], true);
        if (!khronos) read_early_omi(physics, body, extensions[omi_shapes]);
        if (const Json& joint = khronos ? body["joint"] : extensions[omi_joints]; joint.present())
            add_joint(physics, joint);
        if (physics.motion || physics.joint || !physics.volumes.empty()) read_.push_back(std::move(physics));
    }

    // Godot 4.2 and earlier give a body a type, and put its shapes on its children.
    void read_early_omi(declared::NodePhysics& physics, const Json& body, const Json& shape) {
        if (body["type"].text_or("") == "trigger") {
            early_triggers_.insert(index_);
            for (const Json& child : sources_[index_]["children"].items()) early_triggers_.insert(child.whole());
            mark_early_triggers();
        } else if (body["type"].present()) {
            physics.motion = read_body_motion(body, dialect_);
        }
        add_volume(physics, shape, early_triggers_.contains(index_));
    }

    // A child may come before its parent in the file.
    void mark_early_triggers() {
        for (const Json& child : sources_[index_]["children"].items())
            if (const auto read = first_volume_of_.find(child.whole()); read != first_volume_of_.end())
                read_[read->second].volumes.front().trigger = true;
    }

    void add_volume(declared::NodePhysics& physics, const Json& source, bool trigger) {
        // A compound trigger only lists nodes that have triggers of their own. Their events reach it as their parent.
        const Json& geometry = source["geometry"].present() ? source["geometry"] : source;
        if (!source.present() || (source["nodes"].present() && !geometry["shape"].present())) return;
        if (dialect_ == PhysicsDialect::omi && source["shape"].number_or(-1) == -1) return;
        declared::Volume volume{.geometry = read_geometry(geometry), .trigger = trigger};
        if (!volume.geometry) return;
        const std::string_view extension = dialect_ == PhysicsDialect::khronos ? khronos_bodies : omi_bodies;
        if (const Json& index = source["physicsMaterial"]; index.number_or(-1) != -1)
            volume.material = read_physics_material(document_.job, listed(extension, "physicsMaterials", index));
        if (const Json& index = source["collisionFilter"]; index.number_or(-1) != -1) {
            const Json& filter = listed(extension, "collisionFilters", index);
            volume.filter = made_once(filters_, filter, [&] { return read_collision_filter(filter); });
        }
        physics.volumes.push_back(std::move(volume));
        first_volume_of_.try_emplace(index_, read_.size());
    }

    std::shared_ptr<const Geometry> read_geometry(const Json& source) {
        const Geometry::Kind kind =
            source["convexHull"].flag_or(false) ? Geometry::Kind::hull : Geometry::Kind::triangles;
        if (source["mesh"].present()) return mesh_geometry(kind, {{mesh_number(source["mesh"])}});
        if (source["node"].present()) return mesh_geometry(kind, parts_below(source["node"]));
        if (!source["shape"].present()) source.fail("needs a 'shape', a 'mesh' or a 'node'");
        const Json& shape =
            listed(dialect_ == PhysicsDialect::khronos ? khronos_shapes : omi_shapes, "shapes", source["shape"]);
        const Json* mesh = nullptr;
        const std::optional<Geometry> geometry = read_implicit_shape(shape, dialect_, mesh);
        if (!geometry) {
            warn("its shape was left out, as amble has none of the type " + quote(shape["type"].text()));
            return nullptr;
        }
        if (mesh != nullptr) return mesh_geometry(geometry->kind, {{mesh_number(*mesh)}});
        return made_once(shapes_, shape, [&] { return *geometry; });
    }

    [[nodiscard]] std::size_t mesh_number(const Json& index) const {
        static_cast<void>(document_.item("meshes", index));
        return index.whole();
    }

    // The meshes of a node and its descendants. If that node is below the collider's, they stay where they are drawn.
    // Otherwise its own transform is left out, which puts it on the collider's node.
    std::vector<MeshPart> parts_below(const Json& index) {
        const Json& named = document_.item("nodes", index);
        Affine start;
        visit_below(sources_[index_], {}, [&](const Json& node, const Affine& placement) {
            if (&node == &named) start = placement;
        });
        std::vector<MeshPart> parts;
        visit_below(named, start, [&](const Json& node, const Affine& placement) {
            if (node["mesh"].present()) parts.push_back({mesh_number(node["mesh"]), placement});
        });
        return parts;
    }

    void visit_below(const Json& top, const Affine& start,
                     const std::function<void(const Json&, const Affine&)>& visit) {
        std::vector<std::pair<const Json*, Affine>> open{{&top, start}};
        // Nodes outside the scene have not been checked for cycles.
        for (std::size_t visited = 0; !open.empty(); ++visited) {
            const auto [node, placement] = open.back();
            open.pop_back();
            if (visited == sources_.size()) (*node)["children"].fail("of its geometry's node form a cycle");
            document_.job.count(visits_, 1 + (*node)["children"].items().size(), 4 * limits::objects,
                                "nodes in colliders");
            visit(*node, placement);
            for (const Json& number : (*node)["children"].items()) {
                const Json& child = document_.item("nodes", number);
                DraftNode placed;
                read_gltf_transform(child, placed);
                open.emplace_back(&child, placement * placed.matrix());
            }
        }
    }

    // Its mesh stays empty until fill_meshes(), since assimp is best asked once for all of them.
    std::shared_ptr<const Geometry> mesh_geometry(Geometry::Kind kind, std::vector<MeshPart> parts) {
        std::size_t triangles = 0;
        for (const MeshPart& part : parts)
            for (const Json& primitive : document_["meshes"].items()[part.mesh]["primitives"].items())
                triangles += stated_triangles(document_, primitive);
        if (triangles == 0) throw JsonError(sources_[index_].line(), "the mesh of its collider has no triangles");
        document_.job.count(triangles_, triangles, limits::triangles, "triangles in colliders");

        std::shared_ptr<const Geometry> own;
        const bool is_plain = parts.size() == 1 && parts[0].placement == Affine{};
        std::shared_ptr<const Geometry>& known = is_plain ? plain_meshes_[{kind, parts[0].mesh}] : own;
        if (known) return known;
        const auto mesh = std::make_shared<MeshData>();
        unfilled_.emplace_back(mesh, std::move(parts));
        return known = std::make_shared<const Geometry>(Geometry{.kind = kind, .mesh = mesh});
    }

    void fill_meshes() {
        std::set<std::size_t> numbers;
        for (const auto& [mesh, parts] : unfilled_)
            for (const MeshPart& part : parts) numbers.insert(part.mesh);
        const GltfGeometry geometry = read_gltf_geometry(document_, numbers);
        for (const auto& [mesh, parts] : unfilled_) {
            for (const MeshPart& part : parts) {
                MeshData placed;
                for (const GltfPrimitive& source : geometry.meshes.at(part.mesh)) {
                    Primitive whole = make_primitive(document_.job, *source.mesh, {});
                    placed.primitives.push_back(
                        {.positions = std::move(whole.positions), .indices = std::move(whole.indices)});
                }
                transform_mesh(placed, part.placement);
                std::ranges::move(placed.primitives, std::back_inserter(mesh->primitives));
            }
            mesh->bounds = bounds_of(*mesh);
        }
    }

    void add_joint(declared::NodePhysics& physics, const Json& source) {
        if (dialect_ == PhysicsDialect::omi && !source["connectedNode"].present())
            return warn("its joint was left out, as it follows an early draft of OMI_physics_joint; export it again");
        const Json& other = source.at("connectedNode");
        if (&document_.item("nodes", other) == &sources_[index_]) other.fail("is the joint's own node");
        physics.connected_node = nodes_.drafted[other.whole()];
        if (physics.connected_node < 0) other.fail("is not in the scene");
        const Json& joint = listed(dialect_ == PhysicsDialect::khronos ? khronos_bodies : omi_joints, "physicsJoints",
                                   source.at("joint"));
        physics.joint = made_once(joints_, joint, [&] { return read_joint_description(joint, dialect_); });
        physics.joined_bodies_collide = source["enableCollision"].flag_or(false);
    }

    GltfDocument& document_;
    const GltfNodes& nodes_;
    std::span<const Json> sources_;
    std::vector<declared::NodePhysics> read_;
    std::size_t index_ = 0; ///< Of the file's node that is being read. The dialect is that node's too.
    PhysicsDialect dialect_ = PhysicsDialect::khronos;

    // These are only searched, so the order of their addresses does not matter.
    std::map<const Json*, std::shared_ptr<const Geometry>> shapes_;
    std::map<const Json*, std::shared_ptr<const declared::CollisionFilter>> filters_;
    std::map<const Json*, std::shared_ptr<const declared::JointDescription>> joints_;

    std::map<std::pair<Geometry::Kind, std::size_t>, std::shared_ptr<const Geometry>> plain_meshes_;
    std::vector<std::pair<std::shared_ptr<MeshData>, std::vector<MeshPart>>> unfilled_;
    std::set<std::size_t> early_triggers_;
    std::map<std::size_t, std::size_t> first_volume_of_; ///< The place in `read_` of each node that has a volume.
    std::size_t triangles_ = 0;
    std::size_t visits_ = 0;
};
} // namespace

bool declares_gltf_physics(const GltfDocument& document) {
    return std::ranges::any_of(document["extensionsUsed"].items(), [](const Json& name) {
        return name.text() == khronos_bodies || name.text() == omi_bodies || name.text() == omi_shapes;
    });
}

std::vector<declared::NodePhysics> read_gltf_physics(GltfDocument& document, const GltfNodes& nodes) {
    return GltfPhysicsReader(document, nodes).run();
}
} // namespace amble::importing
