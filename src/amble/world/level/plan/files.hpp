#pragma once
#include <filesystem>
#include <string>

// What SizeEstimate and the Loader must agree on about a level's files.
namespace amble::planning {
/// How deep files may name one another. Each takes a good deal of stack.
constexpr std::size_t deepest_files = 64;

[[nodiscard]] bool is_level_file(const std::filesystem::path& file);
/// As UTF-8. Throws an Error that names the file if it is unreadable, empty or too long.
[[nodiscard]] std::string level_text(const std::filesystem::path& file);

/// The file's name without ".glb", ".level.json" or the like.
[[nodiscard]] inline std::filesystem::path level_name(const std::filesystem::path& file) {
    return is_level_file(file) ? file.stem().stem() : file.stem();
}
} // namespace amble::planning
