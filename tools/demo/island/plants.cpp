#include "amble/geometry/random.hpp"
#include "demo/island/furniture.hpp"

namespace amble::demo {
namespace {
constexpr Finish bark{&stuff::rock, rgb(0x7a6048)};
} // namespace

void add_leaves(const Mason& mason, const DVec3& radii, int count, unsigned color) {
    Random random(mason.seed() + color);
    const double half = glm::clamp(length(radii) * 0.36, 0.3, 0.62);
    for (int i = 0; i < count; ++i) {
        const DVec3 out = random.direction();
        const DVec3 facing = normalize(out + random.direction() * 0.7);
        const DVec3 right = normalize(cross(facing, random.direction())) * half;
        const DVec3 up = cross(facing, right);
        const DVec3 middle = out * radii;
        const double light = 0.88 + 0.12 * out.y + random.between(-0.07, 0.07);
        Face face{.corners = {middle - right - up, middle + right - up, middle + right + up, middle - right + up},
                  .uvs = {DVec2{0, 1}, {1, 1}, {1, 0}, {0, 0}},
                  .finish = {&stuff::leaves, rgb(color) * light, Role::scenery}};
        face.normals.fill(normalize(out + upward(0.6)));
        mason.add(face);
    }
}

void add_bush(const Mason& mason, double radius, unsigned color) {
    const DVec3 radii = DVec3{1, 0.8, 1} * radius;
    mason.lump(radii * 0.8, 6, 0.12, {&stuff::foliage, rgb(0x557a38), Role::trim});
    add_leaves(mason, radii * 0.88, static_cast<int>(10 + 26 * radius), color);
}

void add_creeper(const Mason& mason, double width, double drop) {
    constexpr double spacing = 0.42;
    Random random(mason.seed());
    const int strands = static_cast<int>(width / spacing / 2);
    for (int strand = -strands; strand <= strands; ++strand) {
        const double length = drop * random.between(0.35, 1) * (1 - 0.7 * std::abs(strand) / strands);
        for (int tuft = 0; tuft * spacing < length; ++tuft) {
            const DVec3 place = DVec3{strand * spacing, -tuft * spacing, 0.12} + random.in_cube(0.1);
            add_leaves(mason.at(place), {0.15, 0.15, 0.05}, 3, leaf_green);
            if (random.chance(0.7))
                add_leaves(mason.at(place + DVec3{0, 0, 0.14}), {0.15, 0.15, 0.05}, 3, blossom_pink);
        }
    }
}

void add_tree(const Mason& mason, unsigned color) {
    Random random(mason.seed());
    mason.lathe({{0.3, 0}, {0.19, 0.4}, {0.15, 1.9}, {0, 2.2}}, 7, {bark});
    add_bush(mason.at(upward(3.7)), 1.25, color);
    for (int bough = 0; bough < 4; ++bough) {
        const double turn = bough * 90 + random.between(0, 50);
        const DVec3 end = around(1.15, turn, random.between(2.7, 3.2));
        mason.beam(upward(1.7), end, 0.13, bark.trim());
        add_bush(mason.at(end), 0.95, color);
    }
}

void add_cypress(const Mason& mason, double height) {
    constexpr unsigned green = 0x4a7440;
    const std::vector<DVec2> crown{{0, 0.09}, {0.45, 0.12}, {0.66, 0.25}, {0.62, 0.48}, {0.38, 0.75}, {0, 1}};
    mason.lathe({{0.25, 0}, {0.18, 0.4}, {0.18, 1.6}, {0, 2}}, 6, {bark});
    std::vector<DVec2> profile = crown;
    for (DVec2& point : profile) point.y *= height;
    mason.lathe(profile, 8, {{&stuff::foliage, rgb(green), Role::trim}});
    for (std::size_t i = 1; i + 2 < profile.size(); ++i) {
        const DVec2 middle = (profile[i] + profile[i + 1]) / 2.0;
        add_leaves(mason.at(upward(middle.y)), {middle.x, height * 0.17, middle.x}, 22, green);
    }
}

void add_pot(const Mason& mason, unsigned color) {
    mason.lathe({{0.16, 0}, {0.29, 0.28}, {0.27, 0.46}, {0.31, 0.52}, {0, 0.5}}, 8, {clay.trim()});
    add_leaves(mason.at(upward(0.68)), {0.2, 0.12, 0.2}, 7, leaf_green);
    add_leaves(mason.at(upward(0.8)), {0.22, 0.16, 0.22}, 8, color);
}
} // namespace amble::demo
