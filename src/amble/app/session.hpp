#pragma once
#include <filesystem>
#include <span>

#include "amble/world/sandbox.hpp"

namespace amble {
/// One level being played in the window. It needs no window itself.
class Session {
public:
    explicit Session(std::unique_ptr<Sandbox> sandbox);

    [[nodiscard]] Sandbox& sandbox() const { return *sandbox_; }

    void tick(const Command& command);

    /// Where the feet have lately been, the oldest first.
    [[nodiscard]] std::span<const DVec3> trail() const { return trail_; }

    /// The options that it was made with, and the settings that have been changed in play.
    [[nodiscard]] SandboxOptions options_now() const;

    /// Puts the player where `earlier`'s is, moved clear if need be. The place to respawn stays this level's.
    void continue_from(const Session& earlier);

private:
    void extend_trail();

    std::unique_ptr<Sandbox> sandbox_;
    Settings first_settings_;
    std::vector<DVec3> trail_;
};
} // namespace amble
