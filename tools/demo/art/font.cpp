#include "demo/art/font.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "amble/support/error.hpp"
#include "amble/support/text.hpp"

namespace amble::demo {
namespace {
constexpr int cells_across = 8;
constexpr double capital_height = 8; // In the digits below.
constexpr double pen_radius = 0.075; // In heights of a capital.

// A character, then its strokes. A stroke is a list of points, each an x and a y digit; a point after `q` pulls a
// curve.
constexpr auto glyph_strokes = std::to_array<std::string_view>({"A003860 1252",
                                                                "B000838q5856q5434 0434q6462q603000",
                                                                "C67q5838q0804q0030q5061",
                                                                "D000828q6864q602000",
                                                                "E58080050 0444",
                                                                "F580800 0444",
                                                                "G67q5838q0804q0030q606343",
                                                                "H0008 6068 0464",
                                                                "I0008",
                                                                "J4842q4020q0002",
                                                                "K0008 5803 2560",
                                                                "L080050",
                                                                "M0008428880",
                                                                "N00086068",
                                                                "O38q0804q0030q6064q6838",
                                                                "P000838q5856q532303",
                                                                "Q38q0804q0030q6064q6838 4270",
                                                                "R000838q5856q543404 3460",
                                                                "S57q4828q0806q0534q5352q5020q1001",
                                                                "T0868 3830",
                                                                "U0803q0030q606368",
                                                                "V083068",
                                                                "W0820466088",
                                                                "X0068 0860",
                                                                "Y083468 3430",
                                                                "Z08680060",
                                                                "028q0804q0020q4044q4828",
                                                                "1062820",
                                                                "206q0828q4846q45330040",
                                                                "307q1828q4846q4424q4442q4020q1001",
                                                                "440480252",
                                                                "548080525q4542q4020q1001",
                                                                "638q080402q0020q4042q4525q0503",
                                                                "7084810",
                                                                "824q0406q0828q4846q4424q0402q0020q4042q4424",
                                                                "910q404446q4828q0806q0323q4345",
                                                                ".0000",
                                                                ",1100",
                                                                "*18q0807q0616q2627q2818",
                                                                ">0484 578451",
                                                                "<8404 370431",
                                                                "^3038 053865",
                                                                " "});

struct Segment {
    DVec2 from;
    DVec2 to;
};

DVec2 take_point(std::string_view& stroke) {
    const DVec2 point{stroke[0] - '0', stroke[1] - '0'};
    stroke.remove_prefix(2);
    return point / capital_height;
}

std::vector<Segment> segments_of(std::string_view strokes) {
    constexpr int curve_pieces = 8;
    std::vector<Segment> segments;
    for (std::string_view stroke = take_word(strokes); !stroke.empty(); stroke = take_word(strokes)) {
        DVec2 pen = take_point(stroke);
        const auto draw_to = [&](DVec2 point) { segments.push_back({std::exchange(pen, point), point}); };
        while (!stroke.empty()) {
            if (!stroke.starts_with('q')) {
                draw_to(take_point(stroke));
                continue;
            }
            stroke.remove_prefix(1);
            const std::array curve{pen, take_point(stroke), take_point(stroke)};
            for (int piece = 1; piece <= curve_pieces; ++piece) {
                const double share = static_cast<double>(piece) / curve_pieces;
                draw_to(glm::mix(glm::mix(curve[0], curve[1], share), glm::mix(curve[1], curve[2], share), share));
            }
        }
    }
    return segments;
}

double distance_to(const std::vector<Segment>& segments, DVec2 point) {
    double nearest = Glyph::cell;
    for (const auto& [from, to] : segments) {
        const double along =
            from == to ? 0 : glm::clamp(dot(point - from, to - from) / dot(to - from, to - from), 0.0, 1.0);
        nearest = std::min(nearest, distance(point, glm::mix(from, to, along)));
    }
    return nearest;
}
} // namespace

Glyph glyph_of(char character) {
    const auto* found = std::ranges::find(glyph_strokes, character, [](std::string_view entry) { return entry[0]; });
    if (found == glyph_strokes.end()) throw Error("the font has no " + quote({&character, 1}));
    const auto [row, column] = std::div(static_cast<int>(found - glyph_strokes.begin()), cells_across);
    const DVec2 corner{column, row};
    Glyph glyph{corner / double{cells_across}, (corner + 1.0) / double{cells_across},
                character == ' ' ? Glyph::spacing : 0};
    for (const auto& [from, to] : segments_of(found->substr(1))) glyph.width = std::max({glyph.width, from.x, to.x});
    return glyph;
}

Picture font_picture() {
    constexpr int size = 512;
    constexpr double blur = 0.6 * Glyph::cell * cells_across / size;
    std::vector<std::vector<Segment>> glyphs(std::size_t{cells_across} * cells_across);
    std::ranges::transform(glyph_strokes, glyphs.begin(),
                           [](std::string_view entry) { return segments_of(entry.substr(1)); });
    return paint(size, [&](DVec2 place) {
        const glm::ivec2 cell = place * double{cells_across};
        const DVec2 within = glm::fract(place * double{cells_across});
        const double away = distance_to(glyphs[cell.y * cells_across + cell.x],
                                        DVec2{within.x, 1 - within.y} * Glyph::cell - Glyph::margin);
        return glm::dvec4{1, 1, 1, 1 - glm::smoothstep(pen_radius - blur, pen_radius + blur, away)};
    });
}
} // namespace amble::demo
