#include "amble/navigation/cells.hpp"

#include <algorithm>
#include <mutex>

#include "amble/geometry/facets/sphere_triangle.hpp"
#include "amble/geometry/random.hpp"
#include "amble/navigation/geometry_queries.hpp"

namespace amble::navigation {
namespace {
constexpr double smallest_width = 4.0 / 3; // Radii.
constexpr int top_level = 7;               // 51 m, for the default body.
constexpr int widest_at_an_edge = 2;       // A cell level. MoveTargets, not cells, find the gaps in open ground.
constexpr std::size_t most_plain_facets = 2000;
// In cells. Floors and walls tend to lie at round coordinates, so this keeps cell boundaries away from those.
constexpr double grid_shift = 0.382;

std::int64_t index_of(double coordinate, double width) {
    return static_cast<std::int64_t>(std::floor(coordinate / width + grid_shift));
}
} // namespace

std::size_t CellHash::operator()(const Cell& cell) const {
    std::uint64_t mixed =
        static_cast<std::uint64_t>(cell.level) * 2 + (cell.outside ? 1 : 0) + cell.arrangement.hash() * 16;
    for (const std::int64_t part : {cell.x, cell.y, cell.z})
        mixed = mixed * 0x100001B3U + static_cast<std::uint64_t>(part);
    return Random(mixed).bits();
}

Cell cube_at(const DVec3& point, double width) {
    return {index_of(point.x, width), index_of(point.y, width), index_of(point.z, width)};
}

DBounds bounds_of(const Cell& cube, double width) {
    const DVec3 low = (DVec3(cube.x, cube.y, cube.z) - grid_shift) * width;
    return {low, low + width};
}

Cells::Cells(const SearchLevel& level, double fineness)
    : level_(level), smallest_(level.body().radius * smallest_width / fineness) {}

// However wide a cell is, it is too low to hold two storeys.
double Cells::band(int level) const {
    return std::min(width(level), level_.body().crouching_height());
}

Cell Cells::at(const DVec3& feet) const {
    const auto cube_of = [&](int level) {
        const double shift = grid_shift * (width(level) - smallest_); // So that the cubes of all levels nest.
        Cell cube = cube_at(feet - shift, width(level));
        cube.level = level;
        return cube;
    };
    int level = 0;
    while (level < top_level && is_plain(cube_of(level + 1))) ++level;
    Cell cell = cube_of(level);
    cell.y = index_of(feet.y, band(level));
    return cell;
}

DBounds Cells::patch(const Cell& cell) const {
    DBounds box = bounds_of(cell, width(cell.level));
    const double shift = grid_shift * (width(cell.level) - smallest_);
    const double height = bounds_of(cell, band(cell.level)).center().y;
    return {{box.min.x + shift, height, box.min.z + shift}, {box.max.x + shift, height, box.max.z + shift}};
}

bool Cells::is_plain(const Cell& cube) const {
    {
        const std::shared_lock reading(mutex_);
        if (const auto known = plain_.find(cube); known != plain_.end()) return known->second;
    }
    const bool plain = measure_plain(cube);
    const std::scoped_lock writing(mutex_);
    return plain_[cube] = plain;
}

// Whether a body with its feet anywhere in the cube meets only ground, with no edge unless the cube is small.
bool Cells::measure_plain(const Cell& cube) const {
    const MoverSettings& body = level_.body();
    const double size = width(cube.level);
    const DVec3 centre = bounds_of(cube, size).center() + grid_shift * (size - smallest_);
    const UprightCapsule space{centre - upward(size / 2), size + body.standing_height(),
                               size * std::sqrt(0.5) + body.radius};
    const DBounds reach = DBounds{space.base, space.base + upward(space.shaft)};
    if (std::ranges::any_of(level_.goals(), [&](const LevelVolume& goal) {
            return cube.level > widest_at_an_edge && goal.bounds.overlaps(reach.grown(space.radius)) &&
                   !goal.bounds.contains(reach.grown(space.radius));
        }))
        return false;

    bool in_a_machines_way = false;
    level_.each_machine_near(reach.grown(space.radius), [&](MachineId id) {
        const Machine& machine = level_.machines()[id];
        if (machine.drive == Machine::Drive::loose) return;
        const auto is_here = [&](const LevelVolume& volume) {
            return volume.bounds.overlaps(reach.grown(space.radius));
        };
        for (const Machine::Station& station : machine.stations)
            in_a_machines_way = in_a_machines_way || std::ranges::any_of(station.solids, is_here) ||
                                (cube.level > 1 && std::ranges::any_of(station.triggers, is_here));
    });
    if (in_a_machines_way) return false;

    std::vector<Facet> floors;
    bool plain = true;
    GeometryQueries(level_).each_near(space, [&](const Facet& facet) {
        if (sphere_vs_triangle(space, facet).gap > 0) return true;
        floors.push_back(facet);
        return plain = is_floor(facet, body) && floors.size() < most_plain_facets;
    });
    if (!plain || cube.level <= widest_at_an_edge) return plain;
    return std::ranges::none_of(sharp_edges(floors, body), [&](const Edge& edge) {
        return sphere_vs_triangle(space, {{edge.from, edge.to, edge.to}}).gap < 0;
    });
}
} // namespace amble::navigation
