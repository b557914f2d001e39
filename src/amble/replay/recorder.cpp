#include "amble/replay/recorder.hpp"

#include <cerrno>
#include <cstdio>

#include "amble/replay/command_writer.hpp"
#include "amble/replay/journal.hpp"
#include "amble/replay/recording_text.hpp"
#include "amble/replay/statement_text.hpp"
#include "amble/support/error.hpp"
#include "amble/support/files.hpp"

namespace amble {
namespace {
constexpr Tick flush_interval = ticks_per_second / 2;

// The first Command sets the look anyway, so a recording from the very beginning needs no start at all.
WorldState start_of(const Sandbox& played, const Sandbox& fresh, const StateKeeper& keeper) {
    WorldState start = changes(keeper.capture(fresh.world()), keeper.capture(played.world()));
    const auto player = start.find(keeper.key_of(fresh.player().object()));
    if (player == start.end()) return start;
    player->second.fields.erase("yaw");
    player->second.fields.erase("pitch");
    if (player->second.fields.empty()) start.erase(player);
    return start;
}

Error cannot_write(const std::filesystem::path& path, int cause) {
    return {path, "cannot write it: " + std::generic_category().message(cause)};
}
} // namespace

struct Recorder::Writing {
    struct Closer {
        void operator()(std::FILE* opened) const { std::fclose(opened); }
    };

    explicit Writing(const Sandbox& fresh) : journal(fresh) {}

    detail::Journal journal;
    CommandWriter commands;
    std::unique_ptr<std::FILE, Closer> file;
};

Recorder::Recorder(std::filesystem::path path, std::unique_ptr<Sandbox>& sandbox, bool overwrite)
    : path_(std::move(path)) {
    if (!overwrite) detail::refuse_to_overwrite(path_);
    std::string header = detail::format_text();
    if (sandbox->level()) header += detail::level_statement(sandbox->level()->path(), path_) + '\n';
    SandboxOptions options = sandbox->options();
    options.spawn = sandbox->player().home();
    options.settings.clear();
    for (std::size_t i = 0; i < setting_names().size(); ++i) {
        options.settings.push_back(get_setting(sandbox->player().settings(), static_cast<Setting>(i)));
        header += detail::set_statement(options.settings.back()) + '\n';
    }

    auto fresh = std::make_unique<Sandbox>(sandbox->level(), options);
    writing_ = std::make_unique<Writing>(*fresh);
    detail::Journal& journal = writing_->journal;
    const WorldState start = start_of(*sandbox, *fresh, journal.keeper());
    journal.keeper().resume(fresh->world(), start);
    journal.begin();
    fresh->player().look(sandbox->player().command().yaw, sandbox->player().command().pitch);
    header += detail::fingerprints_text(journal.fingerprints());
    header += detail::spawn_statement(*options.spawn) + '\n' + detail::start_text(start);

    write_file(path_, header); // A file that it replaces stays whole unless the recording has begun.
    writing_->file.reset(std::fopen(path_.c_str(), "abe")); // With "e", no child process keeps it open.
    if (!writing_->file) throw cannot_write(path_, errno);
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
    writing_->journal.after_tick();
    if (++ticks_ % flush_interval != 0) return;
    writing_->journal.flush_path();
    flush();
}

void Recorder::finish() {
    if (!writing_) return;
    writing_->journal.finish();
    flush();
    const std::unique_ptr<Writing> ended = std::move(writing_);
    if (std::fclose(ended->file.release()) != 0) throw cannot_write(path_, errno);
}

void Recorder::flush() {
    append(writing_->commands.take_text() + writing_->journal.take_text());
}

void Recorder::append(const std::string& text) {
    std::FILE* file = writing_->file.get();
    if (std::fwrite(text.data(), 1, text.size(), file) == text.size() && std::fflush(file) == 0) return;
    const int cause = errno;
    writing_.reset();
    throw cannot_write(path_, cause);
}
} // namespace amble
