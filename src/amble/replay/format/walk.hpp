#pragma once
#include <array>
#include <filesystem>

#include "amble/replay/format/recording.hpp"
#include "amble/world/command.hpp"

namespace amble {
namespace detail {
struct Track;
}

/// The `health >= 50` of a condition.
struct FieldTest {
    enum class Relation { equal, unequal, less, at_most, more, at_least };

    std::string name;
    Relation relation = Relation::equal;
    std::string value; ///< As typed, since the field may hold a number or a text.
};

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
        fell,
        field
    };

    ConditionKind kind = ConditionKind::grounded;
    bool negated = false;
    std::string object; ///< Empty for the player.
    std::string other;  ///< What is entered, left or reachable.
    FieldTest field;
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

/// The point of the body whose positions a path lists.
enum class BodyPoint { feet, centre, eye };

/// A CSV file that a `follow` names, and how to read it.
struct PathFile {
    enum class Axes { amble, unity, unreal };

    std::string name; ///< As typed.
    Axes axes = Axes::amble;
    BodyPoint point = BodyPoint::feet;
    std::optional<double> scale; ///< Metres for each unit.
};

struct Statement {
    enum class Verb { spawn, look, launch, stick, change, hold, go_to, expect, always, axis, follow, route };

    Verb verb;
    std::size_t line;
    DVec3 numbers{0}; ///< A point, a velocity, yaw and pitch, forward and right, or a tolerance.
    Tick ticks = 0;   ///< Of a `hold`, or the most for a `goto` or a `route`. For a `follow` it is 1.
    Keys keys;
    SettingValue change{};
    std::size_t condition = 0;                  ///< In Walk::conditions.
    NamedInputState actions;                    ///< Of a `hold`.
    std::string axis;                           ///< Its value is `numbers.x`.
    std::string goal;                           ///< The object that a `goto` or a `route` names, in place of a point.
    std::vector<RouteStretch> stretches;        ///< Of a `route` that has been recorded.
    std::optional<Tick> took;                   ///< The ticks that a `goto` or a `follow` took when it was recorded.
    std::shared_ptr<const PathFile> file;       ///< Of a typed `follow`.
    std::shared_ptr<const detail::Track> track; ///< Of a `follow` that stands for a part of a recording.

    /// Whether it steers to a place, and so checks that one can get there.
    [[nodiscard]] bool travels() const { return verb == Verb::go_to || verb == Verb::route || verb == Verb::follow; }
};

/// What a walk's `compare` lines ask for.
struct Comparing {
    static constexpr double follow_tolerance = 0.5;        ///< Metres, unless another is given.
    static constexpr double least_follow_tolerance = 0.01; ///< Steering is no more precise than this.
    static constexpr double most_tolerance = 1e6;

    bool follow = false; ///< Whether the recording is a path to be followed, and not compared tick by tick.
    std::optional<double> tolerance;
    bool everything = false; ///< Whether objects that the player's actions did not reach are recorded too.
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
    Comparing comparing;
    std::vector<Statement> statements;
    std::vector<Condition> conditions;
    Recording recording;
    std::vector<std::string> warnings; ///< Each with the file's name.

    /// The `spawn` that it opens with, before anything moves, or null.
    [[nodiscard]] const Statement* first_spawn() const;
    /// Whether its first move is a `follow` with no `spawn` before it, so that it begins where that path does.
    [[nodiscard]] bool begins_on_a_path() const;
};

/// Both throw an Error that reads `file:line: cause`. parse_walk() uses `path` for that, and to find the level.
/// `inputs` are the game's own actions and axes, which the walk may name.
[[nodiscard]] Walk read_walk(const std::filesystem::path& path, const NamedInputs& inputs = {});
[[nodiscard]] Walk parse_walk(std::string bytes, const std::filesystem::path& path, const NamedInputs& inputs = {});

/// The file that the walk's `level` names. Throws an Error if there is none.
[[nodiscard]] std::filesystem::path find_level(const Walk& walk);
/// Likewise, the file that one of its `follow` statements names.
[[nodiscard]] std::filesystem::path find_path_file(const Walk& walk, const Statement& follow);
} // namespace amble
