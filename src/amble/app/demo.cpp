#include "amble/app/demo.hpp"

#include <vector>

#include "amble/support/error.hpp"

namespace amble {
std::filesystem::path find_demo() {
    std::error_code failure;
    const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe", failure);
    std::vector<std::filesystem::path> folders;
    if (!failure) {
        const std::filesystem::path beside = program.parent_path();
        folders = {beside / "assets", beside.parent_path() / "assets", beside.parent_path() / "share/amble"};
    }
    folders.emplace_back(AMBLE_ASSETS);

    std::string tried;
    for (const std::filesystem::path& folder : folders) {
        std::filesystem::path demo = folder / "demo.level.json";
        if (std::filesystem::exists(demo, failure)) return demo;
        tried += "\n  " + folder.string();
    }
    throw Error("name a level to open; demo.level.json is in none of these folders:" + tried);
}
} // namespace amble
