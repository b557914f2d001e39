#include "amble/app/overlay/hud_painter.hpp"

#include <algorithm>
#include <bit>
#include <cfloat>
#include <cstdint>
#include <utility>

#include "amble/app/overlay/parts.hpp"
#include "amble/render/gpu/opengl.hpp"

namespace amble {
namespace {
constexpr Vec4 hud_shade{0, 0, 0, 0.55f};

Vec2 hud_screen() {
    return {ImGui::GetIO().DisplaySize.x, ImGui::GetIO().DisplaySize.y};
}

/// The window's own units in one HUD unit.
float hud_unit() {
    return hud_screen().y / Hud::height;
}

ImVec2 to_imgui(const Vec2& point) {
    return {point.x, point.y};
}

ImU32 packed_color(const Vec4& color) {
    return ImGui::ColorConvertFloat4ToU32({color.r, color.g, color.b, color.a});
}

Vec2 corner_of(const HudPlace& place, const Vec2& size) {
    return glm::round(place.anchor * (hud_screen() - size) + place.offset * hud_unit());
}

void fill_rectangle(const Vec2& corner, const Vec2& size, const Vec4& color) {
    ImGui::GetBackgroundDrawList()->AddRectFilled(to_imgui(corner), to_imgui(corner + size), packed_color(color));
}

bool any_pressed(const Devices& devices, std::initializer_list<std::string_view> names) {
    return std::ranges::any_of(
        names, [&](std::string_view name) { return devices.pressed[static_cast<std::size_t>(control_named(name))]; });
}

GLuint upload_hud_image(const Image& image) {
    GLint bound = 0;
    glGetIntegerv(GL_TEXTURE_BINDING_2D, &bound);
    GLuint name = 0;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.width, image.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 image.pixels.data());
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        glTexParameteri(GL_TEXTURE_2D, axis, GL_CLAMP_TO_EDGE);
    glBindTexture(GL_TEXTURE_2D, static_cast<GLuint>(bound));
    return name;
}
} // namespace

HudPainter::~HudPainter() {
    for (const auto& [image, texture] : textures_) glDeleteTextures(1, &texture.name);
}

std::optional<std::size_t> HudPainter::draw(const Hud& hud, const View& view, const Devices& devices) {
    for (const auto& item : hud.items()) std::visit([&](const auto& each) { draw_item(each, view); }, item);
    free_unused_textures();
    if (hud.shown_menu()) return draw_menu(*hud.shown_menu(), devices);
    last_menu_.reset();
    return std::nullopt;
}

Vec2 HudPainter::measure(const std::string& text, float size) const {
    const ImVec2 extent = font_.get()->CalcTextSizeA(size, FLT_MAX, 0, text.data(), text.data() + text.size());
    return {extent.x, extent.y};
}

// The shadow keeps it readable against a bright sky.
void HudPainter::draw_text(const Vec2& corner, const std::string& text, float size, const Vec4& color) const {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const char* end = text.data() + text.size();
    list.AddText(font_.get(), size, to_imgui(corner + std::max(size / 16, 1.0f)),
                 packed_color({0, 0, 0, 0.7f * color.a}), text.data(), end);
    list.AddText(font_.get(), size, to_imgui(corner), packed_color(color), text.data(), end);
}

void HudPainter::draw_item(const Hud::TextItem& item, const View& view) const {
    const float size = item.size * hud_unit();
    const Vec2 extent = measure(item.text, size);
    if (!item.point) return draw_text(corner_of(item.place, extent), item.text, size, item.color);
    if (const std::optional<Vec2> middle = overlay::on_screen(view, *item.point))
        draw_text(glm::round(*middle - extent / 2.0f), item.text, size, item.color);
}

void HudPainter::draw_item(const Hud::BarItem& item, const View& /*view*/) {
    const Vec2 size = item.size * hud_unit();
    const Vec2 corner = corner_of(item.place, size);
    const float filled = size.x * static_cast<float>(item.fraction);
    fill_rectangle(corner, {filled, size.y}, item.color);
    fill_rectangle(corner + Vec2{filled, 0}, {size.x - filled, size.y}, hud_shade * item.color.a);
}

