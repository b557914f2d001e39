#include "amble/replay/record/rewriter.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "amble/replay/format/recording_text.hpp"
#include "amble/replay/format/statement_text.hpp"
#include "amble/support/text.hpp"

namespace amble::detail {
namespace {
std::string with_crlf(std::string_view text) {
    std::string converted;
    while (!text.empty()) converted.append(take_line(text)).append("\r\n");
    return converted;
}

std::string steer_lines(std::span<const RouteStretch> stretches) {
    std::string text;
    for (const RouteStretch& stretch : stretches) {
        text += fmt::format("steer {} {} {}", stretch.ticks, stretch.yaw, stretch.pitch);
        for (std::size_t i = 0; i < key_names().size(); ++i)
            if (stretch.keys.has(static_cast<Key>(i))) text.append(" ").append(key_names()[i]);
        text += '\n';
    }
    return text;
}

// What is kept of a line that is being replaced.
std::string lone_comment(const LineReader& line) {
    return trim(line.comment()).empty() ? "" : std::string(trim(line.comment())) + '\n';
}
} // namespace

Rewriter::Rewriter(const Walk& walk, const Sandbox& fresh)
    : walk_(walk), sandbox_(fresh), writer_(fresh), settings_(fresh.player().settings()),
      start_{fresh.player().home(), fresh.player().command().yaw} {
    for (const Statement& statement : walk.statements) {
        // Format 1's first readers know no `took`, and a goto to a point can do without.
        const bool is_plain_goto =
            walk.format == 1 && statement.verb == Statement::Verb::go_to && statement.goal.empty();
        if (statement.travels() && statement.verb != Statement::Verb::route && !is_plain_goto)
            durations_[statement.line] = 0;
    }
}

void Rewriter::after_tick(const WalkRunner& runner) {
    if (runner.on_route()) {
        const Command& command = runner.command();
        std::vector<RouteStretch>& stretches = routes_[runner.line()];
        if (stretches.empty() || command.keys != stretches.back().keys.held() || command.yaw != stretches.back().yaw ||
            command.pitch != stretches.back().pitch)
            stretches.push_back({0, command.keys, command.yaw, command.pitch});
        ++stretches.back().ticks;
    }
    if (const auto duration = durations_.find(runner.line()); duration != durations_.end()) ++duration->second;
    writer_.after_tick();
    if (std::string text = writer_.take_text(); !text.empty()) after_line_[runner.line()] += text;
}

// The replacement for a typed statement, if a flag overrides it or the file has moved.
std::optional<std::string> Rewriter::replacement(LineReader& line, std::size_t number,
                                                 const std::filesystem::path& destination) const {
    const std::string word = lower_case(line.word());
    if (word == "level" && sandbox_.level()) return level_statement(sandbox_.level()->path(), destination);
    if (word == "follow" && destination.parent_path() != walk_.path.parent_path()) {
        const Statement& follow = *std::ranges::find(walk_.statements, number, &Statement::line);
        return follow_statement(find_path_file(walk_, follow), destination, follow);
    }
    if (word == "set") {
        const std::string_view name = line.word();
        const SettingValue typed = parse_setting(name, line.word());
        if (const SettingValue used = get_setting(settings_, typed.setting); used != typed) return set_statement(used);
    }
    const Statement* spawn = word == "spawn" ? walk_.first_spawn() : nullptr;
    if (spawn != nullptr && spawn->line == number && spawn->numbers != start_.feet) return spawn_statement(start_.feet);
    return std::nullopt;
}

std::string Rewriter::missing_header(const std::filesystem::path& destination) const {
    std::string text;
    if (walk_.level_line == 0 && sandbox_.level())
        text += level_statement(sandbox_.level()->path(), destination) + '\n';
    if (walk_.scene.empty() && !sandbox_.options().scene.empty())
        text += scene_statement(sandbox_.options().scene) + '\n';
    // A file of format 1 gains nothing that the amble which wrote it could not read, unless that is needed.
    const bool old = walk_.format == 1;
    const std::vector<SettingValue>& given = sandbox_.options().settings;
    const Settings unpinned = starting_settings(sandbox_.level().get(), {});
    for (const SettingValue& value : all_settings(settings_)) {
        // Format 1 pins every setting, and format 2 only those that a flag gave.
        const bool implied = old ? is_implied_by_format_1(value) && value == get_setting(unpinned, value.setting)
                                 : std::ranges::count(given, value.setting, &SettingValue::setting) == 0;
        if (!implied && std::ranges::count(walk_.settings, value.setting, &SettingValue::setting) == 0)
            text += set_statement(value) + '\n';
    }
    if (!old) text += level_settings_text(level_settings_of(settings_, given));
    Fingerprints fingerprints = writer_.fingerprints();
    if (old) fingerprints.bodies.reset();
    text += fingerprints_text(fingerprints);
    // Write the spawn out, since a later version's search for a start may choose another.
    if (walk_.first_spawn() == nullptr && (!walk_.begins_on_a_path() || sandbox_.options().spawn))
        text += fmt::format("{}\nlook {}\n", spawn_statement(start_.feet), start_.yaw);
    return text;
}

std::string Rewriter::finish(const std::filesystem::path& destination) {
    writer_.finish();
    std::string text;
    std::string format = format_text(walk_.format);
    std::string header = missing_header(destination);
    std::string comments; // Held back, to stay with the statement under them.
    std::string_view rest = walk_.text;
    for (std::size_t number = 1; !rest.empty(); ++number) {
        const std::string_view whole = take_line(rest);
        LineReader line(whole);
        const std::string word = line.peek();
        if (line.done()) {
            comments.append(whole) += '\n';
            continue;
        }
        if (word == "format" || (!word.starts_with("start") && std::ranges::count(recorded_words, word) > 0)) {
            text += std::exchange(comments, {}) + lone_comment(line);
            if (word == "format") text += std::exchange(format, {});
            if (word == "fingerprints") text += std::exchange(header, {});
            continue;
        }
        if (!format.empty()) text += std::exchange(comments, {});
        text += std::exchange(format, {});
        if (word != "level" && word != "scene" && word != "set" && word != "compare") text += std::exchange(header, {});
        const std::optional<std::string> changed = replacement(line, number, destination);
        text += std::exchange(comments, {}) + (changed ? *changed + std::string(line.comment()) : std::string(whole)) +
                '\n';
        if (const auto route = routes_.find(number); route != routes_.end()) text += steer_lines(route->second);
        if (const auto took = durations_.find(number); took != durations_.end())
            text += fmt::format("took {}\n", took->second);
        if (const auto added = after_line_.find(number); added != after_line_.end()) text += added->second;
    }
    text += comments + format + header + writer_.take_text();
    // A file from Windows keeps its line ends, so that its diff shows only what changed.
    return walk_.text.find("\r\n") != std::string::npos ? with_crlf(text) : text;
}
} // namespace amble::detail
