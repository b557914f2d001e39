#pragma once
#include "amble/replay/record/world_state.hpp"

namespace amble {
/// Ticks count from 1.
using Tick = std::int64_t;

/// What a run depended on, each as a hash.
struct Fingerprints {
    std::uint64_t level = 0;      ///< Its collision geometry.
    std::uint64_t settings = 0;   ///< Those that are not for the view only.
    std::uint64_t simulation = 0; ///< How this build of amble moves a character through a small scene of its own.
    std::optional<std::uint64_t> bodies; ///< Likewise for rigid bodies and moving ground. Format 1 does not have it.

    bool operator==(const Fingerprints&) const = default;
};

/// Two objects, by their keys, began or ceased to touch.
struct WalkEvent {
    Tick tick;
    bool enter;
    bool trigger; ///< Whether one of them is a trigger.
    std::string first;
    std::string second;

    bool operator==(const WalkEvent&) const = default;
};

struct Checkpoint {
    Tick tick;
    std::uint64_t hash;
    WorldState changes; ///< Since the one before. The player's are exact, and the rest are rounded.
};

/// What a walk file says happened when it was recorded. A typed walk has none of it.
struct Recording {
    static constexpr Tick checkpoint_interval = ticks_per_second;
    static constexpr double path_unit = 1e-4; ///< Metres.
    static constexpr Tick most_settling = Tick{5} * ticks_per_second;

    std::optional<Fingerprints> fingerprints;
    /// The settings that it took from the level, where those were not the defaults. Format 1 has `set` lines instead.
    std::optional<std::vector<SettingValue>> level_settings;
    Tick settling = 0;       ///< For how long the level's bodies settle before a start mid-play.
    WorldState start;        ///< Empty unless it began mid-play.
    PlayProgress progress;   ///< Likewise, and also empty in recordings of format 1.
    std::vector<DVec3> path; ///< The feet after each tick, in whole path units.
    std::vector<WalkEvent> events;
    std::vector<Checkpoint> checkpoints;
    bool complete = false; ///< Not cut short by a crash.

    [[nodiscard]] bool empty() const { return !fingerprints && path.empty() && checkpoints.empty(); }
};

/// `feet` as a path holds it.
[[nodiscard]] inline DVec3 on_path_grid(const DVec3& feet) {
    return glm::round(feet / Recording::path_unit) * Recording::path_unit;
}
} // namespace amble