void HudPainter::draw_item(const Hud::ImageItem& item, const View& /*view*/) {
    const auto [entry, is_new] = textures_.try_emplace(item.image);
    if (is_new) entry->second.name = upload_hud_image(*item.image);
    entry->second.used = true;
    const Vec2 size = item.size * hud_unit();
    const Vec2 corner = corner_of(item.place, size);
    // ImTextureID is a pointer in some versions of ImGui, and an integer in others.
    const auto texture = std::bit_cast<ImTextureID>(std::uintptr_t{entry->second.name});
    ImGui::GetBackgroundDrawList()->AddImage(texture, to_imgui(corner), to_imgui(corner + size), {0, 0}, {1, 1},
                                             packed_color(item.tint));
}

// An image that the game still holds may be shown again, so its texture is kept.
void HudPainter::free_unused_textures() {
    for (auto entry = textures_.begin(); entry != textures_.end();) {
        if (std::exchange(entry->second.used, false) || entry->first.use_count() > 1) {
            ++entry;
        } else {
            glDeleteTextures(1, &entry->second.name);
            entry = textures_.erase(entry);
        }
    }
}

std::optional<std::size_t> HudPainter::draw_menu(const Hud::MenuItems& menu, const Devices& devices) {
    const std::size_t count = menu.choices.size();
    const bool is_new = !last_menu_ || !last_menu_->is_like(menu);
    last_menu_ = menu;
    if (is_new) highlighted_ = 0;

    // The title takes two rows. A long menu shrinks to fit the window.
    const auto rows = static_cast<float>(count + 2);
    const float row = std::min(48 * hud_unit(), hud_screen().y / (rows + 1));
    const float title_size = 0.8f * row;
    const float text_size = 0.55f * row;
    float width = std::max(6 * row, measure(menu.title, title_size).x + row);
    for (const std::string& choice : menu.choices) width = std::max(width, measure(choice, text_size).x + row);
    const Vec2 corner = corner_of({Vec2(0.5f)}, {width, rows * row});
    const auto row_corner = [&](std::size_t index) { return corner + Vec2{0, static_cast<float>(index + 2) * row}; };

    const ImGuiIO& io = ImGui::GetIO();
    const Vec2 mouse{io.MousePos.x, io.MousePos.y};
    const Vec2 cell = (mouse - row_corner(0)) / Vec2{width, row};
    const bool hovers =
        !io.WantCaptureMouse && cell.x >= 0 && cell.x < 1 && cell.y >= 0 && cell.y < static_cast<float>(count);
    const bool clicked = hovers && any_pressed(devices, {"mouse-left"});
    // The key that opens a menu must not also choose from it, and nor must the place where the freed cursor appears.
    const bool listens = !is_new && count > 0;
    const bool moved = std::exchange(last_mouse_, mouse) != mouse && std::exchange(mouse_settled_, true);
    if (is_new) mouse_settled_ = false;
    if (listens && hovers && (moved || clicked)) highlighted_ = static_cast<std::size_t>(cell.y);
    if (listens && any_pressed(devices, {"down", "pad-down", "pad-ls-down"})) highlighted_ = (highlighted_ + 1) % count;
    if (listens && any_pressed(devices, {"up", "pad-up", "pad-ls-up"}))
        highlighted_ = (highlighted_ + count - 1) % count;

    const auto draw_centred = [&](const Vec2& from, float height, const std::string& text, float size) {
        draw_text(glm::round(from + (Vec2{width, height} - measure(text, size)) / 2.0f), text, size, Vec4(1));
    };
    fill_rectangle(Vec2(0), hud_screen(), hud_shade * 0.6f);
    fill_rectangle(corner, {width, rows * row}, {0.06f, 0.07f, 0.09f, 0.92f});
    draw_centred(corner, 2 * row, menu.title, title_size);
    for (std::size_t i = 0; i < count; ++i) {
        if (i == highlighted_) fill_rectangle(row_corner(i), {width, row}, {0.2f, 0.4f, 0.7f, 1});
        draw_centred(row_corner(i), row, menu.choices[i], text_size);
    }
    if (listens && (clicked || any_pressed(devices, {"enter", "num-enter", "pad-a"}))) return highlighted_;
    return std::nullopt;
}
} // namespace amble
