#include "amble/app/levels/session.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "amble/world/archive.hpp"

namespace amble {
namespace {
constexpr std::ptrdiff_t trail_ticks = std::ptrdiff_t{60} * ticks_per_second; // At least this much movement is kept.

/// Overwrites the fields that it was given, and leaves the rest.
class FieldSetter final : public Archive {
public:
    explicit FieldSetter(std::map<std::string_view, std::vector<double>> fields) : fields_(std::move(fields)) {}

    void numbers(std::string_view name, std::span<double> values) override {
        const auto found = fields_.find(name);
        if (found != fields_.end()) std::copy_n(found->second.begin(), values.size(), values.begin());
    }
    [[nodiscard]] bool restoring() const override { return true; }

private:
    std::map<std::string_view, std::vector<double>> fields_;
};
} // namespace

Session::Session(std::unique_ptr<Sandbox> sandbox) : sandbox_(std::move(sandbox)) {}

Session::Session(std::unique_ptr<Playback> playback) : playback_(std::move(playback)) {}

void Session::tick(const Command& command) {
    if (playback_) {
        playback_->step();
        return;
    }
    sandbox_->step(command);
    if (recorder_) recorder_->record(command);
    extend_trail();
}

void Session::take_over() {
    if (!playback_) return;
    const std::span<const DVec3> walked = playback_->actual_path().first(playback_->tick());
    trail_.assign(walked.end() - std::min(std::ssize(walked), trail_ticks), walked.end());
    sandbox_ = playback_->take_over();
    playback_.reset();
}

void Session::start_recording(const std::filesystem::path& path, bool overwrite) {
    take_over();
    recorder_.reset();
    recorder_ = std::make_unique<Recorder>(path, sandbox_, overwrite);
}

void Session::stop_recording(Notices& notices) {
    const std::unique_ptr<Recorder> recorder = std::move(recorder_);
    if (!recorder) return;
    recorder->finish();
    notices.say(fmt::format("recorded {:.1f} s in {}", static_cast<double>(recorder->ticks()) * tick_seconds,
                            recorder->path().string()));
}

void Session::extend_trail() {
    const DVec3& feet = sandbox().player().mover().feet();
    if (!trail_.empty() && trail_.back() == feet) return;
    if (std::ssize(trail_) == 2 * trail_ticks) trail_.erase(trail_.begin(), trail_.begin() + trail_ticks);
    trail_.push_back(feet);
}

SandboxOptions Session::options_now() const {
    SandboxOptions options = first_options_;
    for (const SettingValue& now : all_settings(sandbox().player().settings()))
        if (now != get_setting(first_settings_, now.setting)) options.settings.push_back(now);
    return options;
}

void Session::continue_from(const Session& earlier) {
    if (playback_ && earlier.playback_) return playback_->seek(earlier.playback_->tick());
    take_over();
    const Character& before = earlier.sandbox().player();
    const MoverState& state = before.mover().state();
    FieldSetter place({{"feet", {state.feet.x, state.feet.y, state.feet.z}},
                       {"crouched", {state.crouched ? 1.0 : 0.0}},
                       {"flying", {state.flying ? 1.0 : 0.0}},
                       {"grounded", {0}}});
    Character& player = sandbox().player();
    player.exchange(place);
    player.look(before.command().yaw, before.command().pitch);
    if (!state.flying) player.move_clear();
    trail_ = earlier.trail_;
}
} // namespace amble
