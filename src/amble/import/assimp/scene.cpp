#include <algorithm>
#include <span>
#include <utility>

#include "amble/import/assimp/axes.hpp"
#include "amble/import/assimp/checks.hpp"
#include "amble/import/assimp/meshes.hpp"
#include "amble/import/assimp/reader.hpp"
#include "amble/import/formats.hpp"
#include "amble/support/text.hpp"

namespace amble::importing {
namespace {
std::unique_ptr<aiScene> read_served(ImportJob& job, const std::string& name, std::string bytes,
                                     const AssimpOptions& options = {}) {
    std::unique_ptr<aiScene> scene = read_with_assimp(job, {{name, bytes}}, name, options);
    std::string().swap(bytes);
    if (scene->mRootNode == nullptr) job.fail("has no triangles");
    return scene;
}
} // namespace

// An FBX keeps a skinned mesh where it was bound, so its node already places it at rest.
Draft read_fbx(ImportJob& job, std::string bytes) {
    if (!bytes.starts_with("Kaydara")) bytes = decode_text(std::move(bytes));
    std::unique_ptr<aiScene> scene;
    // If only its curves are damaged, it is still of use without them.
    if (bytes.find("AnimCurve") != std::string::npos)
        job.keep_fault(job.model.animation_fault,
                       [&] { scene = read_served(job, "scene.fbx", bytes, {.fbx_animations = true}); });
    if (!scene) scene = read_served(job, "scene.fbx", std::move(bytes));
    Draft draft = draft_of(job, *scene, {});
    read_fbx_axes(*scene, draft);
    return draft;
}

Draft read_collada(ImportJob& job, std::string bytes) {
    const std::string text = decode_text(std::move(bytes));
    const std::unique_ptr<aiScene> scene = read_served(job, "scene.dae", text);
    std::unique_ptr<aiScene> by_id;
    // Read by names, a scene loses the animations of nodes that have none.
    if (text.find("<animation") != std::string::npos ||
        std::ranges::any_of(std::span(scene->mMeshes, scene->mNumMeshes), &aiMesh::HasBones))
        by_id = read_with_assimp(job, {{"scene.dae", text}}, "scene.dae", {.naming = ColladaNaming::ids});
    Draft draft = draft_of(job, *scene, {.srgb_colors = false, .by_id = by_id.get()});
    read_collada_axes(*scene, draft);
    return draft;
}

Draft read_ply(ImportJob& job, std::string bytes) {
    return draft_of(job, *read_served(job, "scene.ply", checked_ply(job, std::move(bytes))), {.own_materials = false});
}

Draft read_stl(ImportJob& job, std::string bytes) {
    const std::unique_ptr<aiScene> scene = read_served(job, "scene.stl", checked_stl(job, std::move(bytes)));
    // Its normals are one to a face and often wrong. Without them it is shaded flat, and its corners can be joined.
    for (aiMesh* mesh : std::span(scene->mMeshes, scene->mNumMeshes)) delete[] std::exchange(mesh->mNormals, nullptr);
    return draft_of(job, *scene, {.own_materials = false});
}
} // namespace amble::importing
