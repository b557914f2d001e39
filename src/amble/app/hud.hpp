#pragma once
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "amble/model/model.hpp"

namespace amble {
/// Where an item goes. HUD units scale with the window, which is always Hud::height of them tall.
struct HudPlace {
    /// (0, 0) is the window's top left and (1, 1) its bottom right. The same point of the item is put there.
    Vec2 anchor{0};
    Vec2 offset{0}; ///< HUD units from there, rightwards and downwards.
};

/// What a game draws over one frame, in the order of the calls. Colours are sRGB with alpha, from 0 to 1.
/// Text is UTF-8 and is drawn as it is, with no markup. See AppOptions::font.
class Hud {
public:
    static constexpr float height = 720;
    static constexpr int largest_image = 8192; ///< Pixels a side.

    struct TextItem {
        HudPlace place;
        std::string text;
        float size;
        Vec4 color;
        std::optional<DVec3> point; ///< In the world; it replaces `place`.
    };
    struct BarItem {
        HudPlace place;
        Vec2 size;
        double fraction;
        Vec4 color;
    };
    struct ImageItem {
        HudPlace place;
        std::shared_ptr<const Image> image;
        Vec2 size;
        Vec4 tint;
    };
    struct LineItem {
        DVec3 from;
        DVec3 to;
        Vec4 color;
        float width;
        bool through_walls;
    };
    struct MenuItems {
        std::string title;
        std::vector<std::string> choices;

        /// Whether it is the same menu in another frame. Its title or its choices may change, as a clock in one does.
        [[nodiscard]] bool is_like(const MenuItems& other) const {
            return choices.size() == other.choices.size() && (title == other.title || choices == other.choices);
        }
    };

    /// `size` is the height of a line. The text may have several.
    void text(const HudPlace& place, std::string_view text, float size = 26, const Vec4& color = Vec4(1));
    /// Text centred on a point of the world, if that is in view. It shows through walls.
    void label(const DVec3& point, std::string_view text, float size = 20, const Vec4& color = Vec4(1));
    /// Filled from the left by `fraction`, which is clamped from 0 to 1. A full bar is a plain rectangle.
    void bar(const HudPlace& place, const Vec2& size, double fraction, const Vec4& color = Vec4(1));
    /// Keep the pointer from frame to frame, so that the image goes to the GPU once; its pixels must not change.
    /// Throws an Error if it is null or too large, or if its pixels do not match its size.
    void image(const HudPlace& place, std::shared_ptr<const Image> image, const Vec2& size, const Vec4& tint = Vec4(1));
    /// A line in the world, `width` pixels wide. Throws an Error if an end is not finite.
    void line(const DVec3& from, const DVec3& to, const Vec4& color = Vec4(1), float width = 2,
              bool through_walls = false);

    /// Shows a menu in the middle of the window, for this frame; call it every frame while the menu is open.
    /// The mouse is free and the player gets no input meanwhile. Returns the index of the choice that was just made,
    /// by a click, by the arrows and Enter, or by the gamepad's cross and A. Of several menus, the last is shown.
    std::optional<std::size_t> menu(std::string_view title, std::vector<std::string> choices);

    bool crosshair = true; ///< It is on again at the start of each frame.

    // What follows is for the window, and for tests.

    [[nodiscard]] const std::vector<std::variant<TextItem, BarItem, ImageItem>>& items() const { return items_; }
    [[nodiscard]] const std::vector<LineItem>& lines() const { return lines_; }
    [[nodiscard]] const std::optional<MenuItems>& shown_menu() const { return menu_; }
    /// Empties it for the next frame. `chosen` is what the user chose from shown_menu(), which menu() then returns.
    void start_frame(std::optional<std::size_t> chosen = std::nullopt);

private:
    std::vector<std::variant<TextItem, BarItem, ImageItem>> items_;
    std::vector<LineItem> lines_;
    std::optional<MenuItems> menu_;
    std::optional<std::size_t> chosen_;
    std::optional<MenuItems> last_menu_;
};
} // namespace amble
