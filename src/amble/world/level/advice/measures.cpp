#include "amble/world/level/advice/measures.hpp"

#include <algorithm>
#include <map>

#include "amble/geometry/collision_mesh.hpp"
#include "amble/world/level/advice/triangles.hpp"

namespace amble::planning {
namespace {
// Of the y of a unit normal.
constexpr double level_normal = 0.9;
constexpr double upright_normal = 0.1;

class WeightedMedian {
public:
    void add(double value, double weight) {
        samples_.emplace_back(value, weight);
        total_ += weight;
    }

    [[nodiscard]] double total() const { return total_; }

    [[nodiscard]] std::optional<double> median() {
        std::ranges::sort(samples_);
        double below = 0;
        for (const auto& [value, weight] : samples_) {
            below += weight;
            if (below >= total_ / 2) return value;
        }
        return std::nullopt;
    }

private:
    std::vector<std::pair<double, double>> samples_;
    double total_ = 0;
};

// A lintel is half of a strip that is about as long as a door is wide, with a jamb at each end.
bool is_lintel(const CollisionMesh& mesh, const DTriangle& triangle, double height) {
    std::array sides{triangle.b - triangle.a, triangle.c - triangle.b, triangle.a - triangle.c};
    std::ranges::sort(sides, {}, [](const DVec3& side) { return length_squared(side); });
    const double thickness = length(sides[0]) / height, width = length(sides[1]) / height;
    const DVec3 half_way = centroid_of(triangle) - upward(height / 4);
    return thickness > 0.02 && thickness < 0.25 && width > 0.3 && width < 0.9 && mesh.cast_ray(half_way, sides[1], 1) &&
           mesh.cast_ray(half_way, -sides[1], 1);
}

// A room has walls on two sides at least. A platform that floats, or stands on one pillar, has not.
bool is_in_a_room(const CollisionMesh& mesh, const DVec3& point, double height) {
    constexpr double widest_room = 10; // In heights of its ceiling.
    const std::array ways{DVec3(1, 0, 0), DVec3(-1, 0, 0), DVec3(0, 0, 1), DVec3(0, 0, -1)};
    return std::ranges::count_if(ways, [&](const DVec3& way) {
               return mesh.cast_ray(point, way, widest_room * height).has_value();
           }) >= 2;
}

void measure_head_room(std::span<const DTriangle> triangles, double all_area, BuildingMeasures& measures) {
    const CollisionMesh mesh(triangles);
    const double depth = mesh.bounds().size().y;
    const double resting = 1e-5 * length(mesh.bounds().size()); // A smaller gap is rounding.
    WeightedMedian storeys, doors;
    for (const DTriangle& triangle : triangles) {
        const DVec3 facing = area_vector(triangle);
        const double area = length(facing);
        if (facing.y > -level_normal * area) continue;
        // The underside of a box that rests on a floor, or is sunk in it, is no ceiling.
        const DVec3 middle = centroid_of(triangle);
        if (mesh.cast_ray(middle + upward(resting), upward(-1), 2 * resting, true)) continue;
        const std::optional<MeshRayHit> first = mesh.cast_ray(middle - upward(resting), upward(-1), depth);
        const std::optional<MeshRayHit> floor = mesh.cast_ray(middle - upward(resting), upward(-1), depth, true);
        if (!first || !floor || floor->distance > first->distance + resting || floor->normal.y < level_normal) continue;
        const double height = floor->distance + resting;
        if (is_lintel(mesh, triangle, height))
            doors.add(height, area);
        else if (is_in_a_room(mesh, middle - upward(height / 2), height))
            storeys.add(height, area);
    }
    // Less than this is the underside of a prop or two.
    constexpr double least_ceiling = 0.01, least_lintel = 1e-4; // Of all the area.
    if (storeys.total() > least_ceiling * all_area) measures.storey = storeys.median();
    if (doors.total() > least_lintel * all_area) measures.door = doors.median();
}

// The middles of the level top edges of upright triangles, lowest first, by their length and direction.
using Nosings = std::map<std::pair<double, double>, std::vector<DVec3>>;

Nosings nosings_of(std::span<const DTriangle> triangles, double grain) {
    Nosings nosings;
    for (const DTriangle& triangle : triangles) {
        std::array corners{triangle.a, triangle.b, triangle.c};
        std::ranges::sort(corners, {}, [](const DVec3& corner) { return corner.y; });
        const DVec3 normal = unit_or_zero(area_vector(triangle));
        if (std::abs(normal.y) > upright_normal || corners[2].y - corners[1].y > grain) continue;
        const DVec3 edge = glm::cross(upward(distance(corners[1], corners[2])), normal) / (10 * grain);
        nosings[{std::round(edge.x), std::round(edge.z)}].push_back((corners[1] + corners[2]) / 2.0);
    }
    for (auto& [edge, middles] : nosings)
        std::ranges::sort(middles, {}, [](const DVec3& at) { return std::tuple(at.y, at.x, at.z); });
    return nosings;
}

// Stairs are four like edges, evenly spaced, each higher than the last and further back.
std::optional<double> measure_steps(std::span<const DTriangle> triangles, double grain) {
    constexpr std::ptrdiff_t most_tried = 12; // Edges after each one, which keeps the work linear.
    WeightedMedian rises;
    for (const auto& [key, middles] : nosings_of(triangles, grain)) {
        const DVec3 edge = DVec3(key.first, 0, key.second) * (10 * grain);
        const auto from_height = [&](double y) {
            const auto first = std::ranges::lower_bound(middles, y, {}, [](const DVec3& at) { return at.y; });
            return std::span(first, first + std::min(most_tried, middles.end() - first));
        };
        const auto has_edge_at = [&](const DVec3& place, double tolerance) {
            return std::ranges::any_of(from_height(place.y - tolerance),
                                       [&](const DVec3& at) { return distance(at, place) < tolerance; });
        };
        for (const DVec3& lowest : middles) {
            for (const DVec3& next : from_height(lowest.y + 2 * grain)) {
                const DVec3 step = next - lowest;
                const double going = length(horizontal(step)), width = length(edge);
                const bool like_a_step = going > 0.8 * step.y && going < 3.5 * step.y && width > 2 * step.y &&
                                         std::abs(dot(step, edge)) < 0.1 * going * width;
                if (like_a_step && has_edge_at(next + step, step.y / 10) &&
                    has_edge_at(next + 2.0 * step, step.y / 10)) {
                    rises.add(step.y, width * going);
                    break;
                }
            }
        }
    }
    return rises.median();
}

// The triangles that are not on the shell of `bounds`. That is a dome or a box if `centre` is in the middle of their
// base, and a sphere or a box if it is in the middle of them.
std::optional<std::vector<DTriangle>> inside_sky(std::span<const DTriangle> triangles, const DBounds& bounds,
                                                 const DVec3& centre) {
    const DVec3 radii = bounds.max - centre;
    const auto is_far = [&](const DVec3& corner) { return length((corner - centre) / radii) > 0.9; };
    std::vector<DTriangle> inner;
    std::size_t shell = 0, slanted = 0;
    for (const DTriangle& triangle : triangles) {
        if (!is_far(triangle.a) || !is_far(triangle.b) || !is_far(triangle.c)) {
            inner.push_back(triangle);
            continue;
        }
        const double rise = std::abs(unit_or_zero(area_vector(triangle)).y);
        ++shell;
        slanted += rise > 0.02 && rise < 0.999 ? 1 : 0;
    }
    constexpr std::size_t least_facets = 16; // Of a dome. A pitched roof has fewer.
    const bool round = slanted >= least_facets && 2 * slanted > shell;
    const double height = inner.empty() ? 0 : extent_of(inner).size().y;
    // A box may be a room, unless what stands in it is far lower than furniture would be.
    const bool is_sky = round ? height < radii.y / 2 : height < radii.y / 20 && height > 0;
    return is_sky ? std::optional(std::move(inner)) : std::nullopt;
}
} // namespace

BuildingMeasures measure_buildings(std::span<const DTriangle> triangles) {
    // A ground plane may be of any size, so no triangle counts for more than the few largest do.
    std::vector<double> areas;
    WeightedMedian walls;
    for (const DTriangle& triangle : triangles) {
        const DVec3 facing = area_vector(triangle);
        areas.push_back(length(facing));
        if (std::abs(facing.y) < upright_normal * areas.back())
            walls.add(extent_of({&triangle, 1}).size().y, areas.back());
    }
    constexpr std::size_t few = 4;
    std::ranges::sort(areas, std::greater{});
    double all_area = 0;
    for (const double area : areas) all_area += std::min(area, areas[std::min(few, areas.size() - 1)]);

    BuildingMeasures measures;
    constexpr double least_wall = 0.02; // Of all the area.
    if (walls.total() > least_wall * all_area) measures.wall = walls.median();
    measure_head_room(triangles, all_area, measures);
    measures.step = measure_steps(triangles, 1e-5 * length(extent_of(triangles).size()));
    return measures;
}

bool remove_sky(std::vector<DTriangle>& triangles) {
    const DBounds bounds = extent_of(triangles);
    if (glm::any(glm::lessThanEqual(bounds.size(), DVec3(0)))) return false;
    for (const double height : {bounds.min.y, bounds.center().y}) {
        if (auto inner = inside_sky(triangles, bounds, {bounds.center().x, height, bounds.center().z})) {
            triangles = std::move(*inner);
            return true;
        }
    }
    return false;
}
} // namespace amble::planning
