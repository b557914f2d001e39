// Each folder here holds a fuzzer's seeds, and the inputs that once broke its parser.
#include <filesystem>

#include <gtest/gtest.h>

#include "amble/support/platform/files.hpp"
#include "fuzz/subjects.hpp"

namespace amble::fuzzing {
namespace {
void try_each(const std::string& subject, void (*attempt)(std::string_view)) {
    int tried = 0;
    for (const auto& file : std::filesystem::directory_iterator("tests/fuzz/" + subject)) {
        EXPECT_NO_THROW(attempt(read_file(file.path(), file.file_size()))) << file.path();
        ++tried;
    }
    EXPECT_GT(tried, 0);
}

TEST(KeptInputs, WalksAreRunOrRefusedByName) {
    try_each("walk", try_walk);
}

TEST(KeptInputs, SavedGamesAreLoadedOrRefusedByName) {
    try_each("save", try_save);
}

TEST(KeptInputs, PathsAreReadOrRefusedByName) {
    try_each("path", try_path);
}

TEST(KeptInputs, LevelFilesAreLoadedOrRefusedByName) {
    try_each("level", try_level);
}

TEST(KeptInputs, ObjFilesAreImportedOrRefusedByName) {
    try_each("obj", try_obj);
}

TEST(KeptInputs, GltfFilesAreImportedOrRefusedByName) {
    try_each("gltf", try_gltf);
}

#ifdef AMBLE_FUZZ_PAGE
TEST(KeptInputs, PagesAreReadOrRefused) {
    try_each("page", try_page);
}
#endif
} // namespace
} // namespace amble::fuzzing
