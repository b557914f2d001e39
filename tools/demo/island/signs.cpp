#include "demo/art/font.hpp"
#include "demo/island/furniture.hpp"

namespace amble::demo {
namespace {
constexpr double title_height = 0.16; // Of a capital; readable from about 10 m.
constexpr double line_height = 0.08;

double text_width(std::string_view text) {
    double width = -Glyph::spacing;
    for (const char character : text) width += glyph_of(character).width + Glyph::spacing;
    return width;
}
} // namespace

void add_text(const Mason& mason, std::string_view text, double height, unsigned color) {
    constexpr double proud = 0.008; // Metres in front of what it is written on.
    double pen = -text_width(text) / 2;
    for (const char character : text) {
        const Glyph glyph = glyph_of(character);
        const DVec2 low = DVec2{pen - Glyph::margin, -Glyph::margin} * height;
        const DVec2 high = low + Glyph::cell * height;
        Face face{.corners = {DVec3{low, proud}, {high.x, low.y, proud}, {high, proud}, {low.x, high.y, proud}},
                  .uvs = {DVec2{glyph.top_left.x, glyph.bottom_right.y},
                          glyph.bottom_right,
                          {glyph.bottom_right.x, glyph.top_left.y},
                          glyph.top_left},
                  .finish = {&stuff::lettering, rgb(color), Role::scenery}};
        face.normals.fill({0, 0, 1});
        if (character != ' ') mason.add(face);
        pen += glyph.width + Glyph::spacing;
    }
}

double add_board(const Mason& mason, const std::vector<std::string_view>& lines) {
    constexpr double border = 0.13;
    constexpr double thickness = 0.06;
    double half = 0;
    double top = border;
    for (std::size_t i = lines.size(); i-- > 0;) {
        const double height = i == 0 ? title_height : line_height;
        add_text(mason.at({0, top, thickness}), lines[i], height, i == 0 ? 0xffcf5a : 0xfff6e0);
        half = std::max(half, text_width(lines[i]) * height / 2 + border);
        top += height + (i > 1 ? line_height : border);
    }
    mason.box({-half, 0, 0}, {half, top, thickness}, blue_paint.tinted(0x1d4468).trim());
    mason.box({-half - 0.05, -0.05, -0.02}, {half + 0.05, top + 0.05, thickness - 0.02}, timber.trim());
    return 2 * half;
}

void add_sign(const Mason& mason, const std::vector<std::string_view>& lines) {
    constexpr double bottom = 0.55;
    const double width = add_board(mason.at(upward(bottom)), lines);
    for (const double side : {-0.38, 0.38})
        mason.at({side * width, 0, -0.07}).block({0.1, bottom + 0.45, 0.1}, dark_timber);
}
} // namespace amble::demo
