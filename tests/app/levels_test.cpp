#include <latch>

#include "amble/app/levels/level_saving.hpp"
#include "amble/app/levels/level_switch.hpp"
#include "amble/app/ui_state.hpp"
#include "amble/app/viewer.hpp"
#include "amble/import/import.hpp"
#include "amble/render/context.hpp"
#include "amble/render/png.hpp"
#include "amble/render/world_frame.hpp"
#include "app/levels.hpp"
#include "testing/expect.hpp"
#include "testing/process.hpp"
#include "world/heap.hpp"

namespace amble::testing {
namespace {
using Update = LevelSwitch::Update;

std::shared_ptr<const Level> load_for_real(const std::filesystem::path& path, const LevelOptions& options) {
    return Level::load(path, options, import_model);
}

TEST(FileWatch, TellsOfAChangeOnceItIsOver) {
    const ScratchFolder folder;
    const std::vector files{folder.write("a", "1"), folder / "not-yet"};
    FileWatch watch;
    watch.watch(files);
    EXPECT_FALSE(watch.poll());

    for (const char* part : {"22", "333"}) {
        folder.write("a", part);
        EXPECT_FALSE(watch.poll()) << "it is still being written";
    }
    watch.watch(files);
    EXPECT_TRUE(watch.poll());
    EXPECT_FALSE(watch.poll());

    folder.write("not-yet", "");
    EXPECT_FALSE(watch.poll());
    EXPECT_TRUE(watch.poll());
}

class Levels : public ::testing::Test {
protected:
    void start(AppOptions options = {}) {
        options.level = options.play.empty() ? path : "";
        options.load_level = options.load_level ? options.load_level : load_for_real;
        options.sandbox.spawn = DVec3{0};
        levels.emplace(options, notices, [this](const auto&... /*primitive*/) { ++prepared; });
    }

    bool comes(Update outcome) {
        return eventually([&] { return levels->update(LevelSwitch::watch_interval) == outcome; });
    }

    void hold(Keys keys, int ticks) {
        for (int i = 0; i < ticks; ++i) session().tick({.keys = keys});
    }

    Session& session() { return *levels->session(); }
    DVec3 feet() { return session().sandbox().player().mover().feet(); }

