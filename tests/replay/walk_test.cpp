#include "amble/replay/run/walk_check.hpp"
#include "testing/expect.hpp"
#include "testing/scratch_folder.hpp"
#include "testing/terrain_level.hpp"

namespace amble::testing {
namespace {
constexpr std::string_view clean_walk = "set body sphere\nspawn 0 0 2\nlook 0\nalways grounded\nhold 1 forward sprint\n"
                                        "expect inside -1 0.19 -6  1 0.21 -4\n";

WalkResult play(std::string_view text, const CheckOptions& options = {}) {
    static const auto level = level_of(Terrain().floor(10).stairs(1, 0.2, 1).wall({-9, 0, -8}, {9, 0, -8}));
    return check_walk(parse_walk(std::string(text), "t.walk"), level, options);
}

std::string trace_of(std::string_view text, CheckOptions options = {}) {
    const ScratchFolder folder;
    options.trace = folder / "trace.csv";
    static_cast<void>(play(text, options));
    return folder.read("trace.csv");
}

std::string with_each(std::string_view text, char old, std::string_view replacement) {
    std::string changed;
    for (const char& c : text) changed += c == old ? replacement : std::string_view(&c, 1);
    return changed;
}

TEST(WalkFile, ReadsTheSameHoweverItWasSavedOrTyped) {
    std::string utf16 = "\xFF\xFE";
    std::string upper(clean_walk);
    for (const char c : clean_walk) utf16 += {c, '\0'};
    for (char& c : upper) c = static_cast<char>(std::toupper(c));
    const std::string expected = trace_of(clean_walk);
    for (const std::string& text :
         {"\xEF\xBB\xBF" + std::string(clean_walk), with_each(clean_walk, '\n', "\r\n"),
          with_each(clean_walk, '\n', "\r"), with_each(clean_walk, ' ', "\t "),
          with_each(clean_walk, '\n', " # it's \"so\n  "), upper, utf16, with_each(clean_walk, ' ', "\xC2\xA0"),
          with_each(clean_walk, '-', "\xE2\x88\x92"), std::string(clean_walk.substr(0, clean_walk.size() - 1))}) {
        EXPECT_EQ(describe(play(text)), "");
        EXPECT_EQ(trace_of(text), expected);
    }
}

TEST(WalkFile, AMistakeGetsItsLineAndCause) {
    const std::vector<std::pair<std::string, std::string>> mistakes{
        {"hold 0,5", "'0,5' has a decimal comma; write 0.5"},
        {"goto 1,0,2", "'1,0,2' has commas; separate numbers with spaces"},
        {"hlod 1", "unknown statement 'hlod'; did you mean 'hold'?"},
        {"hold 1 forwards", "unknown key 'forwards'; did you mean 'forward'?"},
        {"expect grunded", "unknown condition 'grunded'; did you mean 'grounded'?"},
        {"spawn 1 2", "a number is missing; write spawn X Y Z"},
        {"spawn 1, 2, 3", "'1,' ends in a comma; separate numbers with spaces"},
        {"look 1 2 3", "'3' is left over; write look YAW [PITCH]"},
        {"hold -1", "a time cannot be negative"},
        {"hold 1e9", "the walk is longer than the limit of 100000000 ticks"},
        {"launch 0 1e5 0", "the speed must be at most 10000"},
        {"set radius 1", "'set' must come before the first tick; 'change' alters a setting in play"},
        {"change scale 2", "scale cannot change in play"},
        {"always still", "'always' needs a hold, a goto, a route or a follow after it"},
        {"expect speed 2 1", "MIN is greater than MAX"},
        {"expect entered \"door", "a quote is not closed"},
        {"level b.obj", "the level was already given on line 1"},
        {"path 5 0 0 0", "the path should go on from tick 1"},
        {"start player gone", "the player cannot be gone"},
        {"format 3", "format 3 is newer than this amble, which reads up to format 2; update amble"}};
    for (const auto& [line, cause] : mistakes)
        EXPECT_EQ(error_of([&] { return parse_walk("level a.obj\r\nhold 1\r\n\r\n" + line + "\n", "t.walk"); }),
                  "t.walk:4: " + cause);
}

TEST(WalkFile, AModelInItsPlaceIsToldApart) {
    const std::string glb("glTF\2\0\0\0\x9C\3\1\0\x10\2\1\1JSON{\"asset\": {\"version\": \"2.0\"}}", 49);
    EXPECT_TRUE(contains(error_of([&] { return play(glb); }), "t.walk: is not text"));
}

TEST(Checks, WhatHasNoColliderIsNotSaidToBeNeverEntered) {
    const CheckOptions options{.sandbox = {.set_up = [](Sandbox& game) { game.world().create("flag"); }}};
    EXPECT_TRUE(contains(describe(play("hold 1\nexpect never entered flag", options)), "'flag' has no collider"));
}

TEST(WalkFile, ADamagedCheckpointIsAnErrorThatNamesTheFile) {
    const std::string walk = "spawn 0 0 2\nhold 1\npath 1 5 5 5\ncheckpoint 1 0\nstate player feet=1e300,0,0\n";
    EXPECT_TRUE(contains(error_of([&] { return play(walk); }), "t.walk: cannot restore the recording's state"));
}

TEST(WalkFile, FindsItsLevelByAWindowsPathWithSpaces) {
    const ScratchFolder folder;
    const auto hall = folder.write("My Levels/Great Hall.obj", "");
    const auto hash = folder.write("walks/no #1.obj", "");
    const auto level_in = [&](const std::string& line) {
        return find_level(parse_walk(line, folder / "walks/t.walk"));
    };
    EXPECT_TRUE(equivalent(level_in("level ..\\my levels\\great hall.OBJ  # here"), hall));
    EXPECT_EQ(level_in("level \"no #1.obj\""), hash);
    EXPECT_TRUE(contains(error_of([&] { return level_in("\nlevel gone.obj"); }), "t.walk:2: the level is missing"));
    EXPECT_TRUE(contains(error_of([&] { return level_in("hold 1"); }), "t.walk: names no level"));
}

TEST(WalkFile, ThatChecksNothingIsWarnedOf) {
    EXPECT_TRUE(contains(play("spawn 0 0 2\nhold 1").warnings.at(0), "t.walk: checks nothing"));
    EXPECT_TRUE(play("spawn 0 0 2\ngoto 0 0 1").warnings.empty());
}

TEST(Checks, EachConditionCanHoldAndCanFail) {
    for (const auto& [truth, lie] :
         std::vector<std::pair<std::string, std::string>>{{"at 0 0.2 -7.7 0.01", "at 0 0.2 -7.72 0.01"},
                                                          {"inside 1 1 -7  -1 0 -8", "inside -1 0.3 -8  1 1 -7"},
                                                          {"grounded", "airborne"},
                                                          {"clear", "not clear"},
                                                          {"speed 0 0", "speed 0.1 9"},
                                                          {"still", "not still"},
                                                          {"never respawned", "respawned"},
                                                          {"object GROUND at 0 0 0 0", "object ground gone"},
                                                          {"not object ground gone", "never entered gruond"}}) {
        const std::string walk = "spawn 0 0 2\nhold 3 forward\nexpect ";
        EXPECT_EQ(describe(play(walk + truth)), "");
        EXPECT_TRUE(contains(describe(play(walk + lie)), "t.walk:3: tick 180 (3.00 s): 'expect " + lie + "' failed: "));
    }
}

TEST(Checks, AlwaysCoversOneHoldAndIsReportedAtItsFirstBreach) {
    const WalkResult result =
        play("spawn 0 0 2\nalways still\nhold 0.5\nhold 0.1 back\nalways grounded\nhold 1 jump\nexpect airborne");
    ASSERT_EQ(result.failures.size(), 2);
    EXPECT_EQ(result.failures[0].line, 5);
    EXPECT_EQ(result.failures[0].tick, 37);
    EXPECT_EQ(result.failures[1].line, 7);
}

TEST(Checks, GotoStopsOnArrivalOrWhenItsTimeIsUp) {
    EXPECT_EQ(describe(play("spawn 0 0 2\ngoto 5 0.2 -5\nexpect at 5 0.2 -5 0.25\nexpect not at 5 0.2 -5 0.18")), "");
    EXPECT_EQ(play("spawn 0 0 2\ngoto 0.2 0 2").ticks, 0);
    EXPECT_TRUE(contains(describe(play("spawn 0 0 2\ngoto 0 0.2 -9.7 4")),
                         "t.walk:2: tick 240 (4.00 s): goto 0.000 0.200 -9.700 ran out of time 2.00 m away"));
}

TEST(Checks, AFlagBeatsTheWalk) {
    const std::string walk =
        "set speed 2\nspawn 0 0 2\nhold 0.5 back\nexpect speed 3 3\nexpect inside 4.9 -1 0  5.1 1 9";
    EXPECT_EQ(play(walk).failures.size(), 2);
    EXPECT_EQ(describe(play(walk, {.sandbox = {.settings = {{Setting::speed, 3}}, .spawn = DVec3{5, 0, 2}}})), "");
}

TEST(Checks, VerifyNoticesABodyInsideTheLevel) {
    const std::string walk = "spawn 0 0 2\nstart player feet=0,-0.01,2 grounded=0\nhold 0.1";
    EXPECT_TRUE(play(walk).passed());
    EXPECT_TRUE(
        contains(describe(play(walk, {.verify = true})), "tick 1 (0.02 s): the body is 10.000 mm inside 'ground'"));
    EXPECT_TRUE(play(clean_walk, {.verify = true}).passed());
}

TEST(Trace, HasARowForEachTickWithItsEvent) {
    const std::string trace =
        trace_of("set gravity 0\nspawn 1 5 2\nlaunch 60 0 0\nhold 0.034\nlaunch 0 -6000 0\nhold 0.017 crouch\n"
                 "spawn 50 0 0\nlaunch 0 -6000 0\nhold 0.017");
    EXPECT_TRUE(trace.starts_with("tick,line,x,y,z,vx,vy,vz,grounded,height,event\n1,4,2,5,2,60,0,0,0,1.8,spawn\n"
                                  "2,4,3,5,2,60,0,0,0,1.8,\n3,6,3,0.0007"))
        << trace;
    EXPECT_TRUE(trace.ends_with(",2,0,0,0,1,1.2,\n4,9,50,0,0,0,0,0,0,1.8,respawn\n")) << trace;
}
} // namespace
} // namespace amble::testing
