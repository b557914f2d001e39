#include "amble/app/session.hpp"

#include <algorithm>
#include <map>

#include "amble/world/archive.hpp"

namespace amble {
namespace {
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

Session::Session(std::unique_ptr<Sandbox> sandbox)
    : sandbox_(std::move(sandbox)), first_settings_(sandbox_->player().settings()) {}

void Session::tick(const Command& command) {
    sandbox_->step(command);
    extend_trail();
}

void Session::extend_trail() {
    constexpr std::ptrdiff_t kept = std::ptrdiff_t{60} * ticks_per_second; // At least the last minute of movement.
    const DVec3& feet = sandbox().player().mover().feet();
    if (!trail_.empty() && trail_.back() == feet) return;
    if (std::ssize(trail_) == 2 * kept) trail_.erase(trail_.begin(), trail_.begin() + kept);
    trail_.push_back(feet);
}

SandboxOptions Session::options_now() const {
    SandboxOptions options = sandbox().options();
    for (std::size_t i = 0; i < setting_names().size(); ++i) {
        const SettingValue now = get_setting(sandbox().player().settings(), static_cast<Setting>(i));
        if (now != get_setting(first_settings_, now.setting)) options.settings.push_back(now);
    }
    return options;
}

void Session::continue_from(const Session& earlier) {
    const Character& before = earlier.sandbox().player();
    const MoverState& state = before.mover().state();
    // A flying body may be anywhere, and one that lands is moved to the nearest clear place, however far that is.
    FieldSetter in_flight({{"feet", {state.feet.x, state.feet.y, state.feet.z}},
                           {"crouched", {state.crouched ? 1.0 : 0.0}},
                           {"grounded", {0}},
                           {"flying", {1}}});
    sandbox().player().exchange(in_flight);
    Command land{.yaw = before.command().yaw, .pitch = before.command().pitch};
    land.keys.set(Key::fly, !state.flying);
    land.keys.set(Key::crouch, state.crouched);
    trail_ = earlier.trail_;
    tick(land);
}
} // namespace amble
