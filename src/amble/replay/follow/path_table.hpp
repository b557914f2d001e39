#pragma once
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "amble/geometry/vector.hpp"

namespace amble::detail {
/// The rows of a CSV file of positions, in the file's own axes and units.
struct PathTable {
    static constexpr std::uintmax_t most_bytes = std::uintmax_t{256} << 20;

    struct PathRow {
        DVec3 position;
        std::uint32_t line;
        std::optional<double> time;   ///< In the unit of `time_units`.
        std::optional<double> height; ///< Of the body.
        bool teleported = false;      ///< Whether its `event` says so.
    };

    std::vector<PathRow> rows;
    std::optional<double> unit;     ///< In metres, if the header names one, as in `x (cm)`.
    std::vector<double> time_units; ///< In seconds: each that the time column's name allows.
};

/// Throws an Error that reads `file:line: cause`.
[[nodiscard]] PathTable parse_path_table(std::string bytes, const std::filesystem::path& file);
} // namespace amble::detail
