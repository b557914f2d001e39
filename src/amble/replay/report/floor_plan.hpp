#pragma once
#include <span>
#include <string>

#include "amble/physics/mover/mover_settings.hpp"
#include "amble/physics/mover/obstacles.hpp"

namespace amble {
/// A part of a level seen from above, as SVG, with -Z up the page. Draw on it, then take its text.
class FloorPlan {
public:
    /// `area` is what to show; its heights are those of the feet on the floors of interest. Floors are shaded by
    /// height, and walls are drawn where they would stop `body`. However dense the level, the text stays under 1 MB.
    FloorPlan(const Obstacles& obstacles, const DBounds& area, const MoverSettings& body);

    /// `style` is a CSS class. A jump of over five metres, such as a respawn, breaks the line.
    void draw_path(std::span<const DVec3> path, std::string_view style);
    void draw_box(const DBounds& box, std::string_view style);
    /// `label` may be any text.
    void draw_marker(const DVec3& place, std::string_view style, std::string_view label = {});

    /// An `<svg>` element, with a scale bar.
    [[nodiscard]] std::string svg() const;

private:
    class OutlineCollector;

    [[nodiscard]] DVec2 on_page(const DVec3& point) const;

    DBounds area_;
    double units_per_metre_;
    std::string drawn_;
};
} // namespace amble
