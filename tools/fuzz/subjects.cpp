#include "fuzz/subjects.hpp"

#include <algorithm>

#include "amble/import/import.hpp"
#include "amble/model/shape_mesh.hpp"
#include "amble/replay/follow/telemetry.hpp"
#include "amble/replay/format/walk.hpp"
#include "amble/replay/saved_game.hpp"
#include "amble/replay/suite.hpp"
#include "amble/support/error.hpp"
#include "amble/world/components/collider.hpp"
#include "amble/world/components/mesh.hpp"
#include "amble/world/components/rigidbody.hpp"
#include "testing/scratch_folder.hpp"

namespace amble::fuzzing {
namespace {
constexpr Tick most_ticks_played = 300; // A longer walk is only parsed, to keep each try short.

const testing::ScratchFolder& scratch() {
    static const testing::ScratchFolder folder;
    return folder;
}

void require(bool holds, const std::string& otherwise) {
    if (!holds) throw std::logic_error(otherwise);
}

void require_names_a_file(std::string_view message) {
    require(message.find(scratch().path().string()) != std::string_view::npos,
            "an error names no file: " + std::string(message));
}

void build_yard(Sandbox& sandbox) {
    World& world = sandbox.world();
    world.create("floor", {{0, -0.5, 0}}).add<Collider>(Box{{10, 0.5f, 10}});
    world.create("door", {{0, 1, -2}}).add<Collider>({.shape = Box{{1, 1, 0.2f}}, .trigger = true});
    GameObject& crate = world.create("crate", {{1, 0.5, -1}});
    crate.add<Collider>(Box{});
    crate.add<Rigidbody>();
}

std::shared_ptr<const Model> two_blocks(const std::filesystem::path& /*path*/, const ImportOptions& /*options*/) {
    static const auto model = std::make_shared<const Model>(
        Model{.nodes = {{.name = "floor", .mesh = shape_mesh(Box{{5, 0.5f, 5}})},
                        {.name = "crate-rigid", .parent = 0, .transform = {{0, 1, 0}}, .mesh = shape_mesh(Box{})}},
              .clips = {{"rise", 1, {{.node = 1, .times = {0, 1}, .values = {0, 1, 0, 0, 2, 0}}}}}});
    return model;
}

void require_sound(const Primitive& primitive) {
    const std::size_t count = primitive.positions.size();
    require(primitive.indices.size() % 3 == 0, "a triangle lacks a corner");
    require(std::ranges::all_of(primitive.indices, [&](std::uint32_t i) { return i < count; }),
            "an index is too large");
    require(std::ranges::all_of(primitive.positions, is_finite<float>), "a position is not finite");
    for (const std::size_t size :
         {primitive.normals.size(), primitive.uvs[0].size(), primitive.uvs[1].size(), primitive.colors.size()})
        require(size == 0 || size == count, "an attribute has the wrong length");
}

void require_sound_keys(const AnimationChannel& channel, const Model& model) {
    const std::size_t values_a_key = channel.interpolation == AnimationChannel::Interpolation::cubic ? 3 : 1;
    require(channel.node >= 0 && channel.node < std::ssize(model.nodes), "a channel has no node");
    require(!channel.times.empty() && std::ranges::is_sorted(channel.times), "a channel's times are out of order");
    require(channel.values.size() == channel.times.size() * channel.width * values_a_key, "a key lacks a value");
}

// With the defaults of format 2, so that clips play and declared physics is built.
void play_briefly(const Level& level) {
    World world({.settings = default_settings(Defaults::format_2)});
    level.populate(world);
    try {
        for (int tick = 0; tick < 3; ++tick) world.step();
    } catch (const Error&) {
        return; // A clip may carry a collider out of range. That error names the object, and knows of no file.
    }
    world.each_object(
        [](GameObject& object) { require(is_finite(object.world_position()), object.name() + " is nowhere"); });
    world.each<Mesh>([](const Mesh& mesh) { std::ranges::for_each(mesh.posed()->primitives, require_sound); });
}

void try_model(const std::filesystem::path& path) try {
    std::shared_ptr<const Model> model = import_model(path, {.images = false});
    for (const Node& node : model->nodes) {
        require(node.parent < &node - model->nodes.data(), "a node comes before its parent");
        if (node.mesh) std::ranges::for_each(node.mesh->primitives, require_sound);
    }
    // Names and custom properties are parsed as the model becomes a level.
    const auto level = Level::load(path, {.images = false}, [&](const auto&, const auto&) { return model; });
    for (const AnimationClip& clip : model->clips)
        for (const AnimationChannel& channel : clip.channels) require_sound_keys(channel, *model);
    if (!model->clips.empty() || model->declares_physics) play_briefly(*level);
} catch (const Error& error) {
    require_names_a_file(error.what());
}
} // namespace

void try_walk(std::string_view bytes) try {
    const std::filesystem::path path = scratch().write("a.walk", bytes);
    Tick ticks = 0;
    for (const Statement& statement : read_walk(path).statements) ticks += statement.ticks;
    if (ticks > most_ticks_played) return;

    const SuiteOptions options{.check = {.sandbox = {.spawn = DVec3(0), .set_up = build_yard}}, .jobs = 1};
    const WalkResult result = run_walks({&path, 1}, options).front();
    if (!result.passed()) require_names_a_file(describe(result));
} catch (const Error& error) {
    require_names_a_file(error.what());
}

void try_save(std::string_view bytes) try {
    const auto game = load_game(scratch().write("saved.walk", bytes), {.spawn = DVec3(0), .set_up = build_yard});
    game->world().each_object(
        [](GameObject& object) { require(is_finite(object.world_position()), object.name() + " is nowhere"); });
} catch (const Error& error) {
    require_names_a_file(error.what());
}

void try_path(std::string_view bytes) try {
    const std::filesystem::path file = scratch() / "a.csv";
    detail::PathTable table = detail::parse_path_table(std::string(bytes), file);
    for (const detail::PathTable::PathRow& row : table.rows) require(is_finite(row.position), "a row is not finite");
    std::vector<std::string> warnings;
    static_cast<void>(detail::track_of(std::move(table), file, {}, {}, warnings));
} catch (const Error& error) {
    require_names_a_file(error.what());
}

void try_level(std::string_view bytes) try {
    scratch().write("a.glb", "");
    const auto level = Level::load(scratch().write("a.level.json", bytes), {.images = false}, two_blocks);
    World world({.settings = starting_settings(level.get(), {})});
    level->populate(world);
    for (int tick = 0; tick < 3; ++tick) world.step();
    world.each_object(
        [](GameObject& object) { require(is_finite(object.world_position()), object.name() + " is nowhere"); });
} catch (const Error& error) {
    require_names_a_file(error.what());
}

void try_obj(std::string_view bytes) {
    const std::size_t split = std::min(bytes.find("newmtl"), bytes.size());
    scratch().write("a.mtl", bytes.substr(split));
    try_model(scratch().write("a.obj", bytes.substr(0, split)));
}

void try_gltf(std::string_view bytes) {
    try_model(scratch().write("a.gltf", bytes));
}
} // namespace amble::fuzzing
