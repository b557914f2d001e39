#include "amble/replay/format/statement_text.hpp"

#include <fmt/format.h>

#include "amble/replay/format/line_reader.hpp"
#include "amble/support/error.hpp"
#include "amble/support/text.hpp"

namespace amble::detail {
std::string level_statement(const std::filesystem::path& level, const std::filesystem::path& walk) {
    const std::string path = std::filesystem::proximate(level, std::filesystem::absolute(walk).parent_path()).string();
    if (path.find_first_of("\r\n") != std::string::npos)
        throw Error(level, "a walk file cannot name a path with a line break");
    const bool plain = path.find_first_of("#\"") == std::string::npos && path.front() != ' ' && path.back() != ' ';
    return "level " + (plain ? path : written_name(path));
}

std::string scene_statement(const std::string& scene) {
    if (printable(scene) != scene)
        throw Error("a walk file cannot name the scene " + quote(scene) + ", which is not plain text");
    return "scene " + written_name(scene);
}

std::string set_statement(const SettingValue& value) {
    return fmt::format("set {} {}", setting_names()[static_cast<std::size_t>(value.setting)], setting_text(value));
}

std::string spawn_statement(const DVec3& feet) {
    return fmt::format("spawn {} {} {}", feet.x, feet.y, feet.z);
}

std::string point_text(const DVec3& point) {
    const DVec3 shown = glm::round(point * 1000.0) / 1000.0 + 0.0;
    return fmt::format("{:.3f} {:.3f} {:.3f}", shown.x, shown.y, shown.z);
}
} // namespace amble::detail
