#include "amble/replay/report/floor_plan.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "amble/geometry/angles.hpp"
#include "amble/geometry/facets/sphere_triangle.hpp"
#include "amble/support/text.hpp"

namespace amble {
namespace {
constexpr double page_size = 1000; // SVG units along the longer side.
constexpr int shades = 8;
constexpr std::size_t most_shapes = 12000; // Of floors, and again of walls. The smallest are left out first.
constexpr double longest_stride = 5;       // Metres in a tick.

// The part of a convex outline where `height(point)` is not negative.
template <class Height>
std::vector<DVec3> cut(const std::vector<DVec3>& outline, Height height) {
    std::vector<DVec3> kept;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const DVec3& a = outline[i];
        const DVec3& b = outline[(i + 1) % outline.size()];
        if (height(a) >= 0) kept.push_back(a);
        if ((height(a) >= 0) != (height(b) >= 0)) kept.push_back(glm::mix(a, b, height(a) / (height(a) - height(b))));
    }
    return kept;
}

std::vector<DVec3> part_within(const DTriangle& triangle, const DBounds& box) {
    std::vector<DVec3> outline{triangle.a, triangle.b, triangle.c};
    for (int axis = 0; axis < 3; ++axis) {
        outline = cut(outline, [&](const DVec3& p) { return p[axis] - box.min[axis]; });
        outline = cut(outline, [&](const DVec3& p) { return box.max[axis] - p[axis]; });
    }
    return outline;
}
} // namespace

class FloorPlan::OutlineCollector final : public FacetSink {
public:
    OutlineCollector(const FloorPlan& plan, const MoverSettings& body)
        : plan_(plan), floors_(plan.area_), walls_(plan.area_), least_normal_y_(sine_cosine(body.max_slope).cosine) {
        floors_.min.y -= body.step_height + body.radius;
        floors_.max.y += body.step_height;
        constexpr double sliver = 0.01; // Metres: a riser of exactly one step is not a wall.
        walls_.min.y += body.step_height + sliver;
        walls_.max.y += std::max(body.crouching_height(), body.step_height + 2 * sliver);
    }

    [[nodiscard]] Region region() const { return {{floors_.min, walls_.max}}; }

    bool add(const Facet& facet) override {
        if (facet.radius > 0) return true; // Balls and characters move, so they are not drawn.
        const bool floor = std::abs(front_normal(facet).y) >= least_normal_y_;
        const std::vector<DVec3> outline = part_within(facet.corners, floor ? floors_ : walls_);
        if (outline.empty()) return true;
        DBounds box;
        std::string text;
        for (const DVec3& corner : outline) {
            box.add(corner);
            const DVec2 at = plan_.on_page(corner);
            text += fmt::format("{}{:.0f} {:.0f}", text.empty() ? 'M' : ' ', at.x, at.y);
        }
        const double size = length(horizontal(box.size()));
        const double share = (box.center().y - floors_.min.y) / std::max(floors_.size().y, 0.01);
        std::set<Outline>& kept = floor ? floor_shapes_ : wall_shapes_;
        kept.insert({size, floor ? std::clamp(static_cast<int>(share * shades), 0, shades - 1) : 0, text + 'z'});
        if (kept.size() > most_shapes) kept.erase(kept.begin());
        return true;
    }

    // Each floor is its own element, since outlines wound both ways would cancel within one.
    [[nodiscard]] std::string svg() const {
        std::string text;
        for (int shade = 0; shade < shades; ++shade) {
            text += fmt::format(R"svg(<g class="floor" color="hsl(40 18% {}%)">)svg", 76 + shade * 3);
            for (const Outline& shape : floor_shapes_)
                if (shape.shade == shade) text += "<path d=\"" + shape.text + "\"/>";
            text += "</g>";
        }
        text += R"(<path class="wall" d=")";
        for (const Outline& shape : wall_shapes_) text += shape.text;
        return text + "\"/>";
    }

private:
    struct Outline {
        double size;
        int shade;
        std::string text;

        auto operator<=>(const Outline&) const = default;
    };

    const FloorPlan& plan_;
    DBounds floors_;
    DBounds walls_;
    double least_normal_y_;
    std::set<Outline> floor_shapes_;
    std::set<Outline> wall_shapes_;
};

FloorPlan::FloorPlan(const Obstacles& obstacles, const DBounds& area, const MoverSettings& body)
    : area_(area), units_per_metre_(page_size / std::max({area.size().x, area.size().z, 0.01})) {
    OutlineCollector sketcher(*this, body);
    obstacles.gather(sketcher.region(), sketcher);
    drawn_ = sketcher.svg();
}

DVec2 FloorPlan::on_page(const DVec3& point) const {
    return DVec2{point.x - area_.min.x, point.z - area_.min.z} * units_per_metre_;
}

void FloorPlan::draw_path(std::span<const DVec3> path, std::string_view style) {
    drawn_ += fmt::format(R"(<path class="{}" d=")", style);
    DVec2 last{0};
    for (std::size_t i = 0; i < path.size(); ++i) {
        const DVec2 at = on_page(path[i]);
        const bool broken = i == 0 || distance(path[i], path[i - 1]) > longest_stride;
        if (!broken && distance(at, last) < 1) continue;
        drawn_ += fmt::format("{}{:.1f} {:.1f}", broken ? 'M' : 'L', at.x, at.y);
        last = at;
    }
    drawn_ += "\"/>";
}

void FloorPlan::draw_box(const DBounds& box, std::string_view style) {
    const DVec2 low = on_page(glm::clamp(box.min, area_.min, area_.max));
    const DVec2 size = glm::max(on_page(glm::clamp(box.max, area_.min, area_.max)) - low, 1.0);
    drawn_ += fmt::format(R"(<rect class="{}" x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}"/>)", style, low.x,
                          low.y, size.x, size.y);
}

void FloorPlan::draw_marker(const DVec3& place, std::string_view style, std::string_view label) {
    const DVec2 at = on_page(place);
    drawn_ += fmt::format(R"(<circle class="{}" cx="{:.1f}" cy="{:.1f}" r="9"/>)", style, at.x, at.y);
    if (label.empty()) return;
    const bool to_the_left = at.x > page_size * 0.8;
    drawn_ += fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}">{}</text>)", at.x + (to_the_left ? -14 : 14),
                          std::max(at.y - 12, 22.0), to_the_left ? "end" : "start", escape_markup(label));
}

std::string FloorPlan::svg() const {
    const DVec2 size = glm::max(on_page(area_.max), 60.0);
    double bar = 0.01;
    while (bar * 10 * units_per_metre_ < page_size / 3) bar *= 10;
    return fmt::format(
        R"(<svg class="plan" viewBox="0 0 {:.0f} {:.0f}" role="img" aria-label="Plan, seen from above">{})"
        R"(<path class="wall" d="M20 {:.0f}v8h{:.1f}v-8"/><text x="20" y="{:.0f}">{:g} m</text></svg>)",
        size.x, size.y, drawn_, size.y - 24, bar * units_per_metre_, size.y - 32, bar);
}
} // namespace amble
