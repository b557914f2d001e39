#include "amble/replay/recorder.hpp"

#include <fmt/format.h>

#include "amble/replay/format/command_writer.hpp"
#include "amble/replay/format/recording_text.hpp"
#include "amble/replay/format/statement_text.hpp"
#include "amble/replay/record/recording_writer.hpp"
#include "amble/support/error.hpp"
#include "amble/support/platform/files.hpp"

namespace amble {
namespace {
constexpr Tick flush_interval = ticks_per_second / 2;

// The first Command sets the look anyway, so a recording from the very beginning needs no start at all.
WorldState start_of(const Sandbox& played, const Sandbox& fresh, const StateSerializer& serializer) {
    WorldState start = changes(serializer.capture(fresh.world()), serializer.capture(played.world()));
    const auto player = start.find(serializer.key_of(fresh.player().object()));
    if (player == start.end()) return start;
    player->second.fields.erase("yaw");
    player->second.fields.erase("pitch");
    if (player->second.fields.empty() && player->second.texts.empty()) start.erase(player);
    return start;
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
    if (!overwrite) detail::refuse_to_overwrite(path_);
    std::string header = detail::opening_text(*sandbox, path_);
    SandboxOptions options = sandbox->options();
    options.spawn = sandbox->start().feet; // A home that has moved is part of the start, so no option overrides it.
    options.defaults = Defaults::format_2;
    options.settings = all_settings(sandbox->player().settings());
    for (const SettingValue& value : options.settings) header += detail::set_statement(value) + '\n';

    auto fresh = std::make_unique<Sandbox>(sandbox->level(), options);
    const float home_yaw = sandbox->player().home_yaw();
    fresh->player().set_home(*options.spawn, home_yaw);
    writing_ = std::make_unique<Writing>(*fresh);
    detail::RecordingWriter& writer = writing_->writer;
    const WorldState start = start_of(*sandbox, *fresh, writer.serializer());
    const PlayProgress progress = writer.serializer().capture_progress(*sandbox);
    writer.serializer().resume(fresh->world(), start, progress);
    writer.begin();
    fresh->player().look(sandbox->player().command().yaw, sandbox->player().command().pitch);
    header += detail::fingerprints_text(writer.fingerprints());
    header += fmt::format("{}\nlook {}\n", detail::spawn_statement(*options.spawn), home_yaw) +
              detail::start_text(start, progress);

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
