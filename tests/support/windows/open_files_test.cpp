#include <thread>

#include "amble/support/platform/files.hpp"
#include "testing/expect.hpp"
#include "testing/scratch_folder.hpp"

namespace amble::testing {
namespace {
TEST(WindowsFiles, AWriteWaitsForAReaderToLetGo) {
    const ScratchFolder folder;
    std::ifstream reader(folder.write("out", "old"));
    const std::jthread closer([&] {
        std::this_thread::sleep_for(std::chrono::milliseconds(200));
        reader.close();
    });
    write_file(folder / "out", "new");
    EXPECT_EQ(folder.read("out"), "new");
}

TEST(WindowsFiles, OneThatStaysOpenIsLeftWhole) {
    const ScratchFolder folder;
    const std::ifstream reader(folder.write("out", "old"));
    EXPECT_TRUE(contains(error_of([&] { write_file(folder / "out", "new"); }), "out: cannot write it"));
    EXPECT_EQ(folder.read("out"), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(WindowsFiles, NulIsWrittenDirectly) {
    EXPECT_NO_THROW(write_file("NUL", "text"));
}
} // namespace
} // namespace amble::testing
