#include "amble/render/renderer.hpp"

#include <algorithm>
#include <set>

#include "amble/render/gpu/bounced_light.hpp"
#include "amble/render/gpu/lamp_clusters.hpp"
#include "amble/render/gpu/light_meter.hpp"
#include "amble/render/passes/ambient.hpp"
#include "amble/render/passes/lamp_shadows.hpp"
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
    gpu::ErrorLog errors;
    gpu::Presenter presenter;
    std::shared_ptr<const light::ProbeField> stored_light;
    FrameStats stats;
    gpu::Materials materials;
    gpu::Meshes meshes{materials};
    gpu::DrawList list{meshes, stats};
    gpu::SpriteQuads sprites;
    gpu::Buffer frame_block;
    gpu::StillMeshes still;
    gpu::MeshSet in_view;
    gpu::LampClusters clusters;
    light::LampSpacing lamp_spacing;
    light::Adaptation adaptation;
    gpu::LightMeter meter;
    double since_reading = 0; ///< Seconds.

    std::optional<gpu::Programs> programs;
    std::set<std::tuple<gpu::Features, bool, bool>> rehearsed;
    std::optional<gpu::ShadowMaps> shadows;
    std::optional<gpu::LampShadows> lamp_shadows;
    std::optional<gpu::BouncedLight> bounced;
    std::optional<gpu::AmbientMap> ambient;
    std::optional<gpu::RenderTarget> target;

    [[nodiscard]] light::Lighting lighting_of(const Frame& frame) {
        light::Lighting lighting = light::lighting_of(frame);
        lamp_spacing.shorten(lighting.lamps, preset_of(quality).lamps);
        return lighting;
    }

    void update_lamps(gpu::Pass& pass, std::span<const light::Lamp> lamps, PictureSize size, gpu::FrameBlock& block) {
        if (!lamp_shadows || !lamp_shadows->suits(lamps.size())) lamp_shadows.emplace(pass.preset, lamps.size());
        const std::vector<light::Lamp> seen = gpu::lamps_in_view(lamps, pass.frame.view.eye, pass.visible);
        for (const light::Lamp& lamp : seen) pass.lamplit.add(box_around(lamp, lamp.reach));
        clusters.update(seen, lamp_shadows->update(pass, seen, block), pass.frame.view, size);
    }

    void take_reading() {
        std::vector<float> stops = meter.finish();
        adaptation.see(stops);
    }

    void start_reading_if_due(double seconds) {
        constexpr double period = 0.1; // Seconds; far quicker than the exposure follows.
        since_reading += seconds;
        if (meter.is_started() || (since_reading < period && adaptation.has_seen())) return;
        since_reading = 0;
        meter.start(*target, stats.exposure);
    }
};

Renderer::Renderer(const RendererOptions& options) : state_(std::make_unique<State>()) {
    state_->culling = options.culling;
    state_->stored_light = options.stored_light;
    state_->driver = {.clip_control = options.clip_control && gpu::driver_features().clip_control,
                      .depth_clamp = options.depth_clamp && gpu::driver_features().depth_clamp,
                      .software = options.software.value_or(draws_in_software())};
    set_quality(options.quality.value_or(state_->driver.software ? Quality::low : Quality::high));
}

Renderer::~Renderer() = default;

Quality Renderer::quality() const {
    return state_->quality;
}

void Renderer::set_quality(Quality quality) {
    if (!gpu::driver_features().float_targets) quality = Quality::low;
    const Preset& preset = preset_of(quality);
    state_->quality = quality;
    state_->materials.set_filtering(state_->driver.software ? 1 : preset.anisotropy,
                                    preset.detail || !state_->driver.software);
    state_->programs.emplace(preset, state_->driver);
    state_->rehearsed.clear();
    state_->shadows.emplace(preset, state_->driver);
    state_->lamp_shadows.reset();
    if (!preset.detail) state_->bounced.reset();
    if (preset.detail && !state_->bounced) state_->bounced.emplace(state_->stored_light);
}

void Renderer::prepare(const std::shared_ptr<const MeshData>& mesh, std::size_t primitive, const Frame& scene) {
    const gpu::GpuPrimitive& uploaded = state_->meshes.get(mesh, primitive);
    const gpu::Features features = uploaded.features & gpu::features_in(preset_of(state_->quality));
    state_->materials.bind(*uploaded.material, features);

    // Drivers finish building a shader only when something is drawn with it, so one triangle of each kind is.
    const bool may_have_grid = !uploaded.colored && (uploaded.bare || scene.blockout);
    if (!state_->rehearsed.emplace(features, may_have_grid, light::has_lamps(scene)).second) return;
    const auto triangle =
        std::make_shared<MeshData>(MeshData{.primitives = {triangle_like(mesh->primitives[primitive])}});
    draw({.meshes = {{triangle}}, .lights = scene.lights, .blockout = scene.blockout}, {1, 1});
}

