#include "amble/replay/recorder.hpp"

#include <cerrno>

#include <fcntl.h>
#include <unistd.h>

#include "amble/replay/journal.hpp"
#include "amble/replay/recording_text.hpp"
#include "amble/replay/statement_text.hpp"
#include "amble/support/error.hpp"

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
} // namespace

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
    journal_ = std::make_unique<detail::Journal>(*fresh);
    const WorldState start = start_of(*sandbox, *fresh, journal_->keeper());
    journal_->keeper().resume(fresh->world(), start);
    journal_->begin();
    fresh->player().look(sandbox->player().command().yaw, sandbox->player().command().pitch);

    file_ = open(path_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    append(header + detail::fingerprints_text(journal_->fingerprints()) + detail::spawn_statement(*options.spawn) +
           '\n' + detail::start_text(start));
    sandbox = std::move(fresh);
}

Recorder::~Recorder() {
    try {
        finish();
    } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): whoever wants to know calls finish().
    }
}

void Recorder::record(const Command& command) {
    if (file_ < 0) return;
    commands_.add(command);
    journal_->after_tick();
    if (++ticks_ % flush_interval != 0) return;
    journal_->flush_path();
    append(commands_.take_text() + journal_->take_text());
}

void Recorder::finish() {
    if (file_ < 0) return;
    journal_->finish();
    append(commands_.take_text() + journal_->take_text());
    if (close(std::exchange(file_, -1)) != 0)
        throw Error(path_, "cannot write it: " + std::generic_category().message(errno));
}

void Recorder::append(const std::string& text) {
    for (std::string_view rest = text; !rest.empty();) {
        const ssize_t written = file_ < 0 ? -1 : write(file_, rest.data(), rest.size());
        if (written >= 0) {
            rest.remove_prefix(written);
        } else if (errno != EINTR) {
            const std::string cause = std::generic_category().message(errno);
            if (file_ >= 0) close(std::exchange(file_, -1));
            throw Error(path_, "cannot write it: " + cause);
        }
    }
}
} // namespace amble
