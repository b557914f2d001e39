#include "amble/import/assimp/primitives.hpp"
#include "amble/import/formats.hpp"
#include "amble/import/gltf/clips.hpp"
#include "amble/import/gltf/materials.hpp"
#include "amble/import/gltf/physics.hpp"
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
    GltfMeshMaker(GltfDocument& document, const GltfNodes& nodes, Draft& draft)
        : document_(document), draft_(draft), nodes_(nodes),
          geometry_(read_gltf_geometry(document, drawn_meshes(nodes))),
          can_move_(document["animations"].present() || declares_gltf_physics(document)) {}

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
            if (can_move_) note_deformation(*drawer, place);
        }
    }

private:
    MeshData make_mesh(std::size_t index, std::size_t place) {
        if (placements_.empty() && (*nodes_.drawers[place])["skin"].present()) placements_ = placements_of(draft_);
        MeshData mesh{.name = document_["meshes"].items()[index]["name"].text_or("")};
        const std::optional<SkinBinding> skin = can_move_ ? read_gltf_skin(document_, nodes_, place) : std::nullopt;
        for (const GltfPrimitive& source : geometry_.meshes.at(index)) {
            const std::vector<Affine> pose = rest_pose(document_, source, nodes_, placements_, place);
            const bool deforms = can_move_ && (skin || (*source.source)["targets"].present());
            std::vector<std::uint32_t> vertices;
            Primitive& primitive = mesh.primitives.emplace_back(
                make_primitive(document_.job, *source.mesh, {.pose = pose, .sources = deforms ? &vertices : nullptr}));
            primitive.material = material((*source.source)["material"]);
            if (!deforms) continue;
            for_animation(*nodes_.drawers[place], [&] {
                const std::size_t targets = (*source.source)["targets"].items().size();
                document_.job.count(offsets_, targets * source.mesh->mNumVertices, limits::morph_offsets,
                                    "morph offsets");
                DeformationBuilder builder(*source.mesh, std::move(vertices), primitive);
                if (skin) add_gltf_influences(source, skin->joints.size(), builder);
                add_gltf_targets(document_, source, builder);
                primitive.deformation = std::move(builder).finish();
            });
        }
        return mesh;
    }

    void note_deformation(const Json& drawer, std::size_t place) {
        for_animation(drawer, [&] {
            std::vector<double> weights = rest_weights(document_, drawer);
            document_.job.count(offsets_, weights.size(), limits::morph_offsets, "morph offsets");
            draft_.nodes[place].morph_weights = std::move(weights);
            std::optional<SkinBinding> skin = read_gltf_skin(document_, nodes_, place);
            if (!skin) return;
            document_.job.count(joints_, skin->joints.size(), limits::skin_joints, "joints of skins");
            draft_.skins.push_back(std::move(*skin));
        });
    }

    // Runs `work`, unless animation has already failed. A mistake in it is the model's animation fault.
    void for_animation(const Json& drawer, const std::function<void()>& work) {
        std::string& fault = document_.job.model.animation_fault;
        const auto index = static_cast<std::size_t>(&drawer - document_["nodes"].items().data());
        if (fault.empty()) document_.job.keep_fault(fault, [&] { naming_gltf_node(document_, index, work); });
    }

    std::shared_ptr<const Material> material(const Json& index) {
        if (!index.present()) return nullptr;
        std::shared_ptr<const Material>& known = materials_[index.whole()];
        if (!known) known = read_gltf_material(document_, document_.item("materials", index), draft_);
        return known;
    }

    GltfDocument& document_;
    Draft& draft_;
    const GltfNodes& nodes_;
    GltfGeometry geometry_;
    bool can_move_; ///< Whether skins and morph targets are worth keeping.
    std::size_t offsets_ = 0;
    std::size_t joints_ = 0;
    std::vector<Affine> placements_; ///< Worked out only if there is a skin.
    std::map<std::size_t, std::shared_ptr<const Material>> materials_;
};
} // namespace

Draft read_gltf(ImportJob& job, std::string bytes) {
    GltfDocument document(job, std::move(bytes));
    Draft draft;
    const GltfNodes nodes = read_gltf_nodes(document, draft);
    GltfMeshMaker(document, nodes, draft).run();
    job.keep_fault(job.model.animation_fault, [&] { draft.clips = read_gltf_clips(document, nodes, draft); });
    job.model.declares_physics = declares_gltf_physics(document);
    if (job.model.declares_physics)
        job.keep_fault(job.model.physics_fault, [&] { draft.physics = read_gltf_physics(document, nodes); });
    return draft;
}
} // namespace amble::importing
