#include "amble/import/assimp/reader.hpp"
#include "amble/import/formats.hpp"
#include "amble/import/obj/clean_obj.hpp"
#include "amble/import/obj/mtl.hpp"
#include "amble/support/text.hpp"

namespace amble::importing {
Draft read_obj(ImportJob& job, std::string bytes) {
    Draft draft;
    CleanObj clean;
    { // The original goes before assimp takes its share of the memory.
        const std::string text = decode_text(std::move(bytes));
        draft.origin = obj_origin(text, job.options.scale);
        clean = clean_obj(job, text, draft.origin);
    }
    if (clean.faces == 0) return draft;

    const std::unique_ptr<aiScene> scene = read_with_assimp(job, {{"clean.obj", clean.text}}, "clean.obj");
    std::string().swap(clean.text);
    if (scene->mNumMeshes != 1 || scene->mMeshes[0]->mNumFaces != clean.faces)
        job.fail("assimp lost some of its faces");

    MaterialLibrary materials(job, clean.libraries);
    for (const ObjObject& object : clean.objects) {
        DraftNode& node = draft.nodes.emplace_back();
        node.name = object.name;
        node.mesh_index = static_cast<int>(draft.meshes.size());
        MeshData& mesh = draft.meshes.emplace_back(MeshData{.name = object.name});
        for (const ObjPart& part : object.parts) {
            mesh.primitives.push_back(make_primitive(job, *scene->mMeshes[0],
                                                     {.runs = part.runs, .colors = clean.colors, .srgb_colors = true}));
            mesh.primitives.back().material = materials.use(part.material, draft);
        }
    }
    return draft;
}
} // namespace amble::importing
