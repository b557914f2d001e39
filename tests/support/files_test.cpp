#include <sys/stat.h>

#include "amble/support/parallel.hpp"
#include "amble/support/platform/files.hpp"
#include "testing/expect.hpp"
#include "testing/scratch_folder.hpp"

namespace amble::testing {
namespace {
TEST(Files, ReadingNamesTheFileAndTheCause) {
    const ScratchFolder folder;
    ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
    folder.write("five", "12345");
    EXPECT_EQ(read_file(folder / "five", 5), "12345");
    EXPECT_TRUE(contains(error_of([&] { return read_file(folder / "five", 4); }), "five: has 5 bytes, over the limit"));
    EXPECT_TRUE(contains(error_of([&] { return read_file(folder / "none", 9); }), "none: no such file"));
    EXPECT_TRUE(contains(error_of([&] { return read_file(folder / "pipe", 9); }), "pipe: is not a regular file"));
    EXPECT_TRUE(contains(error_of([&] { return read_file(folder.path(), 9); }), "is a folder"));
}

TEST(Files, WindowsPathsAreFoundUnlessAmbiguous) {
    const ScratchFolder folder;
    const auto hall = folder.write("Levels/Hall.obj", "");
    EXPECT_EQ(find_path(folder.path(), "levels\\HALL.OBJ"), hall);
    EXPECT_FALSE(find_path(folder.path(), "levels\\other.obj"));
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

TEST(Files, AFullDiskIsAnError) {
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
