#include <algorithm>
#include <span>
#include <utility>

#include "amble/import/assimp/axes.hpp"
#include "amble/import/assimp/checks.hpp"
#include "amble/import/assimp/fbx.hpp"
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

void warn_of_shape_weights(ImportJob& job) {
    job.warn("the weights of its shape keys were left out, so those meshes have their base shape; glTF keeps them");
}

// assimp gives a weight of 0 as 1, so only those in between can be told.
bool has_collada_shape_weight(const aiMesh* mesh) {
    return std::ranges::any_of(std::span(mesh->mAnimMeshes, mesh->mNumAnimMeshes),
                               [](const aiAnimMesh* shape) { return shape->mWeight != 0 && shape->mWeight != 1; });
}

// A spot ends at its `falloff_angle`. assimp takes that for where it starts to fade, and makes up a wider end, unless
// one of these keys of Maya and 3ds Max states it.
void narrow_collada_spots(std::string_view text, aiScene& scene) {
    for (const std::string_view key : {"<penumbra_angle", "<outer_cone", "<decay_falloff", "<falloff>", "<falloff "})
        if (text.find(key) != std::string_view::npos) return;
    constexpr float unfaded_share = 0.85f; // Of the cone: Blender's default.
    for (aiLight* light : std::span(scene.mLights, scene.mNumLights)) {
        light->mAngleOuterCone = light->mAngleInnerCone;
        light->mAngleInnerCone *= unfaded_share;
    }
}
} // namespace

// An FBX keeps a skinned mesh where it was bound, so its node already places it at rest.
Draft read_fbx(ImportJob& job, std::string bytes) {
    if (!bytes.starts_with("Kaydara")) bytes = decode_text(std::move(bytes));
    const bool whole = is_whole_fbx(bytes);
    if (has_fbx_shape_weight(bytes)) warn_of_shape_weights(job);
    std::unique_ptr<aiScene> scene;
    // If only its curves are damaged, it is still of use without them.
    if (bytes.find("AnimCurve") != std::string::npos)
        job.keep_fault(job.model.animation_fault, [&] {
            scene = read_served(job, "scene.fbx", bytes, {.fbx_animations = true, .looks_whole = whole});
        });
    if (!scene) scene = read_served(job, "scene.fbx", std::move(bytes), {.looks_whole = whole});
    Draft draft = draft_of(job, *scene, {});
    read_fbx_axes(*scene, draft);
    unscale_fbx_empties(draft);
    return draft;
}

Draft read_collada(ImportJob& job, std::string bytes) {
    const std::string text = decode_text(std::move(bytes));
    const std::unique_ptr<aiScene> scene =
        read_served(job, "scene.dae", text, {.looks_whole = trim(text).ends_with("</COLLADA>")});
    narrow_collada_spots(text, *scene);
    if (std::ranges::any_of(std::span(scene->mMeshes, scene->mNumMeshes), has_collada_shape_weight))
        warn_of_shape_weights(job);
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
