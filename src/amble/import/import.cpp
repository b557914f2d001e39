#include "amble/import/import.hpp"

#include <array>

#include "amble/import/formats.hpp"
#include "amble/import/images.hpp"
#include "amble/import/stages/stages.hpp"
#include "amble/support/json.hpp"
#include "amble/support/load_error.hpp"
#include "amble/support/text.hpp"

namespace amble {
namespace {
using namespace importing;

struct Format {
    std::string_view extension;
    Draft (*read)(ImportJob&, std::string bytes);
};

constexpr std::array formats{Format{".obj", read_obj}, Format{".gltf", read_gltf},   Format{".glb", read_gltf},
                             Format{".fbx", read_fbx}, Format{".dae", read_collada}, Format{".ply", read_ply},
                             Format{".stl", read_stl}};

Draft read_draft(ImportJob& job) {
    job.report("reading", 0);
    std::string bytes = job.read(job.file);
    const std::string extension = lower_case(job.file.extension().string());
    for (const Format& format : formats)
        if (format.extension == extension) return format.read(job, std::move(bytes));
    job.fail("is not a kind of file that amble reads; export it as .glb, .gltf, .obj, .fbx, .dae, .ply or .stl");
}

Model assemble(ImportJob& job, Draft draft) {
    std::vector<std::shared_ptr<const MeshData>> meshes;
    meshes.reserve(draft.meshes.size());
    for (MeshData& mesh : draft.meshes) {
        mesh.bounds = bounds_of(mesh);
        meshes.push_back(mesh.primitives.empty() ? nullptr : std::make_shared<const MeshData>(std::move(mesh)));
    }
    Model model = std::move(job.model);
    model.origin = draft.origin;
    model.clips = std::move(draft.clips);
    model.skins = std::move(draft.skins);
    model.physics = std::move(draft.physics);
    model.nodes.reserve(draft.nodes.size());
    for (DraftNode& node : draft.nodes) {
        if (node.mesh_index >= 0) node.mesh = meshes[node.mesh_index];
        model.nodes.push_back(std::move(static_cast<Node&>(node)));
    }
    return model;
}

Model import_scene(ImportJob& job) {
    if (!(job.options.scale > 0 && std::isfinite(job.options.scale))) job.fail("the scale must be a number above 0");
    Draft draft = read_draft(job);
    job.report("placing", ImportJob::geometry_done);
    simplify_clips(draft);
    remove_shear(job, draft);
    convert_axes(job, draft);
    check_contents(job, draft);
    check_clips(job, draft);
    choose_origin(draft);
    aim_lights_and_cameras(draft);
    decode_images(job, draft);
    finish_materials(draft);
    job.report("done", 1);
    return assemble(job, std::move(draft));
}

Model import_image(ImportJob& job) {
    Draft draft;
    const std::shared_ptr<const Image> image =
        request_image_file(job, draft, job.file.filename().string(), job.file.parent_path());
    decode_images(job, draft);
    if (!image->pixels.empty()) job.model.lone_image = image;
    return std::move(job.model);
}
} // namespace

std::shared_ptr<const Model> import_model(const std::filesystem::path& path, const ImportOptions& options) {
    ImportJob job(path, options);
    std::string failure;
    try {
        return std::make_shared<const Model>(options.lone_image ? import_image(job) : import_scene(job));
    } catch (const JsonError& error) {
        failure = Error(path, error.line, error.what()).what();
    } catch (const Error& error) {
        failure = error.what();
    } catch (const std::bad_alloc&) {
        failure = Error(path, "there is not enough memory to import it").what();
    } catch (const std::length_error&) { // A decoder trusted a damaged count.
        failure = Error(path, "is damaged: it claims more data than any memory holds").what();
    }
    throw LoadError(failure, std::move(job.model.sources));
}
} // namespace amble
