#include <algorithm>

#include "amble/geometry/random.hpp"
#include "demo/island/furniture.hpp"
#include "demo/island/layout.hpp"

namespace amble::demo {
namespace {
constexpr double horizon = 3000; // Metres of sea each way.

// One side of the island, along +X, with the sea towards +Z.
void add_sea_wall(const Mason& mason, double length) {
    mason.quad({DVec3{0, sea_level, 0.9}, {length, sea_level, 0.9}, {length, 0, 0.3}, {0, 0, 0.3}}, sandstone.trim());
    mason.box({0, -0.25, 0}, {length, 0, 0.42}, limestone.trim());
    mason.at(upward(sea_level))
        .lathe({{1.7, 0},
                {1.1, -sea_level - 0.3},
                {1.25, -sea_level - 0.3},
                {1.25, -sea_level - 0.02},
                {0, -sea_level - 0.02}},
               10, {sandstone.trim()});
    Random random(mason.seed());
    for (int i = 0; i * 4 < length; ++i) {
        const DVec3 place{i * 4 + random.between(0, 3), sea_level, random.between(1, 3)};
        const DVec3 radii{random.between(1.6, 3.2), random.between(0.8, 2.2), random.between(1.4, 2.4)};
        mason.at(place, random.between(0, 90)).lump(radii, 6, 0.25, {&stuff::rock, rgb(0xb0a494), Role::scenery});
    }
}

// A grid of hills that falls away to the sea, green where it is gentle.
void add_far_island(const Mason& mason, double radius, double height) {
    constexpr int cells = 10;
    const auto ground = [&](int x, int z) {
        const DVec3 place = DVec3{x, 0, z} * (2.0 / cells) - DVec3{1, 0, 1};
        const double mound = 1 - glm::smoothstep(0.0, 1.0, length(place));
        return place * radius + upward(height * mound * Random(mason.at(place).seed()).between(0.65, 1.2) - 1);
    };
    for (int x = 0; x < cells; ++x) {
        for (int z = 0; z < cells; ++z) {
            const std::array corners{ground(x, z), ground(x, z + 1), ground(x + 1, z + 1), ground(x + 1, z)};
            for (const std::size_t i : {1, 2}) {
                const double summit = std::max({corners[0].y, corners[i].y, corners[i + 1].y});
                const DVec3 tint = glm::mix(rgb(0xb8ab8c), rgb(0x66805a), glm::smoothstep(0.0, height * 0.3, summit));
                if (summit > 0)
                    mason.quad({corners[0], corners[i], corners[i + 1], corners[i + 1]},
                               {&stuff::stucco, tint, Role::scenery});
            }
        }
    }
}

void add_boat(const Mason& mason) {
    mason.prism({{-2.4, 0}, {2.2, 0}, {3.2, 0.8}, {-2.7, 0.7}}, -0.8, 0.8, red_paint.as(Role::scenery));
    mason.beam({0.4, 0, 0}, {0.4, 7.6, 0}, 0.12, dark_timber.as(Role::scenery));
    mason.prism({{-2.6, 1.4}, {0.3, 1.3}, {0.3, 7.4}}, -0.02, 0.02, whitewash.as(Role::scenery));
    mason.prism({{0.6, 1.3}, {3.1, 1.1}, {0.6, 6.4}}, -0.02, 0.02, whitewash.as(Role::scenery));
}
} // namespace

void build_shore(const Mason& mason) {
    const DVec3 size = south_east - north_west;
    const DVec3 south_west{north_west.x, 0, south_east.z};
    add_sea_wall(mason.at(south_west), size.x);
    add_sea_wall(mason.at(south_east, 90), size.z);
    add_sea_wall(mason.at({south_east.x, 0, north_west.z}, 180), size.x);
    add_sea_wall(mason.at(north_west, 270), size.z);

    add_parapet(mason.at(south_west), size.x);
    for (const double x : {north_west.x, south_east.x}) {
        add_parapet(mason.at({x, 0, south_east.z - 0.7}, 90), south_east.z - terrace_edge - 1);
        add_parapet(mason.at({x, terrace_height, terrace_edge - 0.25}, 90), terrace_edge - north_west.z - 0.95);
    }
    add_parapet(mason.at(north_west + upward(terrace_height)), size.x);

    const Mason sea = mason.at(upward(sea_level));
    sea.floor({-horizon, 0, -horizon}, {horizon, 0, horizon}, {&stuff::sea, rgb(0x14789e), Role::scenery});
    add_far_island(sea.at({-620, 0, -520}), 420, 130);
    add_far_island(sea.at({-950, 0, 160}), 380, 90);
    add_far_island(sea.at({760, 0, -700}), 520, 170);
    add_far_island(sea.at({420, 0, 260}), 130, 42);
    add_far_island(sea.at({-200, 0, 1100}), 500, 120);
    add_boat(sea.at({-62, 0, 30}, 60));
    add_boat(sea.at({24, 0, 70}, 10));
    add_boat(sea.at({85, 0, -30}, 110));
}
} // namespace amble::demo