void Renderer::settle(const Frame& frame, PictureSize size) {
    State& state = *state_;
    const light::Lighting lighting = state.lighting_of(frame);
    if (state.bounced) state.bounced->wait(frame, lighting);
    if (lighting.sky.metering != Metering::adaptive) return;

    // The exposure is metered in a small picture, so it is the same at every size of one shape.
    constexpr int longest_side = 96;
    const auto shrunk = [&](int side) {
        return std::max(side * longest_side / std::max({size.width, size.height, 1}), 1);
    };
    constexpr int most_readings = 4;
    constexpr float close_enough = 0.1f; // Stops.
    for (int reading = 0; reading < most_readings; ++reading) {
        const float before = draw(frame, {shrunk(size.width), shrunk(size.height)}).exposure;
        state.meter.start(*state.target, before);
        state.take_reading();
        state.adaptation.settle();
        if (!(std::abs(std::log2(state.adaptation.exposure(lighting).scale / before)) > close_enough)) break;
    }
}

FrameStats Renderer::draw(const Frame& frame, PictureSize size) {
    State& state = *state_;
    const Preset& preset = preset_of(state.quality);
    if (!state.target || !state.target->is_for(size, preset.samples)) state.target.emplace(size, preset.samples);
    state.stats = {};
    const Frustum visible = state.culling ? frustum_of(frame.view, size) : Frustum{};
    gpu::Pass pass{frame,        preset,      visible,    *state.programs, state.materials,
                   state.meshes, state.still, state.list, state.stats};

    state.still.update(frame.still, state.meshes);
    gpu::find_loose_meshes(frame, visible, state.in_view.placed);
    state.still.find(visible, state.in_view);
    state.sprites.append(frame, state.in_view.placed);
    state.meshes.sweep();
    state.materials.sweep();

    const gpu::Enabled depth_test(GL_DEPTH_TEST);
    if (gpu::driver_features().clip_control) gpu::set_depth_from_zero(state.driver.clip_control);
    state.programs->set_common(frame.view.plan ? gpu::feature::plan : gpu::Features{0});
    const light::Lighting lighting = state.lighting_of(frame);
    if (state.meter.has_reading()) state.take_reading();
    state.adaptation.advance(frame.seconds);
    gpu::FrameBlock block = gpu::block_for(frame, size, lighting, state.adaptation.exposure(lighting));
    state.stats.exposure = block.exposure;
    if (state.bounced) state.bounced->update(frame, lighting, block);
    state.shadows->update(pass, lighting.sun, block);
    if (!lighting.lamps.empty()) state.update_lamps(pass, lighting.lamps, size, block);
    gpu::fill(GL_UNIFORM_BUFFER, state.frame_block, std::span(&block, 1), GL_STREAM_DRAW);
    glBindBufferBase(GL_UNIFORM_BUFFER, gpu::frame_binding, state.frame_block);

    const gpu::Features lamps = !lighting.lamps.empty() ? gpu::feature::lamps : gpu::Features{0};
    const gpu::Features creases = preset.detail && !frame.view.plan ? gpu::feature::creases : gpu::Features{0};
    if (creases != 0) {
        if (!state.ambient || !state.ambient->is_for(size)) state.ambient.emplace(size);
        state.ambient->update(pass, state.in_view);
    }

    state.target->begin();
    gpu::draw_solid_surfaces(pass, state.in_view, lamps | creases);
    gpu::draw_sky(pass);
    gpu::draw_near_backs(pass, state.in_view);
    gpu::draw_blended_surfaces(pass, state.in_view, lamps);
    gpu::draw_markings(pass);
    gpu::draw_lines(pass);
    state.target->end();
    state.in_view.placed.clear();
    state.in_view.groups.clear();
    // A software renderer pays for a shader's loop over lamps even where none reaches.
    if (state.driver.software && frame.seconds > 0 && lamps != 0) state.programs->allow_simpler_variant();
    if (frame.seconds > 0 && lighting.sky.metering == Metering::adaptive) state.start_reading_if_due(frame.seconds);
    return state.stats;
}

void Renderer::present(PictureSize size) {
    state_->target.value().present(state_->presenter, size);
}

Image Renderer::read_picture() {
    return state_->target.value().read();
}

GpuUsage Renderer::usage() const {
    GpuUsage usage;
    state_->meshes.add_usage(usage);
    state_->materials.add_usage(usage);
    if (state_->bounced) usage.probe_bytes = state_->bounced->bytes();
    return usage;
}

std::vector<std::string> Renderer::take_errors() {
    return state_->errors.take();
}

std::string graphics_device() {
    return gpu::device_name();
}
} // namespace amble
