#include "cli/commands/shipped_files.hpp"

#include "amble/support/error.hpp"
#include "amble/support/platform/folders.hpp"

namespace amble::cli {
std::filesystem::path find_demo() {
    std::error_code failure;
    const std::filesystem::path beside = program_folder();
    std::string tried;
    for (const char* folder : {"assets", AMBLE_INSTALLED_ASSETS}) {
        std::filesystem::path demo = std::filesystem::canonical(beside / folder / "island.level.json", failure);
        if (!failure) return demo;
        tried += "\n  " + (beside / folder).lexically_normal().string();
    }
    throw Error("name a level to open; island.level.json is in neither of these folders:" + tried);
}

std::optional<std::filesystem::path> find_web_runtime() {
    std::error_code failure;
    // In a checkout, the program's folder lies beside that of tools/web.
    for (const char* folder : {"assets", AMBLE_INSTALLED_ASSETS, "../build-web"}) {
        std::filesystem::path file = std::filesystem::canonical(program_folder() / folder / "amble-web.html", failure);
        if (!failure) return file;
    }
    return std::nullopt;
}
} // namespace amble::cli
