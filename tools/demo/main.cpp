// Makes everything in assets/. The same sources give the same bytes.
#include <fmt/format.h>

#include "amble/support/error.hpp"
#include "amble/support/platform/files.hpp"
#include "demo/files.hpp"

namespace amble::demo {
namespace {
namespace fs = std::filesystem;

constexpr std::size_t most_bytes = 5'000'000; // For the whole demo, so that a clone stays small.

Files make_demo() {
    Files files;
    for (const auto add :
         {add_textures, add_sounds, add_island, add_props, add_machine_models, add_walker_models, add_level})
        add(files);
    std::size_t total = 0;
    for (const auto& [name, bytes] : files) total += bytes.size();
    if (total > most_bytes) throw Error(fmt::format("the demo takes {} bytes, and its limit is {}", total, most_bytes));
    return files;
}

bool holds(const fs::path& path, const std::string& bytes) {
    return fs::exists(path) && fs::file_size(path) == bytes.size() && read_file(path, most_bytes) == bytes;
}

// Returns how many files were out of date.
int update(const fs::path& folder, bool only_check) {
    int stale = 0;
    for (const auto& [name, bytes] : make_demo()) {
        const fs::path path = folder / name;
        if (holds(path, bytes)) continue;
        ++stale;
        fmt::print("{} {}\n", only_check ? "out of date:" : "writing", path.string());
        if (only_check) continue;
        fs::create_directories(path.parent_path());
        write_file(path, bytes);
    }
    return stale;
}
} // namespace
} // namespace amble::demo

int main(int count, char** words) try {
    const bool only_check = count == 3 && std::string_view(words[1]) == "--check";
    if ((count != 2 && !only_check) || words[count - 1][0] == '-')
        throw amble::Error("usage: amble-demo [--check] FOLDER");
    return amble::demo::update(words[count - 1], only_check) > 0 && only_check ? 1 : 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
