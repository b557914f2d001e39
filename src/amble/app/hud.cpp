#include "amble/app/hud.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "amble/support/error.hpp"
#include "amble/support/text.hpp"

namespace amble {
void Hud::text(const HudPlace& place, std::string_view text, float size, const Vec4& color) {
    if (size > 0) items_.emplace_back(TextItem{place, valid_utf8(text), size, color});
}

void Hud::label(const DVec3& point, std::string_view text, float size, const Vec4& color) {
    if (size > 0) items_.emplace_back(TextItem{{}, valid_utf8(text), size, color, point});
}

void Hud::bar(const HudPlace& place, const Vec2& size, double fraction, const Vec4& color) {
    items_.emplace_back(BarItem{place, size, fraction > 0 ? std::min(fraction, 1.0) : 0, color});
}

void Hud::image(const HudPlace& place, std::shared_ptr<const Image> image, const Vec2& size, const Vec4& tint) {
    if (!image) throw Error("a HUD image is null");
    if (std::min(image->width, image->height) < 1 || std::max(image->width, image->height) > largest_image)
        throw Error(
            fmt::format("the HUD image {} must be from 1 to {} pixels a side", quote(image->name), largest_image));
    if (std::ssize(image->pixels) != std::ptrdiff_t{4} * image->width * image->height)
        throw Error(fmt::format("the HUD image {} must have four bytes for each of its {} by {} pixels",
                                quote(image->name), image->width, image->height));
    items_.emplace_back(ImageItem{place, std::move(image), size, tint});
}

void Hud::line(const DVec3& from, const DVec3& to, const Vec4& color, float width, bool through_walls) {
    if (!std::isfinite(glm::length(from) + glm::length(to))) throw Error("a HUD line has an end that is not finite");
    lines_.push_back({from, to, color, width, through_walls});
}

std::optional<std::size_t> Hud::menu(std::string_view title, std::vector<std::string> choices) {
    for (std::string& choice : choices) choice = valid_utf8(choice);
    menu_ = {valid_utf8(title), std::move(choices)};
    return last_menu_ && last_menu_->is_like(*menu_) ? std::exchange(chosen_, std::nullopt) : std::nullopt;
}

void Hud::start_frame(std::optional<std::size_t> chosen) {
    items_.clear();
    lines_.clear();
    last_menu_ = std::exchange(menu_, std::nullopt);
    chosen_ = chosen;
    crosshair = true;
}
} // namespace amble
