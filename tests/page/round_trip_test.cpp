#include "amble/geometry/random.hpp"
#include "amble/import/import.hpp"
#include "amble/render/light/stored_light.hpp"
#include "amble/render/png.hpp"
#include "amble/render/world_frame.hpp"
#include "amble/replay/recorder.hpp"
#include "amble/replay/run/playback.hpp"
#include "amble/support/error.hpp"
#include "amble/world/play/audio_source.hpp"
#include "page/desktop/html.hpp"
#include "page/desktop/image_packing.hpp"
#include "page/desktop/payload.hpp"
#include "page/desktop/writer.hpp"
#include "page/light_codec.hpp"
#include "page/reader.hpp"
#include "testing/expect.hpp"
#include "testing/scratch_folder.hpp"

namespace amble::testing {
namespace {
const std::string slab_obj = "v -3 0 3\nv 3 0 3\nv 3 0 -3\nv -3 0 -3\nf 1 2 3 4\n";

page::Gathered gathered(const std::filesystem::path& level, const std::filesystem::path& play = {}) {
    return page::gather(
        {.level = level, .play = play, .sandbox = {.model_defaults = Defaults::format_2}, .import = import_model});
}

/// Does on the desktop what a page does with its payload.
struct Visit {
    explicit Visit(const std::string& payload) : unpacker(payload) {
        while (unpacker.step()) {
        }
        files = unpacker.bundle().files;
        options = page::mount(unpacker.bundle(), folder.path());
        level = options.load_level(options.level, level_options(options.sandbox.settings));
    }
    explicit Visit(const page::Gathered& made) : Visit(page::make_payload(made).bytes) {}

    ScratchFolder folder;
    page::Unpacker unpacker;
    std::vector<page::BundledFile> files;
    AppOptions options;
    std::shared_ptr<const Level> level;
};

/// The recording of a run forward, from its fingerprints on. It has a hash of the level, and of each second's state.
std::string recorded_run(const std::shared_ptr<const Level>& level, const SandboxOptions& options) {
    const ScratchFolder folder;
    auto sandbox = std::make_unique<Sandbox>(level, options);
    Recorder recorder(folder / "run.walk", sandbox);
    Command command;
    command.keys.set(Key::forward);
    for (int tick = 0; tick < 4 * ticks_per_second; ++tick) {
        sandbox->step(command);
        recorder.record(command);
    }
    recorder.finish();
    const std::string text = folder.read("run.walk");
    return text.substr(text.find("fingerprints"));
}

std::shared_ptr<const Image> noise_image(int width, int height) {
    Image image{.width = width, .height = height};
    Random random(1);
    for (int i = 0; i < 4 * width * height; ++i)
        image.pixels.push_back(i % 4 == 3 ? 255 : static_cast<std::uint8_t>(random.bits()));
    return std::make_shared<const Image>(std::move(image));
}

// It has skins, clips, joints, declared physics, NPCs, textures and sounds.
TEST(RoundTrip, TheDemoPlaysToTheSameBitsAndStaysWithinItsSize) {
    const page::Gathered demo = gathered("assets/island.level.json");
    const page::Payload payload = page::make_payload(demo);
    EXPECT_LE(payload.bytes.size(), page::payload_that_fits(demo.source_bytes * 3 / 2));
    const Visit visit(payload.bytes);
    EXPECT_EQ(recorded_run(visit.level, visit.options.sandbox),
              recorded_run(demo.start->level(), demo.start->options()));
    EXPECT_EQ(visit.level->summary().materials, demo.start->level()->summary().materials);
    EXPECT_GT(visit.unpacker.light()->probes.size(), 1000U);

    int sounds = 0;
    Sandbox(visit.level).world().each<AudioSource>([&](const AudioSource& source) {
        EXPECT_TRUE(visit.folder.read(source.sound.file.string()).starts_with("OggS")) << source.sound.file;
        ++sounds;
    });
    EXPECT_GT(sounds, 3);
}

TEST(RoundTrip, FilesNameOneAnotherAsTheyDidAndNoFolderAboveThemIsShown) {
    const ScratchFolder folder;
    folder.write("secret client/models/Slab.obj", slab_obj);
    folder.write("secret client/levels/parts/wing.level.json",
                 R"({"objects": [{"model": {"file": "../../models/Slab.obj", "scale": 2}},
        {"model": "../../levels/step.obj"}]})");
    folder.write("secret client/levels/step.obj", slab_obj);
    folder.write("secret client/levels/empty/note.txt", "");
    const auto top = folder.write("secret client/levels/top.level.json", R"({"objects": [
        {"model": "step.obj"}, {"model": "..\\MODELS\\slab.obj"}, {"model": "empty/../parts/wing.level.json", "position": [0, 0, -8]}]})");
    const page::Gathered made = gathered(top);
    const Visit visit(made);
    EXPECT_EQ(recorded_run(visit.level, visit.options.sandbox),
              recorded_run(made.start->level(), made.start->options()));
    for (const page::BundledFile& file : visit.files) EXPECT_FALSE(contains(file.path + file.bytes, "secret"));
    EXPECT_TRUE(contains(error_of([&] { return visit.options.load_level(visit.options.level, {.scale = 3}); }),
                         "not in this page"));
}

