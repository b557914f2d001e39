#include "cli/arguments/render_flags.hpp"

#include <fmt/format.h>

#include "amble/render/preset.hpp"
#include "amble/support/error.hpp"

namespace amble::cli {
PictureSize read_size(const Arguments& arguments) {
    constexpr int longest_side = 16384; // What drivers commonly take.
    const std::vector<double> sides = arguments.numbers("--size", 2, 'x').value_or(std::vector<double>{1280, 720});
    for (const double side : sides) {
        if (side < 1 || side > longest_side || side != std::floor(side)) {
            throw Error(fmt::format("--size takes whole numbers from 1 to {}, not {}", longest_side, side));
        }
    }
    return {static_cast<int>(sides[0]), static_cast<int>(sides[1])};
}

std::optional<Quality> read_quality(const Arguments& arguments) {
    const std::optional<std::string> name = arguments.text("--quality");
    return name ? std::optional(quality_named(*name)) : std::nullopt;
}
} // namespace amble::cli
