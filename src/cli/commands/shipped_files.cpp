#include "cli/commands/shipped_files.hpp"

#include "amble/support/error.hpp"
#include "amble/support/platform/file_system.hpp"
#include "amble/support/platform/folders.hpp"

namespace amble::cli {
std::filesystem::path find_demo() {
    std::error_code failure;
    const std::filesystem::path beside = program_folder();
    std::string tried;
    for (const char* folder : {"assets", AMBLE_INSTALLED_ASSETS}) {
        const std::filesystem::path demo = beside / folder / "island.level.json";
        if (std::filesystem::exists(demo, failure)) return real_path(demo);
        tried += "\n  " + (beside / folder).lexically_normal().string();
    }
    throw Error("name a level to open; island.level.json is in neither of these folders:" + tried);
}

std::optional<std::filesystem::path> find_web_runtime() {
    std::error_code failure;
    // In a checkout, the program's folder lies beside that of tools/web.
    for (const char* folder : {"assets", AMBLE_INSTALLED_ASSETS, "../build-web"}) {
        const std::filesystem::path file = program_folder() / folder / "amble-web.html";
        if (std::filesystem::exists(file, failure)) return real_path(file);
    }
    return std::nullopt;
}
} // namespace amble::cli
