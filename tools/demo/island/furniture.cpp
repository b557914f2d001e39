#include "demo/island/furniture.hpp"

namespace amble::demo {
void add_lantern(const Mason& mason) {
    mason.lathe({{0, -0.2}, {0.11, -0.2}, {0.18, 0.16}}, 4, {lamplight});
    mason.lathe({{0, 0.16}, {0.25, 0.16}, {0.04, 0.34}, {0, 0.46}}, 4, {iron.trim()});
}

void add_lamp_post(const Mason& mason) {
    mason.lathe({{0.15, 0}, {0.12, 0.6}, {0.06, 0.75}, {0.045, 3.5}, {0.13, 3.6}, {0, 3.6}}, 6, {iron});
    add_lantern(mason.at(upward(3.8)));
}

void add_bench(const Mason& mason) {
    for (const double x : {-0.8, 0.8}) mason.at({x, 0, 0}).block({0.2, 0.42, 0.5}, limestone);
    mason.at(upward(0.42), 90).block({0.6, 0.08, 2.2}, timber);
}

void add_bunting(const Mason& mason, const DVec3& from, const DVec3& to) {
    constexpr std::array colors{red_paint, cream_paint, blue_paint, yellow_paint};
    const int flags = static_cast<int>(distance(from, to) / 0.5);
    const auto on_rope = [&](double flag) {
        const double share = flag / flags;
        return glm::mix(from, to, share) - upward(0.18 * distance(from, to) * share * (1 - share));
    };
    const auto hang = [&](const std::array<DVec3, 4>& corners, const Finish& finish) {
        mason.quad(corners, finish.as(Role::scenery));
        mason.quad({corners[3], corners[2], corners[1], corners[0]}, finish.as(Role::scenery));
    };
    for (int i = 0; i < flags; ++i) {
        const DVec3 tip = on_rope(i + 0.5) - upward(0.38);
        hang({on_rope(i + 0.18), on_rope(i + 0.82), tip, tip}, colors[i % colors.size()]);
        hang({on_rope(i), on_rope(i + 1), on_rope(i + 1) + upward(0.02), on_rope(i) + upward(0.02)}, iron);
    }
}

void add_parapet(const Mason& mason, double length) {
    mason.box({0, 0, -0.18}, {length, 0.75, 0.18}, whitewash);
    mason.box({0, 0.75, -0.24}, {length, 0.85, 0.24}, limestone);
    const int bays = std::max(1, static_cast<int>(length / 5));
    for (int pier = 0; pier <= bays; ++pier) {
        const Mason foot = mason.at({length * pier / bays, 0, 0});
        foot.block({0.56, 1, 0.56}, whitewash);
        foot.at(upward(1)).block({0.7, 0.1, 0.7}, limestone);
    }
}

void add_archway(const Mason& mason, double radius, double jamb_height) {
    constexpr int stones = 9;
    const double inner = radius - 0.03;
    const double outer = radius * 1.2 + 0.08;
    for (int i = 0; i < stones; ++i) {
        const double from = 180.0 * i / stones + 0.5;
        const double to = 180.0 * (i + 1) / stones - 0.5;
        const double reach = i == stones / 2 ? outer + 0.12 : outer;
        mason.prism({on_circle(inner, from), on_circle(reach, from), on_circle(reach, to), on_circle(inner, to)}, -0.1,
                    0.1, limestone.tinted(i % 2 == 0 ? 0xf4ecdc : 0xe2d4b8).trim());
    }
    for (const double x : {-outer, inner})
        mason.box({x, -jamb_height, -0.1}, {x + outer - inner, 0, 0.08}, limestone.trim());
}

void add_window(const Mason& mason, const Finish& shutters) {
    mason.box({-0.42, 0, 0}, {0.42, 1.25, 0.04}, cream_paint.trim());
    for (const double x : {-0.36, 0.02}) {
        for (const double y : {0.06, 0.65})
            mason.quad({DVec3{x, y, 0.05}, {x + 0.34, y, 0.05}, {x + 0.34, y + 0.54, 0.05}, {x, y + 0.54, 0.05}},
                       {&stuff::metal, rgb(0x34495c), Role::trim});
    }
    for (const double x : {-0.85, 0.44}) mason.box({x, 0, 0}, {x + 0.41, 1.25, 0.07}, shutters.trim());
    mason.box({-0.55, -0.1, 0}, {0.55, 0, 0.18}, limestone.trim());
}

void add_door(const Mason& mason, const Finish& boards) {
    constexpr double radius = 0.7;
    constexpr double jamb = 1.7;
    const Mason top = mason.at(upward(jamb));
    std::vector<DVec2> outline{{-radius, -jamb}, {radius, -jamb}};
    for (const DVec2& point : arc(radius, 0, 180, 5)) outline.push_back(point * DVec2{1, 1.06});
    top.prism(outline, 0, 0.03, boards.trim());
    add_archway(top, radius, jamb);
    mason.at({0.45, 1.1, 0.06}).block({0.06, 0.16, 0.06}, brass.trim());
    mason.block({2, 0.08, 0.7}, limestone.trim());
}
} // namespace amble::demo
