#pragma once
#include "demo/art/picture.hpp"

// The signs' capitals, figures and marks. `*` is the degree sign, and `<`, `>` and `^` are arrows.
namespace amble::demo {
/// Where a character is in font_picture(). Lengths are in heights of a capital.
struct Glyph {
    static constexpr double cell = 1.5;    ///< The side of its square.
    static constexpr double margin = 0.25; ///< From the square's left and bottom to the character's.
    static constexpr double spacing = 0.36;

    DVec2 top_left;
    DVec2 bottom_right;
    double width;
};

/// Throws an Error if the font lacks it.
[[nodiscard]] Glyph glyph_of(char character);

/// White, with the strokes in alpha.
[[nodiscard]] Picture font_picture();
} // namespace amble::demo
