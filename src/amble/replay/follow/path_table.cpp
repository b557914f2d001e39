#include "amble/replay/follow/path_table.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include <csv.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "amble/physics/mover/mover_settings.hpp"
#include "amble/support/error.hpp"
#include "amble/support/text.hpp"

namespace amble::detail {
namespace {
constexpr std::size_t most_title_lines = 100;

// Cuts lines into cells with libcsv. A quoted cell may go on over several lines.
class CellSplitter {
public:
    explicit CellSplitter(char separator) {
        csv_init(&parser_, 0);
        csv_set_delim(&parser_, static_cast<unsigned char>(separator));
    }
    CellSplitter(const CellSplitter&) = delete;
    CellSplitter& operator=(const CellSplitter&) = delete;
    ~CellSplitter() { csv_free(&parser_); }

    /// Returns whether the line ends a row, which is then in cells().
    bool add(std::string_view line) {
        if (std::exchange(ended_, false)) cells_.clear();
        for (const std::string_view part : {line, std::string_view("\n")})
            if (csv_parse(&parser_, part.data(), part.size(), on_cell, on_row, this) != part.size())
                throw std::bad_alloc();
        return ended_;
    }
    [[nodiscard]] const std::vector<std::string>& cells() const { return cells_; }

private:
    static void on_cell(void* text, std::size_t size, void* self) {
        static_cast<CellSplitter*>(self)->cells_.emplace_back(std::string_view(static_cast<const char*>(text), size));
    }
    static void on_row(int /*terminator*/, void* self) { static_cast<CellSplitter*>(self)->ended_ = true; }

    csv_parser parser_{};
    std::vector<std::string> cells_;
    bool ended_ = false;
};

// `Position.X (cm)` has the name "positionx" and the unit "cm".
struct Heading {
    explicit Heading(std::string_view cell) {
        bool bracketed = false;
        for (const char c : lower_case(cell)) {
            bracketed = bracketed || c == '(' || c == '[';
            if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9')) (bracketed ? unit : name) += c;
        }
        if (unit == "x" || unit == "y" || unit == "z") name += std::exchange(unit, {});
    }

    std::string name;
    std::string unit;
};

struct Columns {
    char separator;
    std::size_t count;
    std::array<std::size_t, 3> position{};
    std::optional<std::size_t> time, height, event;
};

bool names_a_position(std::string_view stem) {
    return stem == "p" ||
           std::ranges::any_of(std::array{"pos", "loc", "feet", "world", "coord", "translation", "player"},
                               [&](std::string_view word) { return stem.ends_with(word); }) ||
           stem.ends_with("position") || stem.ends_with("location");
}

// Plain x, y and z win. Failing those, one set such as pos_x, pos_y and pos_z does.
std::optional<std::array<std::size_t, 3>> position_columns(std::span<const Heading> headings) {
    std::map<std::string, std::array<std::vector<std::size_t>, 3>> sets;
    for (std::size_t i = 0; i < headings.size(); ++i) {
        const std::string& name = headings[i].name;
        const auto is_axis = [](char c) { return c >= 'x' && c <= 'z'; };
        if (name.empty()) continue;
        if (is_axis(name.back()))
            sets[name.substr(0, name.size() - 1)][name.back() - 'x'].push_back(i);
        else if (is_axis(name.front()))
            sets[name.substr(1)][name.front() - 'x'].push_back(i);
    }
    std::erase_if(sets, [](const auto& set) {
        return !(set.first.empty() || names_a_position(set.first)) ||
               std::ranges::any_of(set.second, [](const auto& columns) { return columns.empty(); });
    });
    if (sets.empty()) return std::nullopt;
    const auto& [stem, columns] = *sets.begin();
    if (!stem.empty() && sets.size() > 1)
        throw Error(fmt::format("both {} and {} could be the position; name its columns x, y and z", quote(stem),
                                quote(std::next(sets.begin())->first)));
    for (const std::vector<std::size_t>& same : columns)
        if (same.size() > 1) throw Error("two columns are named " + quote(headings[same[0]].name));
    return std::array{columns[0][0], columns[1][0], columns[2][0]};
}

std::optional<double> length_unit(std::span<const Heading> headings, const Columns& columns) {
    const std::string& unit = headings[columns.position[0]].unit;
    for (const std::size_t column : columns.position)
        if (headings[column].unit != unit) throw Error("x, y and z are not in the same unit");
    static const std::map<std::string, double> known{{"m", 1},      {"metres", 1},  {"meters", 1}, {"cm", 0.01},
                                                     {"mm", 0.001}, {"in", 0.0254}, {"ft", 0.3048}};
    const auto found = known.find(unit);
    return found != known.end() ? std::optional(found->second) : std::nullopt;
}

// What a column of that heading may count, in seconds; empty if it is not a time.
std::vector<double> time_units_of(const Heading& heading) {
    const std::string whole = heading.name + heading.unit;
    if (whole == "tick" || whole == "frame") return {tick_seconds};
    if (whole == "ms" ||
        (whole.starts_with("t") && (whole == "tms" || (whole.starts_with("time") && whole.ends_with("ms")))))
        return {0.001};
    const bool is_time =
        heading.name == "t" || whole == "seconds" || whole.starts_with("time") || whole.starts_with("elapsed");
    return is_time ? std::vector{1.0, 0.001} : std::vector<double>();
}

std::optional<Columns> read_header(std::string_view line, PathTable& table) {
    for (const char separator : {',', ';', '\t'}) {
        CellSplitter splitter(separator);
        if (!splitter.add(line)) continue;
        const std::vector<Heading> headings(splitter.cells().begin(), splitter.cells().end());
        const auto position = position_columns(headings);
        if (!position) continue;
        Columns columns{separator, headings.size(), *position};
        table.unit = length_unit(headings, columns);
        for (std::size_t i = 0; i < headings.size(); ++i) {
            if (headings[i].name == "height") columns.height = i;
            if (headings[i].name == "event") columns.event = i;
            // A clock is better than a count of frames, whose rate is not known.
            std::vector<double> units = time_units_of(headings[i]);
            if (units.empty() || (columns.time && table.time_units[0] != tick_seconds)) continue;
            columns.time = i;
            table.time_units = std::move(units);
        }
        return columns;
    }
    return std::nullopt;
}

class RowReader {
public:
    explicit RowReader(const Columns& columns) : columns_(columns) {}

