#include "amble/replay/follow/telemetry.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "amble/physics/mover/mover.hpp"
#include "amble/support/error.hpp"

namespace amble::detail {
namespace {
using Rows = std::vector<PathTable::PathRow>;

constexpr double most_hours = 12;
constexpr double longest_pause = 60;    // Seconds between two rows that are kept.
constexpr double fastest_sampled = 60;  // Metres a second. A faster move is slowed, so that no corner is cut.
constexpr double shortest_teleport = 1; // Metres.
constexpr double least_move = 1e-3;     // Metres. A shorter one is standing still.

// Unity is left-handed, and mirrors X as it imports a model. Unreal is left-handed with Z up, in centimetres.
void convert(PathTable& table, const PathFile& how, const Settings& settings) {
    const double scale = how.scale.value_or(table.unit.value_or(how.axes == PathFile::Axes::unreal ? 0.01 : 1));
    const double lift = height_of(how.point, settings, settings.mover.standing_height());
    for (PathTable::PathRow& row : table.rows) {
        DVec3& position = row.position;
        if (how.axes == PathFile::Axes::unity) position.x = -position.x;
        if (how.axes == PathFile::Axes::unreal) std::swap(position.y, position.z);
        position = position * scale - upward(lift);
        if (row.height) *row.height *= scale;
    }
}

// Of `value(i)` over the moves into row i, leaving out those that stand still.
template <class Value>
double median_of_moves(const Rows& rows, Value value) {
    std::vector<double> values;
    for (std::size_t i = 1; i < rows.size(); ++i)
        if (distance(rows[i].position, rows[i - 1].position) > least_move) values.push_back(value(i));
    if (values.empty()) return 0;
    std::ranges::nth_element(values, values.begin() + std::ssize(values) / 2);
    return values[values.size() / 2];
}

// The unit in which the times give the pace of someone on foot. With none, the times are not used.
std::optional<double> time_unit(const PathTable& table, const std::filesystem::path& path, const MoverSettings& body) {
    const Rows& rows = table.rows;
    if (!std::ranges::all_of(rows, [](const auto& row) { return row.time.has_value(); })) return std::nullopt;
    for (std::size_t i = 1; i < rows.size(); ++i)
        if (*rows[i].time < *rows[i - 1].time && !rows[i].teleported)
            throw Error(path, rows[i].line,
                        "the time goes back; sort the rows by time, and keep each run in a file of its own");
    const double pace = median_of_moves(rows, [&](std::size_t i) {
        return distance(rows[i].position, rows[i - 1].position) / std::max(*rows[i].time - *rows[i - 1].time, 1e-12);
    });
    for (const double unit : table.time_units)
        if (pace / unit > body.speed / 50 && pace / unit < body.sprinting_speed() * 3) return unit;
    return std::nullopt;
}

std::string unused_times_warning(const Rows& rows, const std::filesystem::path& path) {
    const auto untimed = std::ranges::find_if(rows, [](const auto& row) { return !row.time; });
    const std::string cause = untimed != rows.end() ? fmt::format(":{}: the time is not a number", untimed->line)
                                                    : ": the times give no pace that one could keep on foot";
    return path.string() + cause + ", so the path is followed without its times";
}

// The usual move between rows, if they are close enough to be samples. Otherwise they are waypoints.
std::optional<double> sample_spacing(const Rows& rows) {
    constexpr std::size_t least_samples = 10;
    const double usual =
        median_of_moves(rows, [&](std::size_t i) { return distance(rows[i].position, rows[i - 1].position); });
    return rows.size() >= least_samples && usual <= shortest_teleport ? std::optional(usual) : std::nullopt;
}

// Seconds for the move into each row. With no times, the usual move between samples is walked, and so is each leg
// between waypoints.
std::vector<double> durations(const Rows& rows, std::optional<double> unit, const MoverSettings& body) {
    const std::optional<double> spacing = sample_spacing(rows);
    std::vector<double> seconds(rows.size());
    for (std::size_t i = 1; i < rows.size(); ++i) {
        const DVec3 move = rows[i].position - rows[i - 1].position;
        if (unit)
            seconds[i] = std::clamp((*rows[i].time - *rows[i - 1].time) * *unit, 0.0, longest_pause);
        else if (spacing)
            seconds[i] = std::max(*spacing / body.speed, length(horizontal(move)) / body.sprinting_speed());
        else
            seconds[i] = length(move) / body.speed;
    }
    return seconds;
}

// Returns the lines that it marks. With no times, only closely spaced rows tell a teleport from a long straight leg.
std::vector<std::uint32_t> mark_teleports(Rows& rows, std::span<const double> seconds, bool timed,
                                          const MoverSettings& body) {
    const auto move_into = [&](std::size_t i) { return rows[i].position - rows[i - 1].position; };
    const std::optional<double> spacing = sample_spacing(rows);
    if (!timed && !spacing) return {};
    const auto rate = [&](std::size_t i) {
        if (i == 0 || i == rows.size()) return DVec3(0);
        return timed ? move_into(i) / std::max(seconds[i], tick_seconds / 10) : move_into(i);
    };
    std::vector<std::uint32_t> lines;
    for (std::size_t i = 1; i < rows.size(); ++i) {
        if (rows[i].teleported || length(move_into(i)) <= shortest_teleport ||
            !is_sudden(rate(i - 1), rate(i), rate(i + 1), timed ? body.speed : 2 * *spacing))
            continue;
        rows[i].teleported = true;
        lines.push_back(rows[i].line);
    }
    return lines;
}

void resample(const Rows& rows, std::span<const double> seconds, const MoverSettings& body, Track& track) {
    const auto add = [&](const DVec3& feet, const PathTable::PathRow& row, bool after_teleport) {
        if (static_cast<double>(track.points.size()) > most_hours * 3600 * ticks_per_second)
            throw Error(
                track.file, row.line,
                fmt::format("the path takes longer than the limit of {} hours; are its units metres?", most_hours));
        const bool crouched = row.height && std::abs(*row.height - body.crouching_height()) <
                                                std::abs(*row.height - body.standing_height());
        track.points.push_back({feet, row.line, after_teleport, crouched});
    };
    double due = 0; // Ticks from the last row to the next point.
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const PathTable::PathRow& row = rows[i];
        if (i == 0 || row.teleported) {
            add(row.position, row, i > 0);
            due = 1;
            continue;
        }
        const DVec3& from = rows[i - 1].position;
        constexpr double rounding = 1e-6;
        const double ticks = std::max(seconds[i], distance(from, row.position) / fastest_sampled) * ticks_per_second;
        while (due <= ticks + rounding) {
            add(glm::mix(from, row.position, std::min(due / ticks, 1.0)), row, false);
            due += 1;
        }
        due = std::max(due - ticks, 2 * rounding);
        const bool is_last = i + 1 == rows.size() || rows[i + 1].teleported;
        if (is_last && track.points.back().feet != row.position) add(row.position, row, false);
    }
}
} // namespace

