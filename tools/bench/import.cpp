#include "amble/import/import.hpp"

#include <algorithm>

#include <assimp/Importer.hpp>
#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "amble/geometry/angles.hpp"
#include "amble/support/text.hpp"
#include "amble/world/level/level.hpp"
#include "bench/bench.hpp"
#include "testing/glb_writer.hpp"
#include "testing/scratch_folder.hpp"

namespace amble::bench {
namespace {
// Rolling ground with normals and texture coordinates, as an exporter would write it.
Primitive rolling_ground(std::size_t triangles) {
    const auto side = static_cast<std::uint32_t>(std::ceil(std::sqrt(static_cast<double>(triangles) / 2))) + 1;
    Primitive ground;
    for (std::uint32_t row = 0; row < side; ++row) {
        for (std::uint32_t column = 0; column < side; ++column) {
            const SineCosine along = sine_cosine(row * 7.0), across = sine_cosine(column * 5.0);
            ground.positions.emplace_back(column * 0.25, along.sine + across.sine, row * 0.25);
            ground.normals.push_back(glm::normalize(Vec3(-0.35 * across.cosine, 1, -0.49 * along.cosine)));
            ground.uvs[0].push_back(Vec2(column, row) / static_cast<float>(side));
            const std::uint32_t at = row * side + column;
            if (row > 0 && column > 0)
                ground.indices.insert(ground.indices.end(), {at - side - 1, at - 1, at, at - side - 1, at, at - side});
        }
    }
    return ground;
}

std::string as_obj(const Primitive& mesh) {
    std::string text;
    const auto out = std::back_inserter(text);
    for (const Vec3& v : mesh.positions) fmt::format_to(out, "v {:.6f} {:.6f} {:.6f}\n", v.x, v.y, v.z);
    for (const Vec2& v : mesh.uvs[0]) fmt::format_to(out, "vt {:.6f} {:.6f}\n", v.x, v.y);
    for (const Vec3& v : mesh.normals) fmt::format_to(out, "vn {:.4f} {:.4f} {:.4f}\n", v.x, v.y, v.z);
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3)
        fmt::format_to(out, "f {0}/{0}/{0} {1}/{1}/{1} {2}/{2}/{2}\n", mesh.indices[i] + 1, mesh.indices[i + 1] + 1,
                       mesh.indices[i + 2] + 1);
    return text;
}

std::string as_glb(const Primitive& mesh) {
    const auto floats = [](const auto& vectors) {
        return std::vector<float>(&vectors[0][0], &vectors[0][0] + vectors.size() * vectors[0].length());
    };
    testing::GlbWriter writer;
    writer.accessor(floats(mesh.positions), 3);
    writer.accessor(floats(mesh.normals), 3);
    writer.accessor(floats(mesh.uvs[0]), 2);
    writer.accessor(mesh.indices, 1);
    return writer.glb(
        R"("meshes": [{"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2}, "indices": 3}]}],
                         "nodes": [{"mesh": 0}], "scenes": [{"nodes": [0]}], "scene": 0)");
}

struct ImportCost {
    double wall = std::numeric_limits<double>::infinity(); ///< Seconds.
    double processor = wall;
    double megabytes = 0; ///< At the peak.
};

// In a process of its own, so that the peak is this work's alone.
ImportCost cost_apart(const std::function<void()>& work) {
    std::fflush(stdout);
    const double start = wall_seconds();
    const pid_t child = fork();
    if (child == 0) {
        work();
        _exit(0);
    }
    int status = 0;
    rusage used{};
    if (child < 0 || wait4(child, &status, 0, &used) < 0 || status != 0)
        throw std::runtime_error("a measurement failed");
    const auto seconds = [](const timeval& time) {
        return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
    };
    return {wall_seconds() - start, seconds(used.ru_utime) + seconds(used.ru_stime),
            static_cast<double>(used.ru_maxrss) * 1024 / 1e6};
}

// Each result is left undestroyed, so that only the reading is timed.
void measure_import(const std::filesystem::path& file, std::size_t triangles) {
    const std::array<std::pair<const char*, std::function<void()>>, 4> works{
        {{"assimp's bare ReadFile", [&] { _exit(Assimp::Importer().ReadFile(file.string(), 0) != nullptr ? 0 : 1); }},
         {"import", [&] { _exit(import_model(file) ? 0 : 1); }},
         {"import for replay", [&] { _exit(import_model(file, {.images = false}) ? 0 : 1); }},
         {"import and BVH", [&] { _exit(Level::load(file, {}, import_model) ? 0 : 1); }}}};
    std::array<ImportCost, works.size()> best;
    constexpr int rounds = 3;
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t i = 0; i < works.size(); ++i) {
            const ImportCost cost = cost_apart(works[i].second);
            best[i] = {std::min(best[i].wall, cost.wall), std::min(best[i].processor, cost.processor),
                       std::max(best[i].megabytes, cost.megabytes)};
        }
    }
    fmt::print("{}, {} triangles, {:.0f} MB; best of {}\n", file.extension().string(), with_thousands(triangles),
               static_cast<double>(std::filesystem::file_size(file)) / 1e6, rounds);
    for (std::size_t i = 0; i < works.size(); ++i)
        fmt::print("  {:<24}wall {:6.3f} s ({:4.2f}x)   processor {:6.3f} s ({:4.2f}x)   peak {:4.0f} MB\n",
                   works[i].first, best[i].wall, best[i].wall / best[0].wall, best[i].processor,
                   best[i].processor / best[0].processor, best[i].megabytes);
}

void run_import(Words arguments) {
    const double most = arguments.empty() ? 1e6 : require_number(arguments[0]);
    if (arguments.size() > 1 || most < 20 || most > 2e7)
        throw std::runtime_error("import takes a count of triangles from 20 to 20,000,000");
    const testing::ScratchFolder folder;
    for (const auto triangles : {static_cast<std::size_t>(most / 10), static_cast<std::size_t>(most)}) {
        cost_apart([&] {
            const Primitive ground = rolling_ground(triangles);
            folder.write("ground.obj", as_obj(ground));
            folder.write("ground.glb", as_glb(ground));
        });
        for (const char* name : {"ground.obj", "ground.glb"}) measure_import(folder / name, triangles);
    }
}

const Scene import_scene("import", "[TRIANGLES]   an OBJ and a GLB of a million and a tenth of it, against assimp",
                         run_import);
} // namespace
} // namespace amble::bench
