#include "amble/replay/follow/waypoints.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "amble/replay/format/line_reader.hpp"
#include "amble/replay/format/statement_text.hpp"
#include "amble/replay/record/recording_writer.hpp"
#include "amble/replay/run/walk_check.hpp"
#include "amble/replay/run/walk_runner.hpp"
#include "amble/support/error.hpp"
#include "amble/support/text.hpp"
#include "amble/world/components/collider.hpp"

namespace amble::detail {
namespace {
constexpr double widest_cut = 0.4;       // Metres by which a leg may leave the path.
constexpr double longest_leg = 60;       // Metres that a goto covers in its usual time, even crouched.
constexpr std::size_t into_trigger = 15; // Ticks past a trigger's edge at which a waypoint goes.

struct Moment {
    DVec3 feet;
    bool standing = true; ///< On ground that is not moving, where a waypoint can be.
    bool placed = false;  ///< Whether a spawn or a respawn put it there.
    std::string press;    ///< The lines for keys, such as `use`, that were pressed there.
    std::vector<std::string> entered;
};

std::string press_text(const Command& command) {
    std::string keys;
    for (auto i = static_cast<std::size_t>(Key::grab); i < key_names().size(); ++i)
        if (command.keys.has(static_cast<Key>(i))) keys.append(" ").append(key_names()[i]);
    return keys.empty() ? "" : fmt::format("look {:.1f} {:.1f}\nhold 0.1{}\n", command.yaw, command.pitch, keys);
}

std::vector<Moment> play_through(const Walk& walk, Sandbox& sandbox, const CheckOptions& options) {
    WalkRunner runner(walk, sandbox, options.search_check);
    const Character& player = sandbox.player();
    std::vector<Moment> moments{{.feet = player.mover().feet(), .placed = true}};
    while (runner.step()) {
        Moment& moment = moments.emplace_back(player.mover().feet(),
                                              player.mover().grounded() && player.carrier_velocity() == DVec3(0));
        moment.placed = runner.event() == "respawn" || (runner.event() == "spawn" && runner.tick() > 1) ||
                        (runner.tick() == 1 && walk.begins_on_a_path());
        moment.press = press_text(runner.command());
        for (const CollisionEvent& event : sandbox.world().events())
            for (const auto& [one, other] : {std::pair(event.own, event.other), std::pair(event.other, event.own)})
                if (event.entered && &one->object() == &player.object() && other->is_trigger() &&
                    !other->object().name().empty())
                    moment.entered.push_back(printable(other->object().name()));
    }
    return moments;
}

// Douglas and Peucker's simplification, between each pair of moments that are already kept.
void keep_corners(std::span<const Moment> moments, std::set<std::size_t>& kept) {
    for (auto from = kept.begin(); std::next(from) != kept.end();) {
        const std::size_t to = *std::next(from);
        const DVec3& start = moments[*from].feet;
        const DVec3 along = moments[to].feet - start;
        double widest = widest_cut;
        std::size_t corner = 0;
        for (std::size_t i = *from + 1; i < to && !moments[to].placed; ++i) {
            const DVec3 way = moments[i].feet - start;
            const double share = along == DVec3(0) ? 0 : std::clamp(dot(way, along) / length_squared(along), 0.0, 1.0);
            const DVec3 off = (way - along * share) * DVec3(1, 0.3, 1); // A goto takes slopes and stairs as they come.
            const double cut = length(off) + (length(along) > longest_leg ? std::min(share, 1 - share) : 0);
            if (!moments[i].standing || cut <= widest) continue;
            widest = cut;
            corner = i;
        }
        if (corner != 0)
            kept.insert(corner);
        else
            ++from;
    }
}

std::set<std::size_t> choose_waypoints(std::span<const Moment> moments) {
    std::set<std::size_t> kept;
    std::set<std::string> seen;
    std::size_t last_standing = 0;
    for (std::size_t i = 0; i < moments.size(); ++i) {
        if (moments[i].placed) kept.insert({last_standing, i});
        if (moments[i].standing || moments[i].placed) last_standing = i;
        if (!moments[i].press.empty()) kept.insert(last_standing);
        for (const std::string& name : moments[i].entered) {
            if (!seen.insert(name).second) continue;
            std::size_t inside = std::min(i + into_trigger, moments.size() - 1);
            while (inside + 1 < moments.size() && !moments[inside].standing && !moments[inside].placed) ++inside;
            if (moments[inside].standing) kept.insert(inside);
        }
    }
    kept.insert(last_standing);
    keep_corners(moments, kept);
    return kept;
}

// A statement, or a few that belong together, with a newline after each.
using Lines = std::vector<std::string>;

Lines statements_for(std::span<const Moment> moments, float yaw) {
    const std::set<std::size_t> kept = choose_waypoints(moments);
    Lines lines, expectations;
    std::set<std::string> seen;
    DVec3 last{0};
    for (std::size_t i = 0; i < moments.size(); ++i) {
        const Moment& moment = moments[i];
        for (const std::string& name : moment.entered)
            if (seen.insert(name).second) expectations.push_back("expect entered " + written_name(name) + '\n');
        if (kept.contains(i)) {
            const DVec3 feet = glm::round(moment.feet * 100.0) / 100.0 + 0.0;
            if (moment.placed && lines.size() == 1) lines.clear();
            if (moment.placed)
                lines.push_back(fmt::format("{}\nlook {:g}\n", spawn_statement(feet), yaw));
            else if (distance(feet, last) > widest_cut)
                lines.push_back(fmt::format("goto {} {} {}\n", feet.x, feet.y, feet.z));
            if (moment.placed || distance(feet, last) > widest_cut) last = feet;
            lines.insert(lines.end(), expectations.begin(), expectations.end());
            expectations.clear();
        }
        if (!moment.press.empty()) lines.push_back(moment.press);
    }
    lines.emplace_back("expect never respawned\n");
    return lines;
}

std::string header_for(const Walk& walk, const Sandbox& sandbox, const std::filesystem::path& destination) {
    std::string text = opening_text(sandbox, destination);
    // A recording of format 1 has every setting, and only those that differ from the level's are meant.
    const Level* level = sandbox.level().get();
    Settings unasked = starting_settings(level, {.defaults = Defaults::format_2});
    if (level != nullptr)
        unasked = with_settings(unasked, level->defaults()
                                             ? level->notes().own_units
                                             : std::vector<SettingValue>{{Setting::scale, 1}, {Setting::up, 0}});
    for (const SettingValue& value : all_settings(sandbox.player().settings()))
        if (value != get_setting(unasked, value.setting) && value.setting != Setting::fov)
            text += set_statement(value) + '\n';
    return fmt::format("# The waypoints of {}.\n{}", printable(walk.path.filename().string()), text);
}
} // namespace

WaypointWalk waypoint_walk(const Walk& walk, const std::shared_ptr<const Level>& level, const CheckOptions& options,
                           const std::filesystem::path& destination) {
    const std::unique_ptr<Sandbox> sandbox = open_sandbox(walk, level, options.sandbox);
    const std::string header = header_for(walk, *sandbox, destination);
    const float yaw = sandbox->player().command().yaw;
    const std::vector<Moment> moments = play_through(walk, *sandbox, options);
    if (moments.size() == 1) throw Error(walk.path, "has no ticks, so it goes nowhere");
    if (!walk.recording.path.empty() && distance(moments[std::min(moments.size() - 1, walk.recording.path.size())].feet,
                                                 walk.recording.path.back()) > widest_cut)
        throw Error(walk.path,
                    "no longer goes where it was recorded; take its waypoints on the level as it was, with --level");
    Lines lines = statements_for(moments, yaw);

    // Each run mends the first statement that fails.
    for (;;) {
        WaypointWalk made{header};
        std::vector<std::size_t> first_lines;
        auto number = static_cast<std::size_t>(std::ranges::count(header, '\n')) + 1;
        for (const std::string& line : lines) {
            first_lines.push_back(std::exchange(number, number + std::ranges::count(line, '\n')));
            made.text += line;
        }
        made.result = check_walk(parse_walk(made.text, destination, options.sandbox.inputs), level, options);
        if (made.result.passed()) return made;
        const auto failed =
            std::ranges::upper_bound(first_lines, made.result.failures.front().line) - first_lines.begin() - 1;
        std::string& line = lines[failed];
        if (line.starts_with("goto"))
            line.replace(0, std::string_view("goto").size(), "route");
        else if (line.starts_with("expect entered"))
            line.insert(0, "# The waypoints pass by a trigger that the walk entered: ");
        else
            return made;
    }
}
} // namespace amble::detail