    // Nothing for a row with no position, as a spreadsheet leaves at the end.
    std::optional<PathTable::PathRow> read(std::span<const std::string> cells, std::size_t line) {
        const auto cell = [&](std::optional<std::size_t> i) { return i && *i < cells.size() ? trim(cells[*i]) : ""; };
        if (std::ranges::all_of(cells, [](const std::string& text) { return trim(text).empty(); })) return std::nullopt;
        for (std::size_t i = columns_.count; i < cells.size(); ++i)
            if (!cell(i).empty())
                throw Error(fmt::format(
                    "the row has {} cells, and the header {}{}", cells.size(), columns_.count,
                    columns_.separator == ',' ? "; with decimal commas, separate the cells with semicolons" : ""));
        if (std::ranges::all_of(columns_.position, [&](std::size_t i) { return i < cells.size() && cell(i).empty(); }))
            return std::nullopt;
        PathTable::PathRow row{.line = static_cast<std::uint32_t>(line),
                               .time = parse_number(with_point(cell(columns_.time))),
                               .height = parse_number(with_point(cell(columns_.height)))};
        for (int axis = 0; axis < 3; ++axis)
            row.position[axis] = coordinate(cell(columns_.position[axis]), "xyz"[axis]);
        const std::string event = lower_case(cell(columns_.event));
        row.teleported = event.ends_with("spawn") || event.starts_with("teleport");
        return row;
    }

private:
    static std::string with_point(std::string_view text) {
        std::string number(text);
        std::ranges::replace(number, ',', '.');
        return number;
    }

    // With both marks in a file, 1,234 could be either of two numbers.
    double coordinate(std::string_view text, char axis) {
        if (text.empty()) throw Error(fmt::format("{} is missing", axis));
        has_comma_ = has_comma_ || text.find(',') != std::string_view::npos;
        has_point_ = has_point_ || text.find('.') != std::string_view::npos;
        if (has_comma_ && has_point_)
            throw Error(quote(text) + ": the positions have both commas and points, so the decimal mark is ambiguous; "
                                      "save them with no thousands separator");
        const std::optional<double> number = parse_number(with_point(text));
        if (!number) throw Error(fmt::format("{} is {}, which is not a number", axis, quote(text)));
        return *number;
    }

    Columns columns_;
    bool has_comma_ = false;
    bool has_point_ = false;
};
} // namespace

PathTable parse_path_table(std::string bytes, const std::filesystem::path& file) {
    const std::string text = decode_text(std::move(bytes));
    if (text.starts_with("version https://git-lfs")) throw Error(file, "is a Git LFS pointer; run 'git lfs pull'");
    PathTable table;
    std::string_view rest = text;
    std::size_t line = 0;
    std::size_t open_since = 0; // The line on which the present row began.
    std::optional<Columns> columns;
    try {
        while (!columns && !rest.empty() && ++line <= most_title_lines) columns = read_header(take_line(rest), table);
        if (columns) {
            CellSplitter splitter(columns->separator);
            RowReader reader(*columns);
            while (!rest.empty()) {
                const std::string_view next = take_line(rest);
                ++line;
                if (open_since == 0 && (trim(next).empty() || trim(next).starts_with('#'))) continue;
                if (open_since == 0) open_since = line;
                if (!splitter.add(next)) continue;
                if (const auto row = reader.read(splitter.cells(), std::exchange(open_since, 0)))
                    table.rows.push_back(*row);
            }
        }
    } catch (const Error& error) {
        throw Error(file, line, error.what());
    }
    if (!columns)
        throw Error(file, "has no header with the columns x, y and z, separated by commas, semicolons or tabs");
    if (open_since != 0) throw Error(file, open_since, "a quote is not closed");
    if (table.rows.size() < 2) throw Error(file, "has fewer than two positions, so it is no path");
    return table;
}
} // namespace amble::detail
