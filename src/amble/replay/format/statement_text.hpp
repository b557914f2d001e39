#pragma once
#include <filesystem>
#include <string>

#include "amble/geometry/vector.hpp"
#include "amble/world/settings.hpp"

namespace amble {
struct Statement;
}

// Typed statements as amble writes them, each without its line end.
namespace amble::detail {
/// The `level` line that finds `level` from a walk file at `walk`.
[[nodiscard]] std::string level_statement(const std::filesystem::path& level, const std::filesystem::path& walk);
/// Likewise, a `follow` with the options of `typed`.
[[nodiscard]] std::string follow_statement(const std::filesystem::path& file, const std::filesystem::path& walk,
                                           const Statement& typed);
[[nodiscard]] std::string scene_statement(const std::string& scene);
[[nodiscard]] std::string set_statement(const SettingValue& value);
[[nodiscard]] std::string spawn_statement(const DVec3& feet);

/// A point as walk files write it, to the millimetre.
[[nodiscard]] std::string point_text(const DVec3& point);
} // namespace amble::detail
