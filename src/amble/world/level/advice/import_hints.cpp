#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "amble/support/text.hpp"
#include "amble/world/level/advice/advice.hpp"
#include "amble/world/level/advice/measures.hpp"
#include "amble/world/level/advice/triangles.hpp"

namespace amble::planning {
namespace {
// Metres across.
constexpr double tiny_level = 1.5;    // No player fits on a smaller one.
constexpr double small_level = 8;     // A larger one is never told to grow,
constexpr double wide_level = 60;     // and a smaller one is never told to shrink.
constexpr double large_level = 400;   // With no buildings to judge by, only a larger one is,
constexpr double vast_level = 20'000; // and one larger than this is taken to be in millimetres.

// Something that was measured, beside the sizes that such a thing has.
struct Clue {
    std::string_view what;
    double size;
    double usual; ///< Metres, as are the next two.
    double least;
    double most;

    [[nodiscard]] bool is_plausible() const { return size >= least && size <= most; }
    // Rooms are often much higher than usual, and seldom much lower.
    [[nodiscard]] double misfit(double factor) const {
        const double ratio = size * factor / usual;
        return ratio >= 1 ? std::sqrt(ratio) : 1 / ratio;
    }
};

struct LengthUnit {
    double metres;
    std::string_view guess;
    double rarity = 1; ///< Multiplies its misfit, so that a common unit wins a close call.
};

constexpr auto length_units = std::to_array<LengthUnit>({{0.001, "this is millimetres"},
                                                         {0.01, "this is centimetres"},
                                                         {0.0254, "this is inches", 1.4},
                                                         {0.1, "it is ten times too large", 1.4},
                                                         {10, "it was scaled down", 1.4},
                                                         {100, "it was scaled down"},
                                                         {1000, "it was scaled down"}});
constexpr const LengthUnit& millimetres = length_units[0];
constexpr const LengthUnit& centimetres = length_units[1];
constexpr const LengthUnit& hundredfold = length_units[5];

std::vector<Clue> clues_in(const BuildingMeasures& measures) {
    std::vector<Clue> clues;
    if (measures.storey) clues.push_back({"ceilings", *measures.storey, 2.6, 0.1, 22});
    if (measures.door) clues.push_back({"doors", *measures.door, 2.1, 0.1, 15});
    if (measures.step) clues.push_back({"steps", *measures.step, 0.18, 0.02, 1.2});
    // A wall may be a kerb or a tower, so it says less.
    if (clues.empty() && measures.wall) clues.push_back({"walls", *measures.wall, 2.6, 0, 80});
    return clues;
}

const LengthUnit& likeliest_unit(std::span<const Clue> clues, bool shrinks) {
    const auto choices = shrinks ? std::span(length_units).first(4) : std::span(length_units).subspan(4);
    return *std::ranges::min_element(choices, {}, [&](const LengthUnit& unit) {
        double misfit = clues.size() == 1 ? unit.rarity : 1; // One clue is little to name a rare unit on.
        for (const Clue& clue : clues) misfit *= clue.misfit(unit.metres) * unit.rarity;
        return misfit;
    });
}

std::string metres_text(double metres) {
    return metres < 10 ? fmt::format("{:.2g} m", metres)
                       : with_thousands(static_cast<std::uint64_t>(std::round(metres))) + " m";
}

// A wide terrain is large too, but its triangles are small.
bool is_coarse(std::span<const DTriangle> triangles) {
    constexpr double coarse_area = 400; // Square metres.
    const auto is_large = [](const DTriangle& triangle) { return length(area_vector(triangle)) > coarse_area; };
    return 2 * std::ranges::count_if(triangles, is_large) > std::ssize(triangles);
}

std::optional<LevelHint> scale_hint(std::span<const DTriangle> triangles, const DVec3& size, double scale) {
    const double across = std::max({size.x, size.y, size.z});
    if (across > small_level && across < wide_level) return std::nullopt;
    const bool shrinks = across >= wide_level;
    std::vector<Clue> clues = clues_in(measure_buildings(triangles));
    const auto is_wrong = [&](const Clue& clue) { return !clue.is_plausible() && shrinks == (clue.size > clue.usual); };
    const bool wrong = clues.empty() ? across > large_level && is_coarse(triangles)
                                     : 2 * std::ranges::count_if(clues, is_wrong) > std::ssize(clues);
    if (!wrong && across >= tiny_level) return std::nullopt;

    const LengthUnit& by_width = !shrinks ? hundredfold : across > vast_level ? millimetres : centimetres;
    const LengthUnit& unit = clues.empty() ? by_width : likeliest_unit(clues, shrinks);
    std::vector<std::string> sizes;
    sizes.reserve(clues.size());
    for (const Clue& clue : clues) sizes.push_back(fmt::format("{} {} high", clue.what, metres_text(clue.size)));
    const std::string wanted = fmt::format("{:g}", scale * unit.metres);
    return LevelHint{fmt::format("{} across{}{}: if {}, use --scale {}", metres_text(across),
                                 sizes.empty() ? "" : ", with ", fmt::join(sizes, " and "), unit.guess, wanted),
                     {Setting::scale, require_number(wanted)}};
}

// Levels are wider than they are tall, and have more floor than any one wall.
bool lies_on_its_side(std::span<const DTriangle> triangles, const DVec3& size) {
    DVec3 facing(0); // The area as seen along each axis.
    for (const DTriangle& triangle : triangles) facing += glm::abs(area_vector(triangle));
    constexpr double clearly = 1.5; // A level may have somewhat more wall than floor, and still be upright.
    return size.z < size.y && facing.z > std::max(facing.y * clearly, facing.x);
}
} // namespace

std::vector<LevelHint> import_hints(std::vector<DTriangle> largest, DBounds bounds, const Settings& settings) {
    if (largest.empty()) return {};
    const bool on_its_side = lies_on_its_side(largest, bounds.size());
    if (on_its_side) {
        const double turn = settings.up == UpAxis::y ? 1 : -1;
        for (DTriangle& triangle : largest)
            for (DVec3* corner : {&triangle.a, &triangle.b, &triangle.c})
                *corner = {corner->x, turn * corner->z, -turn * corner->y};
    }
    if (remove_sky(largest)) bounds = extent_of(largest);

    std::vector<LevelHint> hints;
    if (auto hint = largest.empty() ? std::nullopt : scale_hint(largest, bounds.size(), settings.scale))
        hints.push_back(std::move(*hint));
    if (on_its_side) {
        const SettingValue up{Setting::up, settings.up == UpAxis::y ? 1.0 : 0.0};
        hints.push_back({"seems to lie on its side: try --up " + setting_text(up), up});
    }
    return hints;
}
} // namespace amble::planning
