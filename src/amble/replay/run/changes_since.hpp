#pragma once
#include "amble/replay/format/walk.hpp"

namespace amble::detail {
/// What is not as it was when a walk was recorded.
class ChangesSince {
public:
    /// `fresh` is from open_sandbox(), before a WalkRunner has it.
    ChangesSince(const Walk& walk, const Sandbox& fresh);

    /// Such as "jump-height changed from 1 to 0.3"; empty if no setting is known to have.
    [[nodiscard]] const std::string& settings() const { return settings_; }
    [[nodiscard]] bool same_solids() const { return then_ && then_->level == now_.level; }
    /// One line on the level, the settings and the simulation. `lost_objects` says that the level lacks recorded ones.
    [[nodiscard]] std::string summary(bool lost_objects) const;

private:
    std::optional<Fingerprints> then_;
    Fingerprints now_;
    std::string settings_;
};

/// For a recording of format 1, which has a `set` line for everything: a warning if its level file now says otherwise.
[[nodiscard]] std::optional<std::string> frozen_settings_warning(const Walk& walk, const Level* level);
} // namespace amble::detail
