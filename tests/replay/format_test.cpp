#include <gtest/gtest.h>

#include "amble/replay/recorder.hpp"
#include "amble/replay/run/walk_check.hpp"
#include "amble/replay/run/walk_runner.hpp"
#include "amble/support/platform/files.hpp"
#include "testing/expect.hpp"
#include "testing/scratch_folder.hpp"

namespace amble::testing {
namespace {
class Formats : public ::testing::Test {
protected:
    std::shared_ptr<const Level> level(const std::string& header) {
        const std::string floor =
            R"("objects": [{"position": [0, -1, 0], "mesh": {"shape": "box", "size": [99, 2, 99]}}])";
        return Level::load(folder.write("a.level.json", "{" + header + floor + "}"), {}, {});
    }

    static Settings settings_of(const std::string& walk, const std::shared_ptr<const Level>& level,
                                const SandboxOptions& options = {}) {
        return open_sandbox(parse_walk(walk, "a.walk"), level, options)->player().settings();
    }

    ScratchFolder folder;
    const Settings old_defaults = default_settings(Defaults::format_1);
    const Settings new_defaults = default_settings(Defaults::format_2);
};

TEST_F(Formats, EitherTheWalkOrTheLevelChoosesTheNewDefaults) {
    EXPECT_EQ(old_defaults, Settings{});
    EXPECT_EQ(new_defaults.mass, 80);
    EXPECT_EQ(settings_of("hold 1", level("")), old_defaults);
    EXPECT_EQ(settings_of("format 1", level(R"("version": 1,)")), old_defaults);
    EXPECT_EQ(settings_of("# A comment may come first.\nFORMAT 2", level("")), new_defaults);
    EXPECT_EQ(settings_of("hold 1", level(R"("version": 2,)")), new_defaults);
}

TEST_F(Formats, WhatIsSetBeatsEitherDefault) {
    const auto heavy = level(R"("player": {"mass": 120, "turn-view": false},)");
    EXPECT_EQ(settings_of("format 2", heavy).mass, 120);
    EXPECT_FALSE(settings_of("format 2", heavy).turn_view);
    EXPECT_EQ(settings_of("format 2\nset mass 0", heavy).mass, 0);
    EXPECT_EQ(settings_of("set mass 0", heavy, {.settings = {parse_setting("mass", "7")}}).mass, 7);
}

TEST_F(Formats, ABareModelHasTheNewDefaultsOnlyOutsideAWalkAndOnlyIfAsked) {
    const auto model = Level::load("bare.obj", {}, [](const std::filesystem::path&, const ImportOptions&) {
        return std::make_shared<const Model>();
    });
    const SandboxOptions asked{.spawn = DVec3(0), .model_defaults = Defaults::format_2};
    EXPECT_EQ(starting_settings(model.get(), {}), old_defaults);
    EXPECT_EQ(starting_settings(model.get(), asked), new_defaults);
    EXPECT_EQ(starting_settings(level("").get(), asked), old_defaults);
    EXPECT_EQ(settings_of("hold 1", model, asked), old_defaults);
}

TEST_F(Formats, AFormatLineThatComesLateIsRefusedRatherThanIgnored) {
    EXPECT_EQ(error_of([] { return parse_walk("level a.obj\nformat 2\n", "a.walk"); }),
              "a.walk:2: 'format 2' must be the first statement");
}

TEST_F(Formats, UpdatingKeepsTheFormat) {
    const auto flat = level("");
    for (const std::string first : {"format 1", "format 2"}) {
        const auto path = folder.write("a.walk", first + "\nspawn 0 0 0\nlaunch 0 4 -12\nhold 1 forward\n");
        ASSERT_TRUE(check_walk(path, flat, {.update = true}).passed());
        const std::string text = read_file(path, 1 << 20);
        EXPECT_TRUE(text.starts_with(first));
        EXPECT_EQ(text.find("level-settings") != std::string::npos, first == "format 2")
            << "amble 0.1.0 must still read format 1";
        EXPECT_FALSE(contains(text, "set mass"));
        EXPECT_TRUE(check_walk(path, flat, {.tolerance = 0}).exact);
    }
}

TEST_F(Formats, PlayWithTheOldDefaultsIsRecordedInFormat2AndStaysAsItWas) {
    auto sandbox = std::make_unique<Sandbox>(level(""));
    const auto path = folder.write("a.walk", "");
    Recorder recorder(path, sandbox);
    EXPECT_EQ(sandbox->player().settings(), old_defaults);
    sandbox->step({});
    recorder.record({});
    recorder.finish();
    const Walk walk = read_walk(path);
    EXPECT_EQ(walk.format, 2);
    EXPECT_EQ(settings_of(walk.text, sandbox->level()), old_defaults);
}

TEST_F(Formats, AChangedSolverIsNamedAsAChangeOfTheSimulation) {
    const auto flat = level("");
    const auto path = folder.write("a.walk", "format 2\nspawn 0 0 0\nhold 1 forward\nexpect airborne\n");
    static_cast<void>(check_walk(path, flat, {.update = true}));
    Walk walk = read_walk(path);
    ASSERT_TRUE(walk.recording.fingerprints->bodies);
    ++*walk.recording.fingerprints->bodies;
    EXPECT_TRUE(contains(check_walk(walk, flat).changed, "simulation changed"));
}

TEST_F(Formats, LevelLoaderReadsALevelWithTheModelsThatItWasGiven) {
    std::vector<std::string> asked;
    const LevelLoader load = level_loader([&](const std::filesystem::path& file, const ImportOptions&) {
        asked.push_back(file.filename().string());
        return std::make_shared<const Model>();
    });
    folder.write("hall.obj", "");
    const auto path = folder.write("b.level.json", R"({"objects": [{"model": "hall.obj"}]})");
    EXPECT_EQ(load(path, {.scale = 2})->settings().scale, 2);
    EXPECT_EQ(asked, std::vector<std::string>{"hall.obj"});
}
} // namespace
} // namespace amble::testing
