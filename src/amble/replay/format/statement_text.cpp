#include "amble/replay/format/statement_text.hpp"

#include <fmt/format.h>

#include "amble/replay/format/line_reader.hpp"
#include "amble/replay/format/walk.hpp"
#include "amble/support/error.hpp"
#include "amble/support/platform/file_system.hpp"
#include "amble/support/text.hpp"

namespace amble::detail {
namespace {
std::string path_from(const std::filesystem::path& walk, const std::filesystem::path& file) {
    const std::filesystem::path folder = real_path(std::filesystem::absolute(walk).parent_path());
    // With forward slashes, so that a walk that was recorded on Windows opens elsewhere.
    std::string path = real_path(file).lexically_proximate(folder).generic_string();
    if (path.find_first_of("\r\n") != std::string::npos)
        throw Error(file, "a walk file cannot name a path with a line break");
    return path;
}
} // namespace

std::string follow_statement(const std::filesystem::path& file, const std::filesystem::path& walk,
                             const Statement& typed) {
    const PathFile& how = *typed.file;
    std::string text = fmt::format("follow {} {}", written_name(path_from(walk, file)), typed.numbers.x);
    if (how.axes != PathFile::Axes::amble) text += how.axes == PathFile::Axes::unity ? " unity" : " unreal";
    if (how.point != BodyPoint::feet) text += how.point == BodyPoint::eye ? " eye" : " centre";
    return how.scale ? fmt::format("{} scale {}", text, *how.scale) : text;
}

std::string level_statement(const std::filesystem::path& level, const std::filesystem::path& walk) {
    const std::string path = path_from(walk, level);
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
