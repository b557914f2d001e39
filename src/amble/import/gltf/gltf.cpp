#include "amble/import/assimp/primitives.hpp"
#include "amble/import/formats.hpp"
#include "amble/import/gltf/materials.hpp"
#include "amble/import/gltf/pose.hpp"

namespace amble::importing {
namespace {
std::set<std::size_t> drawn_meshes(const GltfNodes& nodes) {
    std::set<std::size_t> meshes;
    for (const Json* drawer : nodes.drawers)
        if (drawer != nullptr) meshes.insert((*drawer)["mesh"].whole());
    return meshes;
}

// Gives each node its mesh. Nodes share one unless they pose it.
class GltfMeshMaker {
public:
    GltfMeshMaker(GltfDocument& document, Draft& draft)
        : document_(document), draft_(draft), nodes_(read_gltf_nodes(document, draft)),
          geometry_(read_gltf_geometry(document, drawn_meshes(nodes_))) {}

    void run() {
        std::map<std::pair<std::size_t, const Json*>, int> made;
        for (std::size_t place = 0; place < draft_.nodes.size(); ++place) {
            const Json* drawer = nodes_.drawers[place];
            if (drawer == nullptr) continue;
            const std::size_t mesh = (*drawer)["mesh"].whole();
            const auto [known, added] = made.try_emplace({mesh, is_posed(document_, *drawer) ? drawer : nullptr},
                                                         static_cast<int>(draft_.meshes.size()));
            if (added) draft_.meshes.push_back(make_mesh(mesh, place));
            draft_.nodes[place].mesh_index = known->second;
        }
    }

private:
    MeshData make_mesh(std::size_t index, std::size_t place) {
        if (placements_.empty() && (*nodes_.drawers[place])["skin"].present()) placements_ = placements_of(draft_);
        MeshData mesh{.name = document_["meshes"].items()[index]["name"].text_or("")};
        for (const GltfPrimitive& source : geometry_.meshes.at(index)) {
            const std::vector<Affine> pose = rest_pose(document_, source, nodes_, placements_, place);
            mesh.primitives.push_back(make_primitive(document_.job, *source.mesh, {.pose = pose}));
            mesh.primitives.back().material = material((*source.source)["material"]);
        }
        return mesh;
    }

    std::shared_ptr<const Material> material(const Json& index) {
        if (!index.present()) return nullptr;
        std::shared_ptr<const Material>& known = materials_[index.whole()];
        if (!known) known = read_gltf_material(document_, document_.item("materials", index), draft_);
        return known;
    }

    GltfDocument& document_;
    Draft& draft_;
    GltfNodes nodes_;
    GltfGeometry geometry_;
    std::vector<Affine> placements_; ///< Worked out only if there is a skin.
    std::map<std::size_t, std::shared_ptr<const Material>> materials_;
};
} // namespace

Draft read_gltf(ImportJob& job, std::string bytes) {
    GltfDocument document(job, std::move(bytes));
    Draft draft;
    GltfMeshMaker(document, draft).run();
    if (!document["animations"].items().empty()) warn_of_animations(job);
    return draft;
}
} // namespace amble::importing