TEST(RoundTrip, AWalkBringsItsScaleAndThePathThatItFollows) {
    const ScratchFolder folder;
    folder.write("slab.obj", slab_obj);
    folder.write("paths/line.csv", "x,y,z\n0,0,0\n0,0,-3\n0,0,-5\n");
    const auto walk =
        folder.write("walks/line.walk", "format 2\nlevel ../slab.obj\nset scale 2\nfollow ../paths/line.csv 0.5\n");
    page::Unpacker unpacker(page::make_payload(gathered({}, walk)).bytes);
    const ScratchFolder root;
    const AppOptions options = page::mount(unpacker.bundle(), root.path());
    Walk read = read_walk(options.play);
    EXPECT_EQ(read.level, "") << "the page shows where the level was kept";
    EXPECT_EQ(read.statements.back().line, 4U);
    const auto level = options.load_level(options.level, level_options(read, options.sandbox));
    const Playback playback(std::move(read), level, options.sandbox);
    EXPECT_NEAR(playback.actual_path().back().z, -5, 0.6);
    EXPECT_NEAR(playback.actual_path().back().y, 0, 0.01) << "it fell off a slab of the wrong size";
}

TEST(RoundTrip, APathThatLeadsOutOfTheRootIsRefused) {
    const ScratchFolder root;
    for (const char* path : {"../out", "a/../../out", "/out"})
        EXPECT_TRUE(contains(error_of([&] { return page::mount({.files = {{path, "x"}}}, root / "in"); }), "damaged"));
}

TEST(RoundTrip, NoChangedByteOfTheMeshesGivesAnotherLevel) {
    const ScratchFolder folder;
    const std::string frame =
        page::compress(page::write_bundle(gathered(folder.write("slab.obj", slab_obj)).bundle).streams);
    const std::string streams = page::decompress(frame);
    for (std::size_t place = 0; place < frame.size(); ++place) {
        std::string changed = frame;
        changed[place] = static_cast<char>(~changed[place]);
        try {
            EXPECT_EQ(page::decompress(changed), streams) << place;
        } catch (const Error& error) {
            EXPECT_TRUE(contains(error.what(), "damaged"));
        }
    }
}

TEST(RoundTrip, LightIsKeptToWithinHalfAStep) {
    const ScratchFolder folder;
    const page::Gathered made = gathered(folder.write("slab.obj", slab_obj));
    const light::ProbeField field = light::light_to_store(frame_of(made.start->world(), {}));
    const light::ProbeField read = page::read_light(page::decompress(page::compress(page::write_light(field, {8, 1}))));
    ASSERT_EQ(read.grids.size(), field.grids.size() - 1);
    int compared = 0;
    for (int slot = 0; slot < light::ProbeGrid::slots; ++slot) {
        const int before = field.grids[1].probes[slot], after = read.grids[0].probes[slot];
        ASSERT_EQ(before == light::ProbeGrid::absent, after == light::ProbeGrid::absent);
        if (before == light::ProbeGrid::absent) continue;
        for (std::size_t face = 0; face < 6; ++face, ++compared) {
            const Vec3 stops = glm::log2(read.probes[after].light[face] / field.probes[before].light[face]);
            // Green is within a sixteenth of a stop, and the others within that much of green.
            EXPECT_TRUE(glm::all(glm::lessThan(glm::abs(stops), Vec3(0.126f, 0.063f, 0.126f))));
        }
    }
    EXPECT_GT(compared, 100);
}

TEST(Images, GiveWayUntilTheyFit) {
    const std::array images{noise_image(600, 400)};
    const page::PackedImages best = page::pack_images(images, std::numeric_limits<std::uint64_t>::max());
    const page::PackedImages coarser = page::pack_images(images, best.bytes * 3 / 4);
    EXPECT_LE(coarser.bytes, best.bytes * 3 / 4);
    EXPECT_EQ(coarser.shrinkage, 1);
    const page::PackedImages smaller = page::pack_images(images, best.bytes / 6);
    EXPECT_LE(smaller.bytes, best.bytes / 6);
    EXPECT_GT(smaller.shrinkage, 1);
}

TEST(Images, SmallOnesKeepEveryPixelAndHugeOnesAreHalved) {
    const ScratchFolder folder;
    const auto pixel_art = noise_image(16, 16);
    write_png(folder / "art.png", *pixel_art);
    write_png(folder / "strip.png", *noise_image(5000, 4));
    Visit visit(
        gathered(folder.write("signs.level.json", R"({"objects": [{"mesh": {"shape": "box", "texture": "art.png"}},
        {"sprite": {"image": "strip.png"}}]})")));
    std::map<int, const Image*> by_width;
    for (const page::BundledModel& each : visit.unpacker.bundle().models)
        by_width[each.model->lone_image->width] = each.model->lone_image.get();
    ASSERT_TRUE(by_width.contains(16) && by_width.contains(2500));
    EXPECT_EQ(by_width[16]->pixels, pixel_art->pixels);
}

TEST(Limits, ALevelTooLargeForABrowserIsRefusedWithItsSizes) {
    const ScratchFolder folder;
    page::Gathered made = gathered(folder.write("slab.obj", slab_obj));
    made.sound_memory = std::uint64_t{1} << 30;
    const std::string error = error_of([&] { return page::make_payload(made); });
    EXPECT_TRUE(contains(error, "slab.obj: is too large for a page"));
    EXPECT_TRUE(contains(error, "1024 for sounds"));
}
} // namespace
} // namespace amble::testing
