#include "amble/replay/saved_game.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "amble/replay/format/recording_text.hpp"
#include "amble/replay/format/statement_text.hpp"
#include "amble/replay/record/recording_writer.hpp"
#include "amble/replay/run/walk_runner.hpp"
#include "amble/support/error.hpp"
#include "amble/support/platform/files.hpp"
#include "amble/support/text.hpp"

namespace amble {
namespace {
// A file that could not be loaded must not replace one that can.
void require_readable(const WorldState& state, const std::filesystem::path& path) {
    for (const auto& [key, object] : state) {
        const auto refuse = [&, &owner = key](const std::string& name, std::string_view fault) {
            throw Error(path, fmt::format("cannot save the field {} of {}: {}", quote(name), quote(owner), fault));
        };
        const auto require_word = [&](const std::string& name) {
            if (name.empty() || printable(name) != name || name.find_first_of(" =#\"") != std::string::npos)
                refuse(name, "its name is not a single word");
        };
        for (const auto& [name, text] : object.texts) require_word(name);
        for (const auto& [name, values] : object.fields) {
            require_word(name);
            if (std::ranges::any_of(values, [](double value) { return std::isnan(value); }))
                refuse(name, "it is not a number");
        }
    }
}
} // namespace

void save_game(const std::filesystem::path& path, const Sandbox& sandbox) {
    const StateSerializer serializer(sandbox.initial_objects());
    WorldState state = serializer.capture(sandbox.world());
    for (auto& [key, object] : state)
        std::erase_if(object.fields, [](const auto& field) { return field.second.empty(); });
    require_readable(state, path);
    if (sandbox.player().object().destroyed()) throw Error(path, "cannot save a game whose player is destroyed");

    std::string text = detail::opening_text(sandbox, path);
    for (const SettingValue& value : all_settings(sandbox.player().settings()))
        if (value.setting != Setting::fov) text += detail::set_statement(value) + '\n';
    const Command& command = sandbox.player().command();
    text += fmt::format("{}\nlook {}\nlook {} {}\n", detail::spawn_statement(sandbox.start().feet),
                        sandbox.player().home_yaw(), command.yaw, command.pitch);
    text += detail::start_text(state, serializer.capture_progress(sandbox)) + detail::end_text(0);
    if (text.size() > Walk::most_bytes)
        throw Error(path, fmt::format("the game's state is over the limit of {} MiB", Walk::most_bytes >> 20));

    std::error_code reported_below;
    std::filesystem::create_directories(path.parent_path(), reported_below);
    write_file(path, text);
}

std::unique_ptr<Sandbox> load_game(const std::filesystem::path& path, SandboxOptions options,
                                   const LevelLoader& load_level) {
    const Walk walk = read_walk(path, options.inputs);
    if (std::ranges::any_of(walk.statements, [](const Statement& statement) { return statement.ticks > 0; }))
        throw Error(path, "is a walk, and not a saved game");
    if (!walk.recording.complete || walk.recording.start.empty())
        throw Error(path, "is not a whole saved game; was it cut short?");

    options.spawn.reset();
    options.scene = walk.scene;
    std::erase_if(options.settings, [](const SettingValue& value) { return value.setting != Setting::fov; });
    std::shared_ptr<const Level> level;
    if (!walk.level.empty()) {
        if (!load_level) throw Error(path, walk.level_line, "names a level, and no loader was given");
        level = load_level(find_level(walk), level_options(walk, options));
    }
    std::unique_ptr<Sandbox> sandbox = open_sandbox(walk, std::move(level), std::move(options));
    WalkRunner(walk, *sandbox).step(); // Restores the state, and runs no tick.
    return sandbox;
}
} // namespace amble
