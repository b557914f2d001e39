#pragma once
#include <map>
#include <memory>
#include <optional>

#include "amble/app/hud.hpp"
#include "amble/app/input/devices.hpp"
#include "amble/app/overlay/hud_font.hpp"
#include "amble/render/view.hpp"

namespace amble {
/// Draws a game's Hud under the overlay's panels, and works its menu. It needs the OpenGL and ImGui contexts.
class HudPainter {
public:
    HudPainter() = default;
    HudPainter(const HudPainter&) = delete;
    HudPainter& operator=(const HudPainter&) = delete;
    ~HudPainter();

    [[nodiscard]] HudFont& font() { return font_; }

    /// Draws all but the lines, which the renderer does. Returns what `devices` chose from the menu, if anything.
    [[nodiscard]] std::optional<std::size_t> draw(const Hud& hud, const View& view, const Devices& devices);

private:
    struct CachedTexture {
        unsigned name;
        bool used;
    };

    void draw_item(const Hud::TextItem& item, const View& view) const;
    static void draw_item(const Hud::BarItem& item, const View& view);
    void draw_item(const Hud::ImageItem& item, const View& view);
    std::optional<std::size_t> draw_menu(const Hud::MenuItems& menu, const Devices& devices);
    [[nodiscard]] Vec2 measure(const std::string& text, float size) const;
    void draw_text(const Vec2& corner, const std::string& text, float size, const Vec4& color) const;
    void free_unused_textures();

    HudFont font_;
    std::map<std::shared_ptr<const Image>, CachedTexture> textures_;
    std::optional<Hud::MenuItems> last_menu_;
    std::size_t highlighted_ = 0;
    Vec2 last_mouse_{0};
    bool mouse_settled_ = false; ///< Whether the cursor has had a position since the menu opened.
};
} // namespace amble
