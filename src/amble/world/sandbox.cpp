#include "amble/world/sandbox.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "amble/geometry/float_mode.hpp"
#include "amble/world/play/hands.hpp"
#include "amble/world/play/toys.hpp"
#include "amble/world/share.hpp"

namespace amble {
detail::InitialObjects::InitialObjects(const World& fresh) : made(fresh.objects_made()) {
    objects.reserve(made);
    fresh.each_object([&](const GameObject& object) {
        objects.push_back(
            {object.id(), object.name(), object.transform(), object.set_as_active(), object.parent() == &fresh.root()});
    });
}

Settings starting_settings(const Level* level, const SandboxOptions& options) {
    if (level == nullptr) return with_settings(default_settings(options.defaults), options.settings);
    const Defaults defaults = std::max(options.defaults, level->defaults().value_or(options.model_defaults));
    return with_settings(with_settings(default_settings(defaults), level->given_settings()), options.settings);
}

Sandbox::Sandbox(std::shared_ptr<const Level> level, const SandboxOptions& options)
    : level_(std::move(level)), options_(options),
      world_(
          {.kernel = options.kernel, .settings = starting_settings(level_.get(), options), .inputs = options.inputs}) {
    const DefaultFloatMode float_mode;
    const Settings settings = world_.options().settings;
    world_.set_gravity(settings.mover.gravity);
    if (level_) level_->populate(world_);
    if (options.spawn)
        start_.feet = *options.spawn;
    else if (level_)
        start_ = level_->start(world_, settings.mover);

    GameObject& player = world_.create("player");
    player_object_ = player.shared_from_this();
    input_ = detail::share(&player.add<ManualInput>());
    player_ = detail::share(&player.add<Character>(settings));
    camera_ = detail::share(&player.add<Camera>());
    player.add<Hands>();
    define_toys(world_);
    if (options.set_up) options.set_up(*this);
    player_->look(start_.yaw, 0);
    player_->spawn(start_.feet);
    initial_objects_ = detail::InitialObjects(world_);
}

std::optional<std::string> Sandbox::idle_warning() const {
    if (!level_) return std::nullopt;
    std::vector<std::string_view> idle;
    for (const OptionalFeature& feature : level_->notes().optional_features) {
        const auto names_it = [&](const SettingValue& value) { return value.setting == feature.setting; };
        const bool chosen =
            std::ranges::any_of(options_.settings, names_it) || std::ranges::any_of(level_->given_settings(), names_it);
        if (!chosen && get_setting(world_.options().settings, feature.setting).value == 0)
            idle.emplace_back(feature.what);
    }
    if (idle.empty()) return std::nullopt;
    return fmt::format(
        "{}: the defaults of format 1 leave its {} idle; to turn that on, start the walk with 'format 2'{}",
        level_->path().string(), fmt::join(idle, " and "),
        level_->defaults() ? ", or give the level \"version\": 2" : "");
}
} // namespace amble
