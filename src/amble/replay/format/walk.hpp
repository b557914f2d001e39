#pragma once
#include <array>
#include <filesystem>

#include "amble/replay/format/recording.hpp"
#include "amble/world/command.hpp"

namespace amble {
/// What `expect` and `always` ask.
struct Condition {
    enum class ConditionKind {
        at,
        inside,
        grounded,
        airborne,
        speed,
        still,
        entered,
        left,
        respawned,
        clear,
        trapped,
        reachable,
        gone,
        fell
    };

    ConditionKind kind = ConditionKind::grounded;
    bool negated = false;
    std::string object; ///< Empty for the player.
    std::string other;  ///< What is entered, left or reachable.
    std::array<double, 6> numbers{};
    std::string text; ///< As it was typed.
    std::size_t line = 0;

    [[nodiscard]] bool needs_search() const {
        return kind == ConditionKind::trapped || kind == ConditionKind::reachable;
    }
};

/// Ticks of a `route` with the same keys and look, as a recording has them.
struct RouteStretch {
    Tick ticks;
    Keys keys;
    float yaw;
    float pitch;
};

struct Statement {
    enum class Verb { spawn, look, launch, stick, change, hold, go_to, expect, always, axis, route };

    Verb verb;
    std::size_t line;
    DVec3 numbers{0}; ///< A point, a velocity, yaw and pitch, or forward and right.
    Tick ticks = 0;   ///< Of a `hold`, or the most for a `goto` or a `route`.
    Keys keys;
    SettingValue change{};
    std::size_t condition = 0;           ///< In Walk::conditions.
    NamedInputState actions;             ///< Of a `hold`.
    std::string axis;                    ///< Its value is `numbers.x`.
    std::string goal;                    ///< The object that a `goto` or a `route` names, in place of a point.
    std::vector<RouteStretch> stretches; ///< Of a `route` that has been recorded.
};

/// A walk file: typed, recorded, or both. docs/walk-files.md is the format.
struct Walk {
    static constexpr std::uintmax_t most_bytes = std::uintmax_t{256} << 20;
    static constexpr Tick most_ticks = 100'000'000; ///< Nineteen days of play.

    static constexpr int newest_format = 2;

    int format = 1;
    std::filesystem::path path;
    std::string text;  ///< Decoded to UTF-8.
    std::string level; ///< As typed; empty if it names none.
    std::size_t level_line = 0;
    std::string scene; ///< See SandboxOptions::scene.
    std::vector<SettingValue> settings;
    std::vector<Statement> statements;
    std::vector<Condition> conditions;
    Recording recording;
    std::vector<std::string> warnings; ///< Each with the file's name.

    /// The `spawn` that it opens with, before anything moves, or null.
    [[nodiscard]] const Statement* first_spawn() const;
};

/// Both throw an Error that reads `file:line: cause`. parse_walk() uses `path` for that, and to find the level.
/// `inputs` are the game's own actions and axes, which the walk may name.
[[nodiscard]] Walk read_walk(const std::filesystem::path& path, const NamedInputs& inputs = {});
[[nodiscard]] Walk parse_walk(std::string bytes, const std::filesystem::path& path, const NamedInputs& inputs = {});

/// The file that the walk's `level` names. Throws an Error if there is none.
[[nodiscard]] std::filesystem::path find_level(const Walk& walk);
} // namespace amble
