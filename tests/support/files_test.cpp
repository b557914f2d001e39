#include <thread>

#include "amble/support/parallel.hpp"
#include "amble/support/platform/file_system.hpp"
#include "amble/support/platform/files.hpp"
#include "testing/expect.hpp"
#include "testing/scratch_folder.hpp"
#include "testing/system.hpp"

namespace amble::testing {
namespace {
TEST(Files, ReadingNamesTheFileAndTheCause) {
    const ScratchFolder folder;
    folder.write("five", "12345");
    EXPECT_EQ(read_file(folder / "five", 5), "12345");
    EXPECT_TRUE(contains(error_of([&] { return read_file(folder / "five", 4); }), "five: has 5 bytes, over the limit"));
    EXPECT_TRUE(contains(error_of([&] { return read_file(folder / "none", 9); }), "none: no such file"));
    EXPECT_TRUE(contains(error_of([&] { return read_file(folder.path(), 9); }), "is a folder"));
    if (on_windows) return;
    ASSERT_TRUE(make_pipe(folder / "pipe"));
    EXPECT_TRUE(contains(error_of([&] { return read_file(folder / "pipe", 9); }), "pipe: is not a regular file"));
}

TEST(Files, WindowsPathsAreFoundUnlessAmbiguous) {
    const ScratchFolder folder;
    const auto hall = folder.write("Levels/Hall.obj", "");
    EXPECT_TRUE(std::filesystem::equivalent(find_path(folder.path(), "levels\\HALL.OBJ").value(), hall));
    EXPECT_FALSE(find_path(folder.path(), "levels\\other.obj"));
    if (on_windows) return; // Two names there cannot differ only in case.
    folder.write("Levels/hall.obj", "");
    EXPECT_EQ(find_path(folder.path(), "levels/Hall.obj"), hall);
    EXPECT_TRUE(contains(error_of([&] { return find_path(folder.path(), "levels/HALL.obj"); }), "letter case"));
}

TEST(Files, AnUnfinishedWriteLeavesTheEarlierFileAndNothingElse) {
    const ScratchFolder folder;
    write_file(folder / "out", "old");
    AtomicFile(folder / "out").write("new");
    EXPECT_EQ(folder.read("out"), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(Files, ANameOutsideAsciiIsTheSameOnDisk) {
    const ScratchFolder folder;
    write_file(folder / "Höhle-洞窟-🦇", "old");
    write_file(folder / "Höhle-洞窟-🦇", "new");
    const std::filesystem::path found = std::filesystem::directory_iterator(folder.path())->path();
    EXPECT_EQ(found.filename().u32string(), U"Höhle-洞窟-🦇");
    EXPECT_EQ(found.filename().string(), "Höhle-洞窟-🦇");
    EXPECT_EQ(read_file(found, 9), "new");
}

TEST(Files, TwoWritesInOneFolderKeepApart) {
    const ScratchFolder folder;
    AtomicFile first(folder / "first");
    first.write("1\n");
    write_file(folder / "second", "2\n");
    first.commit();
    EXPECT_EQ(folder.read("first"), "1\n");
    EXPECT_EQ(folder.read("second"), "2\n");
}

TEST(Files, ASecondSaveWithinASecondChangesTheStamp) {
    const ScratchFolder folder;
    for (int save = 0; save < 3; ++save) { // One pair may lie on both sides of a whole second.
        const FileStamp before = stamp_of(folder.write("hall", "1"));
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
        EXPECT_NE(stamp_of(folder.write("hall", "2")), before);
    }
}

TEST(Files, AFullDiskIsAnError) {
    if (on_windows) GTEST_SKIP() << "Windows has no device that is always full";
    EXPECT_TRUE(contains(error_of([] { write_file("/dev/full", "text"); }), "/dev/full: cannot write it: No space"));
}

TEST(Parallel, DoesEachPieceOnceAndRethrowsTheFirstFailure) {
    std::vector<int> calls(1000);
    parallel_for(calls.size(), 4, [&](std::size_t i) { ++calls[i]; });
    EXPECT_EQ(calls, std::vector<int>(1000, 1));
    const auto fail_from_seven = [](std::size_t i) {
        if (i >= 7) throw std::runtime_error(std::to_string(i));
    };
    EXPECT_EQ(error_of([&] { parallel_for(100, 4, fail_from_seven); }), "7");
}

TEST(PathFinder, ListsAFolderOnlyOnce) {
    if (on_windows) GTEST_SKIP() << "Windows ignores letter case itself, so nothing is listed";
    const ScratchFolder folder;
    const std::filesystem::path wall = folder.write("maps/wall.png", "");
    PathFinder paths;
    EXPECT_EQ(paths.find(folder.path(), "MAPS/WALL.png"), wall);
    const std::filesystem::path later = folder.write("maps/later.png", "");
    EXPECT_FALSE(paths.find(folder.path(), "maps/../Maps/LATER.png")) << "it has listed the folder again";
    EXPECT_EQ(find_path(folder.path(), "maps/LATER.png"), later);
}
} // namespace
} // namespace amble::testing
