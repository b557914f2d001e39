#include "amble/app/overlay/hud_font.hpp"

#include <algorithm>
#include <cstdint>

#include <backends/imgui_impl_opengl3.h>

#include "amble/support/error.hpp"
#include "amble/support/platform/files.hpp"

namespace amble {
namespace {
constexpr std::uintmax_t largest_font = 64 << 20;
constexpr float hud_font_pixels = 39; // Three times the built-in bitmap's size, and near the largest that a HUD uses.
constexpr bool loads_glyphs_itself = IMGUI_VERSION_NUM >= 19200; // ImGui does, as they are first drawn.

// ImGui's reader checks no bounds, so a wrong file or one that was cut short has to be caught here.
bool has_whole_font_tables(std::string_view file) {
    const auto number = [&](std::size_t at, std::size_t size) {
        std::uint64_t value = 0;
        for (const char byte : file.substr(at, size)) value = value << 8 | static_cast<unsigned char>(byte);
        return value;
    };
    constexpr std::size_t header = 12;
    constexpr std::size_t entry = 16;
    if (file.size() < header || !(number(0, 4) == 0x10000 || file.starts_with("OTTO") || file.starts_with("true")))
        return false;
    const std::size_t end = header + entry * number(4, 2);
    if (end > file.size()) return false;
    for (std::size_t at = header; at < end; at += entry)
        if (number(at + 8, 4) + number(at + 12, 4) > file.size()) return false;
    return true;
}
} // namespace

void HudFont::load(const std::filesystem::path& path) {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    ImFontConfig config;
    config.SizePixels = hud_font_pixels;
    if (path.empty()) {
        font_ = atlas.AddFontDefault(&config);
        return;
    }
    file_ = read_file(path, largest_font);
    if (has_whole_font_tables(file_)) {
        wanted_.AddRanges(atlas.GetGlyphRangesDefault());
        wanted_.BuildRanges(&ranges_);
        config.FontDataOwnedByAtlas = false;
        config.OversampleH = 1;
        font_ = atlas.AddFontFromMemoryTTF(file_.data(), static_cast<int>(file_.size()), hud_font_pixels, &config,
                                           ranges_.Data);
        if (loads_glyphs_itself ? font_ != nullptr : atlas.Build()) return;
    }
    throw Error(path, "is not a whole TrueType or OpenType font");
}

void HudFont::add_characters_of(const Hud& hud) {
    if (file_.empty() || loads_glyphs_itself) return;
    const ImVector<ImU32> before = wanted_.UsedChars;
    const auto add = [&](const std::string& text) { wanted_.AddText(text.c_str()); };
    for (const auto& item : hud.items())
        if (const auto* text = std::get_if<Hud::TextItem>(&item)) add(text->text);
    if (hud.shown_menu()) {
        add(hud.shown_menu()->title);
        std::ranges::for_each(hud.shown_menu()->choices, add);
    }
    wanted_.UsedChars[0] = 0; // Control characters, such as a line break, have no glyph.
    if (std::ranges::equal(before, wanted_.UsedChars)) return;

    ranges_.clear();
    wanted_.BuildRanges(&ranges_);
#if IMGUI_VERSION_NUM < 19200
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
#if IMGUI_VERSION_NUM < 19190
    atlas.ConfigData.back().GlyphRanges = ranges_.Data;
#else
    atlas.Sources.back().GlyphRanges = ranges_.Data;
#endif
    atlas.ClearTexData();
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
#endif
}
} // namespace amble
