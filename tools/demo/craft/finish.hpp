#pragma once
#include <string_view>

#include "demo/art/picture.hpp"

namespace amble::demo {
/// A material, before its tint.
struct Stuff {
    enum class Alpha { opaque, mask, blend };

    std::string_view name;
    std::string_view image; ///< In demo/textures/, or empty.
    double metres = 1;      ///< After which the image repeats.
    bool bumpy = false;     ///< Whether it has a normal map.
    double roughness = 0.9;
    double metallic = 0;
    Alpha alpha = Alpha::opaque;
    double opacity = 1;
    DVec3 glow{0};
};

namespace stuff {
inline constexpr Stuff paving{"paving", "paving.jpg", 4.5, true, 0.75};
inline constexpr Stuff ashlar{"ashlar", "ashlar.jpg", 3.6, true};
inline constexpr Stuff terracotta{"terracotta", "terracotta.jpg", 4, true, 0.65};
inline constexpr Stuff flagstones{"flagstones", "flagstones.jpg", 4.5, true, 0.75};
inline constexpr Stuff stucco{"stucco", "stucco.jpg", 4, true};
inline constexpr Stuff rock{"rock", "rock.jpg", 2.5, true};
inline constexpr Stuff roof{"roof", "roof.jpg", 2.2, true, 0.75};
inline constexpr Stuff planks{"planks", "planks.jpg", 1.6, true, 0.7};
inline constexpr Stuff sea{"sea", "water.jpg", 16, true, 0.3};
inline constexpr Stuff pool{"pool", "water.jpg", 3, true, 0.1, 0, Stuff::Alpha::blend, 0.75};
inline constexpr Stuff grass{"grass", "grass.jpg", 3.5};
inline constexpr Stuff grid{"grid", "grid.jpg", 1, false, 0.6};
inline constexpr Stuff foliage{"foliage", "foliage.jpg", 1.3};
inline constexpr Stuff leaves{.name = "leaves", .image = "leaves.png", .alpha = Stuff::Alpha::mask};
inline constexpr Stuff lettering{.name = "lettering", .image = "lettering.png", .alpha = Stuff::Alpha::blend};
inline constexpr Stuff paint{.name = "paint", .roughness = 0.5};
inline constexpr Stuff metal{.name = "metal", .roughness = 0.35, .metallic = 0.8};
inline constexpr Stuff glass{.name = "glass", .roughness = 0.1, .alpha = Stuff::Alpha::blend, .opacity = 0.3};
inline constexpr Stuff lamp{.name = "lamp", .glow = {1, 0.66, 0.28}};
} // namespace stuff

/// What a face is for. Each is a node of its own in the model.
enum class Role {
    solid,
    trim,    ///< Seen, but not collided with.
    scenery, ///< Likewise, and too far off or too fine for baked shade.
};

struct Finish {
    const Stuff* stuff;
    DVec3 tint{1}; ///< sRGB.
    Role role = Role::solid;

    [[nodiscard]] constexpr Finish as(Role other) const { return {stuff, tint, other}; }
    [[nodiscard]] constexpr Finish trim() const { return as(Role::trim); }
    [[nodiscard]] constexpr Finish tinted(unsigned code) const { return {stuff, rgb(code), role}; }
};

// The island's palette.
inline constexpr Finish whitewash{&stuff::stucco};
inline constexpr Finish sandstone{&stuff::ashlar};
inline constexpr Finish limestone{&stuff::stucco, rgb(0xe6dac2)};
inline constexpr Finish timber{&stuff::planks, rgb(0xb98a5a)};
inline constexpr Finish dark_timber{&stuff::planks, rgb(0x7d5a3c)};
inline constexpr Finish blue_boards{&stuff::planks, rgb(0x2f79b8)};
inline constexpr Finish blue_paint{&stuff::paint, rgb(0x2265b0)};
inline constexpr Finish red_paint{&stuff::paint, rgb(0xd2483a)};
inline constexpr Finish cream_paint{&stuff::paint, rgb(0xf2e9d6)};
inline constexpr Finish yellow_paint{&stuff::paint, rgb(0xf0b63c)};
inline constexpr Finish iron{&stuff::paint, rgb(0x2c3640)};
inline constexpr Finish brass{&stuff::metal, rgb(0xe0b45c)};
inline constexpr Finish clay{&stuff::stucco, rgb(0xc9774c)};
inline constexpr Finish lawn{&stuff::grass};
inline constexpr Finish lamplight{&stuff::lamp, rgb(0x806040), Role::trim};
} // namespace amble::demo