Track track_of(PathTable table, const std::filesystem::path& path, const PathFile& how, const Settings& settings,
               std::vector<std::string>& warnings) {
    convert(table, how, settings);
    Rows& rows = table.rows;
    for (const PathTable::PathRow& row : rows)
        if (!(length(row.position) <= Mover::farthest))
            throw Error(path, row.line, "the position is farther away than any level");
    const std::optional<double> unit = time_unit(table, path, settings.mover);
    if (!unit && !table.time_units.empty()) warnings.push_back(unused_times_warning(rows, path));
    const std::vector<double> seconds = durations(rows, unit, settings.mover);
    const std::vector<std::uint32_t> guessed = mark_teleports(rows, seconds, unit.has_value(), settings.mover);
    if (std::all_of(rows.begin() + 1, rows.end(), [](const auto& row) { return row.teleported; }))
        throw Error(path, "every move in it is a teleport, so there is nothing to walk");
    if (!guessed.empty()) {
        constexpr std::size_t most_listed = 8;
        warnings.push_back(
            fmt::format("{}: too sudden to be walked, and so taken for a teleport: line {}{}", path.string(),
                        fmt::join(std::span(guessed).first(std::min(guessed.size(), most_listed)), ", "),
                        guessed.size() > most_listed ? fmt::format(" and {} more", guessed.size() - most_listed) : ""));
    }
    Track track{.body_point = how.point, .file = path.string()};
    resample(rows, seconds, settings.mover, track);
    return track;
}
} // namespace amble::detail
