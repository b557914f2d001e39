#include "amble/replay/recorder.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "amble/replay/format/command_writer.hpp"
#include "amble/replay/format/recording_text.hpp"
#include "amble/replay/format/statement_text.hpp"
#include "amble/replay/outputs.hpp"
#include "amble/replay/record/recording_writer.hpp"
#include "amble/replay/record/start.hpp"
#include "amble/support/error.hpp"
#include "amble/support/platform/files.hpp"

namespace amble {
namespace {
constexpr Tick flush_interval = ticks_per_second / 2;

// What flags gave, and what has been changed since. The rest follows the level.
std::vector<SettingValue> pinned_settings(const Sandbox& sandbox) {
    const Level* level = sandbox.level().get();
    const Settings unasked = starting_settings(level, {.defaults = Defaults::format_2});
    std::vector<SettingValue> values = all_settings(sandbox.player().settings());
    std::erase_if(values, [&](const SettingValue& value) {
        const bool is_flag =
            std::ranges::count(sandbox.options().settings, value.setting, &SettingValue::setting) > 0 ||
            (level != nullptr && std::ranges::count(level->notes().overridden, value.setting) > 0);
        return !is_flag && value == get_setting(unasked, value.setting);
    });
    return values;
}
} // namespace

struct Recorder::Writing {
    explicit Writing(const Sandbox& fresh) : player(fresh.player()), writer(fresh), commands(fresh.options().inputs) {}

    const Character& player;
    detail::RecordingWriter writer;
    CommandWriter commands;
    std::optional<AppendedFile> file;
};

Recorder::Recorder(std::filesystem::path path, std::unique_ptr<Sandbox>& sandbox, bool overwrite)
    : path_(std::move(path)) {
    detail::require_safe_output(path_, ".walk", detail::sources_of(sandbox->level().get()));
    if (!overwrite) detail::refuse_to_overwrite(path_);
    std::string header = detail::opening_text(*sandbox, path_);
    SandboxOptions options = sandbox->options();
    options.spawn = sandbox->start().feet; // A home that has moved is part of the start, so no option overrides it.
    options.defaults = Defaults::format_2;
    options.settings = pinned_settings(*sandbox);
    for (const SettingValue& value : options.settings) header += detail::set_statement(value) + '\n';

    Recording recording{.settling = detail::settling_ticks(*sandbox)};
    std::unique_ptr<Sandbox> fresh = detail::settled_sandbox(sandbox->level(), options, recording.settling);
    const float home_yaw = sandbox->player().home_yaw();
    fresh->player().set_home(*options.spawn, home_yaw);
    writing_ = std::make_unique<Writing>(*fresh);
    detail::RecordingWriter& writer = writing_->writer;
    header += detail::level_settings_text(detail::level_settings_of(fresh->player().settings(), options.settings));
    recording.start = detail::start_of(*sandbox, *fresh);
    recording.progress = writer.serializer().capture_progress(*sandbox);
    detail::resume_start(*fresh, recording);
    writer.begin();
    fresh->player().look(sandbox->player().command().yaw, sandbox->player().command().pitch);
    header += detail::fingerprints_text(writer.fingerprints());
    header += fmt::format("{}\nlook {}\n", detail::spawn_statement(*options.spawn), home_yaw) +
              detail::start_text(recording.start, recording.progress, recording.settling);

    write_file(path_, header); // A file that it replaces stays whole unless the recording has begun.
    writing_->file.emplace(path_);
    sandbox = std::move(fresh);
}

Recorder::~Recorder() {
    try {
        finish();
    } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): whoever wants to know calls finish().
    }
}

void Recorder::record(const Command& command) {
    if (!writing_) return;
    writing_->commands.add(command);
    writing_->commands.follow_view(writing_->player);
    writing_->writer.after_tick();
    if (++ticks_ % flush_interval != 0) return;
    writing_->writer.flush_path();
    flush();
}

void Recorder::finish() {
    if (!writing_) return;
    writing_->writer.finish();
    flush();
    std::exchange(writing_, nullptr)->file->close();
}

void Recorder::flush() {
    try {
        writing_->file->write(writing_->commands.take_text() + writing_->writer.take_text());
    } catch (const Error&) {
        writing_.reset();
        throw;
    }
}
} // namespace amble
