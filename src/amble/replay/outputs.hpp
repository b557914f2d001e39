#pragma once
#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

namespace amble {
class Level;
struct Walk;
} // namespace amble

// Keeps what amble writes from replacing a user's work, as when a shell pattern follows a flag whose value was
// forgotten.
namespace amble::detail {
/// Throws an Error if `output` exists, and is one of `inputs` or else a walk, a level, a model or another file that
/// amble reads. `extension`, such as ".xml", is the output's own kind, which it may replace unless that is an input.
void require_safe_output(const std::filesystem::path& output, std::string_view extension,
                         std::span<const std::filesystem::path> inputs = {});

/// Throws an Error if two of them are one file.
void require_distinct(std::span<const std::filesystem::path> outputs);

/// Throws an Error if `path` is a file with something in it.
void refuse_to_overwrite(const std::filesystem::path& path);

/// The files that a level, which may be null, and a walk on it are read from.
[[nodiscard]] std::vector<std::filesystem::path> sources_of(const Level* level, const Walk* walk = nullptr);
} // namespace amble::detail
