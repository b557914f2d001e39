#include "amble/world/sandbox.hpp"

#include "amble/geometry/float_mode.hpp"
#include "amble/world/play/hands.hpp"
#include "amble/world/play/toys.hpp"
#include "amble/world/share.hpp"

namespace amble {
Sandbox::Sandbox(std::shared_ptr<const Level> level, const SandboxOptions& options)
    : level_(std::move(level)), options_(options), world_({.kernel = options.kernel}) {
    const DefaultFloatMode float_mode;
    const Settings settings = with_settings(level_ ? level_->settings() : Settings{}, options.settings);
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
}
} // namespace amble