    ScratchFolder folder;
    std::filesystem::path path = folder.write("hall.obj", floor_obj());
    Notices notices;
    int prepared = 0;
    std::optional<LevelSwitch> levels;
};

TEST_F(Levels, LoadOnAnotherThreadAndShowProgress) {
    std::latch may_finish(1);
    start({.load_level = [&](const std::filesystem::path& file, const LevelOptions& options) {
        options.progress("thinking", 0.5);
        may_finish.wait();
        return load_for_real(file, options);
    }});
    EXPECT_TRUE(eventually([&] { return levels->progress().value().stage == "hall.obj: thinking"; }));
    EXPECT_EQ(levels->update(1), Update::unchanged);
    EXPECT_EQ(levels->session(), nullptr);

    may_finish.count_down();
    ASSERT_TRUE(comes(Update::opened));
    EXPECT_EQ(prepared, 1);
    EXPECT_FALSE(levels->progress());
}

TEST_F(Levels, ALoadIsGivenUpWhenTheWindowCloses) {
    std::atomic<bool> gave_up = false;
    start({.load_level = [&](const std::filesystem::path& /*file*/, const LevelOptions& options) {
        gave_up = eventually([&] { return contains(error_of([&] { options.progress("busy", 0); }), "cancelled"); });
        return nullptr;
    }});
    levels.reset();
    EXPECT_TRUE(gave_up);
}

TEST_F(Levels, TheFirstOneFailingIsAnError) {
    folder.write("hall.obj", "nothing here\n");
    start();
    EXPECT_TRUE(contains(error_of([&] { return comes(Update::opened); }), "hall.obj"));
}

TEST_F(Levels, OneThatIsDroppedOnAGameWithNoLoaderIsRefusedByName) {
    levels.emplace(AppOptions{}, notices, [](const auto&... /*primitive*/) {});
    ASSERT_TRUE(comes(Update::opened));
    levels->open(path);
    ASSERT_TRUE(eventually([&] { return levels->update(1) == Update::unchanged && !levels->error().empty(); }));
    EXPECT_TRUE(contains(levels->error(), "hall.obj: cannot be opened, since AppOptions::load_level is not set"));
}

TEST_F(Levels, AReloadKeepsThePlayersPlaceAndSettingsAndMovesThemClear) {
    start();
    ASSERT_TRUE(comes(Update::opened));
    session().tick({.change = SettingValue{Setting::speed, 6}});
    hold({Key::forward}, 60);
    const DVec3 before = feet();

    folder.write("hall.obj", floor_obj() + wall_obj(before.z - 0.1));
    ASSERT_TRUE(comes(Update::reloaded));
    EXPECT_NEAR(feet().z, before.z + 0.2, 0.01) << "one radius from the new wall";
    EXPECT_EQ(session().sandbox().player().settings().mover.speed, 6);
    hold({Key::respawn}, 1);
    EXPECT_NEAR(feet().z, 0, 1e-6);
}

TEST_F(Levels, AChangedMaterialFileReloadsToo) {
    folder.write("hall.obj", "mtllib hall.mtl\nusemtl stone\n" + floor_obj());
    folder.write("hall.mtl", "newmtl stone\nKd 1 0 0\n");
    start();
    ASSERT_TRUE(comes(Update::opened));
    folder.write("hall.mtl", "newmtl stone\nKd 0 0.5 0\n");
    EXPECT_TRUE(comes(Update::reloaded));
}

TEST_F(Levels, AFileThatABrokenLevelLacksIsWatchedFor) {
    path = folder.write("a.level.json", R"({"version": 1, "objects": [{"model": "hall.obj"}]})");
    start();
    ASSERT_TRUE(comes(Update::opened));
    folder.write("a.level.json", R"({"version": 1, "objects": [{"model": "annex.obj", "sky": {"ambient": 0.25}}]})");
    ASSERT_TRUE(eventually([&] { return levels->update(1) == Update::unchanged && !levels->error().empty(); }));
    folder.write("annex.obj", floor_obj());
    ASSERT_TRUE(comes(Update::reloaded));
    EXPECT_EQ(frame_of(session().sandbox().world(), {}).environment.ambient, 0.25f);
}

TEST_F(Levels, AHundredReloadsTakeNoMoreMemory) {
    constexpr int side = 256;
    constexpr std::size_t image_bytes = std::size_t{4} * side * side;
    write_png(folder / "stone.png",
              {.width = side, .height = side, .pixels = std::vector<std::uint8_t>(image_bytes, 255)});
    folder.write("hall.mtl", "newmtl stone\nmap_Kd stone.png\n");
    folder.write("hall.obj", "mtllib hall.mtl\nusemtl stone\nvt 0 0\nv -9 0 9\nv 9 0 9\nv 0 0 -9\nf 1/1 2/1 3/1\n");
    const HeadlessContext context;
    Renderer renderer({.quality = Quality::low});
    start();
    ASSERT_TRUE(comes(Update::opened));
    const auto heap_after = [&](int reloads) {
        for (int i = 0; i < reloads; ++i) {
            levels->reload();
            while (levels->update(0) != Update::reloaded && levels->error().empty()) std::this_thread::yield();
            renderer.draw(frame_of(session().sandbox().world(), {.eye = upward(1)}), {8, 8});
            EXPECT_EQ(renderer.read_picture().width, 8);
        }
        return heap_in_use().value_or(0);
    };
    const double settled = heap_after(5);
    EXPECT_LT(heap_after(100), settled + 2.0 * image_bytes);
    EXPECT_EQ(renderer.usage().meshes, 1);
    EXPECT_EQ(renderer.usage().textures, 1);
    EXPECT_EQ(renderer.take_errors(), std::vector<std::string>{});
}

TEST_F(Levels, ABrokenExportLeavesTheOldLevelRunningAndRecording) {
    start();
    ASSERT_TRUE(comes(Update::opened));
    session().start_recording(folder / "tour.walk");
    const Session* old = levels->session();
    folder.write("hall.obj", "v 0 0");
    ASSERT_TRUE(eventually([&] { return levels->update(1) == Update::unchanged && !levels->error().empty(); }));
    EXPECT_TRUE(contains(levels->error(), "hall.obj"));
    ASSERT_EQ(levels->session(), old);
    hold({Key::forward}, 10);

    folder.write("hall.obj", floor_obj(-1));
    ASSERT_TRUE(comes(Update::reloaded));
    EXPECT_EQ(levels->error(), "");
    EXPECT_EQ(session().recorder(), nullptr);
    const Recording recording = read_walk(folder / "tour.walk").recording;
    EXPECT_TRUE(recording.complete);
    EXPECT_EQ(recording.path.size(), 10);
}

TEST_F(Levels, AnotherLevelOpensAtItsOwnStartAndScaleAndIsThenTheOneWatched) {
    start({.sandbox = {.settings = {{Setting::scale, 2}, {Setting::speed, 7}}}});
    ASSERT_TRUE(comes(Update::opened));
    levels->open(folder.write("loft.obj", floor_obj(30, 5)));
    ASSERT_TRUE(comes(Update::opened));
    hold({}, 60);
    EXPECT_NEAR(feet().y, 30, 0.01);
    EXPECT_EQ(session().sandbox().player().settings().mover.speed, 7);
    folder.write("loft.obj", floor_obj(30, 50));
    EXPECT_TRUE(comes(Update::reloaded));
}

TEST_F(Levels, TheThirdPersonCameraStaysThisSideOfAWallAndTheTapeMeasuresToIt) {
    folder.write("hall.obj", floor_obj() + wall_obj(-2));
    start();
    ASSERT_TRUE(comes(Update::opened));
    UiState ui;
    ui.third_person = true;
    Viewer viewer;
    const auto view_at = [&](double yaw, double pitch) {
        ui.commands.look(yaw, pitch);
        const View view = viewer.frame_for(session(), ui, {16, 9}, 10).view;
        ui.aim = aim_of(session().sandbox().player(), view);
        return view;
    };
    EXPECT_GT(view_at(0, 0).eye.z, 3);
    const View cramped = view_at(180, 0);
    EXPECT_LT(cramped.eye.z, -1.5);
    const double to_corner = cramped.near_plane * glm::length(DVec3(half_extent(cramped, {16, 9}), 1));
    EXPECT_GT(cramped.eye.z - to_corner, -2);
    EXPECT_FALSE(ui.aim) << "the player is not something to aim at";

    ui.third_person = false;
    view_at(0, -90);
    ui.tape.press(ui.aim.value().point);
    const View level = view_at(0, 0);
    EXPECT_LT(glm::distance(ui.tape_end().value() - ui.tape.from.value(), DVec3{0, level.eye.y, -2}), 1e-4);
}

TEST_F(Levels, AWalkIsWoundFollowsAReloadAndIsTakenOver) {
    start({.play = folder.write("tour.walk", "level hall.obj\nspawn 0 0 0\nlook 0\nhold 2 forward\n")});
    ASSERT_TRUE(comes(Update::opened));
    hold({Key::back}, 60);
    const DVec3 half_way = feet();
    EXPECT_LT(half_way.z, -3) << "a playback should take no notice of the keys";

    UiState ui;
    ui.seek_by(session(), 1000);
    EXPECT_EQ(session().playback()->tick(), 120);
    ui.seek_by(session(), -60);
    EXPECT_EQ(feet(), half_way);

    folder.write("hall.obj", floor_obj() + wall_obj(-2));
    ASSERT_TRUE(comes(Update::reloaded));
    EXPECT_EQ(session().playback()->tick(), 60);
    EXPECT_NEAR(feet().z, -1.7, 0.01);

    session().take_over();
    hold({Key::back}, 60);
    EXPECT_GT(feet().z, 1);
}

TEST_F(Levels, AHintAndANewStartAreSavedAsALevelFileThatOpensTheSame) {
    folder.write("hall.obj", floor_obj(100, 2000));
    start();
    ASSERT_TRUE(comes(Update::opened));
    ASSERT_EQ(levels->hints().size(), 1U);
    levels->reopen_with(levels->hints()[0].remedy);
    ASSERT_TRUE(comes(Update::opened));
    EXPECT_NEAR(feet().y, 1, 0.01);
    EXPECT_TRUE(levels->hints().empty());

    session().tick({.yaw = 90, .change = SettingValue{Setting::speed, 7}});
    levels->restart_at({5, 1, -6});
    ASSERT_TRUE(comes(Update::opened));
    EXPECT_EQ(save_level(session()), folder / "hall.level.json");

    // A level file is saved as a copy, and no file is ever replaced.
    levels->open(folder / "hall.level.json");
    ASSERT_TRUE(comes(Update::opened));
    EXPECT_EQ(save_level(session()), folder / "hall-001.level.json");
    const Sandbox saved(load_for_real(folder / "hall-001.level.json", {}));
    EXPECT_LT(glm::distance(saved.player().mover().feet(), DVec3(5, 1, -6)), 0.01);
    EXPECT_EQ(saved.start().yaw, 90);
    EXPECT_EQ(saved.player().settings().mover.speed, 7);
    EXPECT_EQ(saved.level()->summary().surfaces.bounds.size().x, 40);
}
} // namespace
} // namespace amble::testing
