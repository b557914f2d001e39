#include <algorithm>

#include <fmt/format.h>
#include <glm/gtc/type_ptr.hpp>

#include "amble/geometry/random.hpp"
#include "amble/import/import.hpp"
#include "amble/model/shape_mesh.hpp"
#include "amble/render/context.hpp"
#include "amble/render/gpu/draw_list.hpp"
#include "amble/render/gpu/target.hpp"
#include "amble/render/preset.hpp"
#include "amble/render/world_frame.hpp"
#include "amble/support/error.hpp"
#include "amble/support/text.hpp"
#include "amble/world/components/mesh.hpp"
#include "amble/world/sandbox.hpp"
#include "bench/bench.hpp"

namespace amble::bench {
namespace {
constexpr PictureSize bench_size{1280, 720};
constexpr int headings = 4;

/// The least that any renderer does: every triangle, with its base colour map, trilinear, and a depth test.
class BareDraw {
public:
    BareDraw(const World& world, const DVec3& eye) {
        Frame frame = frame_of(world, {});
        frame.meshes = *frame.still;
        frame.find_meshes({}, frame.meshes);
        batches_ = list_.build(frame.meshes, {.eye = eye});
    }

    void draw(const View& view) {
        const gpu::Enabled depth_test(GL_DEPTH_TEST);
        program_.use();
        const glm::mat4 matrix = view_projection(view, bench_size);
        glUniformMatrix4fv(program_.uniform("matrix"), 1, GL_FALSE, glm::value_ptr(matrix));
        target_.begin();
        glClear(GL_COLOR_BUFFER_BIT);
        for (const gpu::DrawBatch& batch : batches_) {
            materials_.bind(*batch.primitive->material, batch.primitive->features & gpu::feature::base_color_map);
            list_.draw(batch);
        }
        target_.end();
    }

private:
    FrameStats stats_;
    gpu::Materials materials_;
    gpu::Meshes meshes_{materials_};
    gpu::DrawList list_{meshes_, stats_};
    std::span<const gpu::DrawBatch> batches_;
    gpu::RenderTarget target_{bench_size, 1};
    gpu::Program program_{R"(#version 330 core
        layout(location = 0) in vec3 position;
        layout(location = 2) in vec2 vertex_uv;
        layout(location = 5) in mat3x4 rows;
        uniform mat4 matrix;
        out vec2 uv;
        void main() { uv = vertex_uv; gl_Position = matrix * vec4(vec4(position, 1.0) * rows, 1.0); })",
                          R"(#version 330 core
        uniform sampler2D base_color_map;
        in vec2 uv;
        out vec4 pixel;
        void main() { pixel = texture(base_color_map, uv); })"};
};

struct FrameCost {
    double cpu = 0;
    double wall = 0;
};

/// Adds the cost of the best of a few runs of `draw`, after one that builds its shaders and its shadows.
template <class Draw>
void add_frame_cost(FrameCost& total, int runs, Draw&& draw) {
    FrameCost best{1e9, 1e9};
    for (int run = 0; run <= runs; ++run) {
        const double start = wall_seconds();
        const double cpu = cpu_seconds_of([&] {
            draw();
            glFinish();
        });
        if (run > 0) best = {std::min(best.cpu, cpu), std::min(best.wall, wall_seconds() - start)};
    }
    total = {total.cpu + best.cpu / headings, total.wall + best.wall / headings};
}

void compare_presets(const World& world, View view, std::span<const Quality> qualities) {
    const HeadlessContext context;
    fmt::print("{}, {}x{}, the mean of {} headings\n", graphics_device(), bench_size.width, bench_size.height,
               headings);
    fmt::print("{:<8}{:>9}{:>9}{:>14}{:>12}{:>12}{:>12}{:>12}\n", "preset", "CPU ms", "wall ms", "x bare (CPU)",
               "draw calls", "triangles", "settles, s", "probes, MB");
    BareDraw bare(world, view.eye);
    Renderer renderer;
    for (const Quality quality : qualities) {
        renderer.set_quality(quality);
        const int runs = quality == Quality::low ? 3 : 1;
        const double start = wall_seconds();
        renderer.settle(frame_of(world, view), bench_size);
        const double settling = wall_seconds() - start;
        FrameCost ours;
        FrameCost bare_cost;
        FrameStats most;
        const auto draw = [&](PictureSize size) {
            Frame frame = frame_of(world, view);
            frame.seconds = 1.0 / ticks_per_second;
            return renderer.draw(frame, size);
        };
        for (int heading = 0; heading < headings; ++heading) {
            view.rotation = rotation_from(360.0 * heading / headings);
            constexpr int warm_up_frames = 10; // Some shaders are built one a frame.
            for (int i = 0; i < warm_up_frames; ++i) draw({bench_size.width / 20, bench_size.height / 20});
            FrameStats stats;
            add_frame_cost(ours, runs, [&] { stats = draw(bench_size); });
            add_frame_cost(bare_cost, runs, [&] { bare.draw(view); });
            most = {std::max(most.draw_calls, stats.draw_calls), std::max(most.triangles, stats.triangles)};
        }
        fmt::print("{:<8}{:>9.1f}{:>9.1f}{:>14.2f}{:>12}{:>12}{:>12.1f}{:>12.1f}\n",
                   quality_names.at(static_cast<std::size_t>(quality)), ours.cpu * 1000, ours.wall * 1000,
                   ours.cpu / bare_cost.cpu, most.draw_calls, most.triangles, settling,
                   static_cast<double>(renderer.usage().probe_bytes) / 1e6);
    }
    for (const std::string& error : renderer.take_errors()) throw Error("OpenGL: " + error);
}

std::shared_ptr<const Material> speckled_material(Random& random) {
    constexpr int side = 512;
    Image image{.width = side, .height = side};
    image.pixels.resize(std::size_t{4} * side * side);
    for (std::uint8_t& byte : image.pixels) byte = static_cast<std::uint8_t>(128 + random.below(100));
    Material material;
    material.base_color_map.image = std::make_shared<Image>(std::move(image));
    return std::make_shared<Material>(material);
}

/// 10,000 crates and 200 pillars on a floor: about 250,000 textured triangles.
void build_yard(World& world) {
    Random random(1);
    world.create("floor").add<Mesh>(shape_mesh(Plane{}, speckled_material(random)));
    const auto scatter = [&](int count, const Shape& shape, double height) {
        const auto mesh = shape_mesh(shape, speckled_material(random));
        for (int i = 0; i < count; ++i) {
            const DVec3 place = horizontal(random.in_cube(100)) + upward(height);
            world.create("thing", {place, rotation_from(random.between(0, 360))}).add<Mesh>(mesh);
        }
    };
    scatter(10'000, Box{}, 0.5);
    scatter(200, Capsule{0.6f, 4}, 3);
}

void run_render(Words arguments) {
    std::vector<Quality> qualities{Quality::low, Quality::medium, Quality::high};
    if (!arguments.empty() && std::ranges::count(quality_names, arguments.front()) != 0) {
        qualities = {quality_named(arguments.front())};
        arguments = arguments.subspan(1);
    }
    if (arguments.empty()) {
        World world;
        build_yard(world);
        return compare_presets(world, {.eye = upward(1.7)}, qualities);
    }
    if (arguments.size() != 1 && arguments.size() != 4) throw Error("give a level, and perhaps the X Y Z of a spawn");
    SandboxOptions options;
    if (arguments.size() == 4) {
        options.spawn = DVec3{require_number(arguments[1]), require_number(arguments[2]), require_number(arguments[3])};
    }
    const Sandbox sandbox(Level::load(arguments[0], {}, import_model), options);
    compare_presets(sandbox.world(), view_from(sandbox.camera().view(1, bench_size.aspect())), qualities);
}

const Scene render_scene("render", "[low|medium|high] [LEVEL [X Y Z]]", run_render);
} // namespace
} // namespace amble::bench
