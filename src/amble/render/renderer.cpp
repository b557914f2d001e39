#include "amble/render/renderer.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "amble/render/passes/creases.hpp"
#include "amble/render/passes/shadows.hpp"
#include "amble/render/passes/sprites.hpp"
#include "amble/support/text.hpp"

namespace amble {
namespace {
bool draws_in_software() {
    constexpr std::array names{"llvmpipe", "softpipe", "swrast", "swiftshader", "software", "basic render"};
    const std::string device = lower_case(graphics_device());
    return std::ranges::any_of(names, [&](const char* name) { return device.find(name) != std::string::npos; });
}

void GLAD_API_PTR keep_error(GLenum /*source*/, GLenum type, GLuint /*id*/, GLenum /*severity*/, GLsizei /*length*/,
                             const GLchar* message, const void* list) {
    constexpr std::size_t most_kept = 100; // One fault repeats on every frame.
    auto& errors = *static_cast<std::vector<std::string>*>(const_cast<void*>(list));
    const bool is_fault = type == GL_DEBUG_TYPE_ERROR || type == GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR;
    if (is_fault && errors.size() < most_kept) errors.emplace_back(message);
}

/// In front of the default View, with the same material and the same attributes.
Primitive triangle_like(const Primitive& model) {
    Primitive triangle{
        .positions = {{0, 0, -1}, {1, 0, -1}, {0, 1, -1}}, .indices = {0, 1, 2}, .material = model.material};
    const auto mimic = [&](auto& attribute, const auto& of_model) {
        attribute.resize(of_model.empty() ? 0 : triangle.positions.size());
    };
    mimic(triangle.uvs[0], model.uvs[0]);
    mimic(triangle.uvs[1], model.uvs[1]);
    mimic(triangle.colors, model.colors);
    return triangle;
}
} // namespace

struct Renderer::State {
    gpu::DriverQuirks driver;
    bool culling = true;
    Quality quality = Quality::low;
    std::vector<std::string> errors;
    FrameStats stats;
    gpu::Materials materials;
    gpu::Meshes meshes{materials};
    gpu::DrawList list{meshes, stats};
    gpu::SpriteQuads sprites;
    gpu::Buffer frame_block;
    std::vector<MeshInstance> in_view;

    std::optional<gpu::Programs> programs;
    std::set<std::tuple<gpu::Features, bool, bool>> rehearsed;
    std::optional<gpu::ShadowMaps> shadows;
    std::optional<gpu::CreaseMap> creases;
    std::optional<gpu::RenderTarget> target;
};

Renderer::Renderer(const RendererOptions& options) : state_(std::make_unique<State>()) {
    if (GLAD_GL_KHR_debug != 0) {
        glEnable(GL_DEBUG_OUTPUT);
        glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
        glDebugMessageCallback(keep_error, &state_->errors);
    }
    state_->culling = options.culling;
    state_->driver = {.clip_control = options.clip_control && GLAD_GL_ARB_clip_control != 0,
                      .software = options.software.value_or(draws_in_software())};
    set_quality(options.quality.value_or(state_->driver.software ? Quality::low : Quality::high));
}

Renderer::~Renderer() {
    if (GLAD_GL_KHR_debug != 0) glDebugMessageCallback(nullptr, nullptr);
}

Quality Renderer::quality() const {
    return state_->quality;
}

void Renderer::set_quality(Quality quality) {
    const Preset& preset = preset_of(quality);
    state_->quality = quality;
    state_->materials.set_filtering(state_->driver.software ? 1 : preset.anisotropy,
                                    preset.detail || !state_->driver.software);
    state_->programs.emplace(preset, state_->driver);
    state_->rehearsed.clear();
    state_->shadows.emplace(preset);
}

void Renderer::prepare(const std::shared_ptr<const MeshData>& mesh, std::size_t primitive, const Frame& scene) {
    const gpu::GpuPrimitive& uploaded = state_->meshes.get(mesh, primitive);
    const gpu::Features features = uploaded.features & gpu::features_in(preset_of(state_->quality));
    state_->materials.bind(*uploaded.material, features);

    // Drivers finish building a shader only when something is drawn with it, so one triangle of each kind is.
    const bool may_have_grid = !uploaded.colored && (uploaded.bare || scene.blockout);
    if (!state_->rehearsed.emplace(features, may_have_grid, gpu::has_lamps(scene)).second) return;
    const auto triangle =
        std::make_shared<MeshData>(MeshData{.primitives = {triangle_like(mesh->primitives[primitive])}});
    draw({.meshes = {{triangle}}, .lights = scene.lights, .blockout = scene.blockout}, {1, 1});
}

FrameStats Renderer::draw(const Frame& frame, PictureSize size) {
    State& state = *state_;
    const Preset& preset = preset_of(state.quality);
    if (!state.target || !state.target->is_for(size, preset.samples)) state.target.emplace(size, preset.samples);
    state.stats = {};
    const Frustum visible = state.culling ? frustum_of(frame.view, size) : Frustum{};
    const gpu::Pass pass{frame, preset, visible, *state.programs, state.materials, state.list, state.stats};

    gpu::find_meshes(frame, visible, state.in_view);
    state.sprites.append(frame, state.in_view);
    state.meshes.sweep();
    state.materials.sweep();

    const gpu::Enabled depth_test(GL_DEPTH_TEST);
    if (GLAD_GL_ARB_clip_control != 0) {
        glClipControl(GL_LOWER_LEFT, state.driver.clip_control ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
    }
    state.programs->set_common(frame.view.plan ? gpu::feature::plan : gpu::Features{0});
    const gpu::Sun sun = gpu::sun_of(frame);
    gpu::FrameBlock block = gpu::block_for(frame, size, sun, preset.lamps);
    state.shadows->update(pass, sun, block);
    gpu::fill(GL_UNIFORM_BUFFER, state.frame_block, std::span(&block, 1), GL_STREAM_DRAW);
    glBindBufferBase(GL_UNIFORM_BUFFER, gpu::frame_binding, state.frame_block);

    const gpu::Features lamps = gpu::has_lamps(frame) ? gpu::feature::lamps : gpu::Features{0};
    const gpu::Features creases = preset.detail && !frame.view.plan ? gpu::feature::creases : gpu::Features{0};
    if (creases != 0) {
        if (!state.creases || state.creases->size() != size) state.creases.emplace(size);
        state.creases->update(pass, state.in_view);
    }

    state.target->begin();
    gpu::draw_solid_surfaces(pass, state.in_view, lamps | creases);
    gpu::draw_sky(pass);
    gpu::draw_near_backs(pass, state.in_view);
    gpu::draw_blended_surfaces(pass, state.in_view, lamps);
    gpu::draw_markings(pass);
    gpu::draw_lines(pass);
    state.target->end();
    state.in_view.clear();
    return state.stats;
}

void Renderer::present(PictureSize size) {
    state_->target.value().present(size);
}

Image Renderer::read_picture() {
    return state_->target.value().read();
}

GpuUsage Renderer::usage() const {
    GpuUsage usage;
    state_->meshes.add_usage(usage);
    state_->materials.add_usage(usage);
    return usage;
}

std::vector<std::string> Renderer::take_errors() {
    const GLenum flagged = glGetError();
    if (flagged != GL_NO_ERROR && state_->errors.empty()) {
        state_->errors.push_back(fmt::format("OpenGL error {:#x}", flagged));
    }
    return std::exchange(state_->errors, {});
}

std::string graphics_device() {
    return reinterpret_cast<const char*>(glGetString(GL_RENDERER));
}
} // namespace amble
