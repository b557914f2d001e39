#pragma once
#include <filesystem>
#include <string>

#include <imgui.h>

#include "amble/app/hud.hpp"

namespace amble {
/// The font of a game's HUD, in ImGui's atlas. Characters are added as they are first used, since a whole font of
/// Chinese would not fit in a texture.
class HudFont {
public:
    HudFont() = default;
    HudFont(const HudFont&) = delete;
    HudFont& operator=(const HudFont&) = delete;

    /// Call it once, after adding the other fonts. With an empty path it is the built-in font.
    /// Throws an Error if the file is not a font.
    void load(const std::filesystem::path& path);
    /// Call it between frames.
    void add_characters_of(const Hud& hud);

    [[nodiscard]] ImFont* get() const { return font_; }

private:
    std::string file_; ///< The atlas points into this and into `ranges_`.
    ImFontGlyphRangesBuilder wanted_;
    ImVector<ImWchar> ranges_;
    ImFont* font_ = nullptr;
};
} // namespace amble
