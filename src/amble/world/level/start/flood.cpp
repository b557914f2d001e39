#include "amble/world/level/start/flood.hpp"

#include <algorithm>

#include "amble/geometry/facets/sphere_triangle.hpp"
#include "amble/world/components/rigidbody.hpp"
#include "amble/world/play/animation.hpp"
#include "amble/world/play/rail.hpp"
#include "amble/world/play/target.hpp"

namespace amble::planning {
namespace {
// In heights of the body.
constexpr double lattice_stride = 0.25; // Less than the width of any door.
constexpr double highest_ceiling = 20;  // What is higher is the sky.
constexpr double deepest_look = 40;     // Above and below the start.

constexpr std::array<std::pair<int, int>, 4> lattice_steps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

bool can_move(const GameObject* object) {
    for (const GameObject* link = object; link != nullptr; link = link->parent()) {
        const auto* body = link->get<Rigidbody>();
        const auto* animation = link->get<Animation>();
        if ((body != nullptr && body->definition().motion != Motion::fixed) || link->get<Rail>() != nullptr ||
            link->get<Target>() != nullptr || (animation != nullptr && !animation->clips_moving(*object).empty()))
            return true;
    }
    return false;
}
} // namespace

FloorFlood::FloorFlood(const World& world, const MoverSettings& body, const DVec3& start, double most_area)
    : world_(world), body_(body), start_(start), stride_(lattice_stride * body.standing_height()) {
    const std::vector<Crossing>& crossings = column_at({0, 0}).crossings;
    const auto nearest =
        std::ranges::min_element(crossings, {}, [&](const Crossing& at) { return std::abs(at.height - start.y); });
    if (nearest != crossings.end() && std::abs(nearest->height - start.y) < stride_)
        reach({{0, 0}, static_cast<std::size_t>(nearest - crossings.begin())});
    extend(most_area);
}

void FloorFlood::extend(double most_area) {
    while (!complete() && area() < most_area) {
        const Cell cell = cells_[next_++];
        for (const auto& [x, z] : lattice_steps) step(cell, {cell.place.first + x, cell.place.second + z});
    }
}

DVec3 FloorFlood::point_at(Place place, double height) const {
    return {start_.x + place.first * stride_, height, start_.z + place.second * stride_};
}

FloorFlood::Column& FloorFlood::column_at(Place place) {
    const auto [known, added] = columns_.try_emplace(place);
    if (added) {
        const double depth = deepest_look * body_.standing_height();
        known->second.crossings = crossings_at(world_.obstacles(), point_at(place, start_.y - depth), start_.y + depth);
        known->second.reached.resize(known->second.crossings.size());
    }
    return known->second;
}

void FloorFlood::reach(Cell cell) {
    Column& column = column_at(cell.place);
    column.reached[cell.crossing] = true;
    cells_.push_back(cell);
    const std::vector<Crossing>& all = column.crossings;
    const double floor = all[cell.crossing].height, height = body_.standing_height();
    bounds_.add(point_at(cell.place, floor));
    if (const std::size_t above = cell.crossing + 1;
        above < all.size() && all[above].height - floor < highest_ceiling * height) {
        ++roofed_;
        backs_of_ceilings_ += all[above].faces_up() ? 1 : 0;
        top_ = std::max(top_, all[above].height);
    }
    // The gap under the floor itself, or under the slab that it is the top of.
    const auto has_room_under = [&](std::size_t i) { return i > 0 && all[i].height - all[i - 1].height >= height; };
    if (has_room_under(cell.crossing) || (cell.crossing > 0 && has_room_under(cell.crossing - 1))) ++above_a_storey_;
}

bool FloorFlood::is_open(Place from, Place to, double height) {
    const DVec3 a = point_at(from, height), b = point_at(to, height);
    const std::optional<Facet> wall = first_in_the_way(world_.obstacles(), a, b);
    if (!wall) return true;
    ++walls_;
    backs_of_walls_ += glm::dot(front_normal(*wall), b - a) > 0 ? 1 : 0;
    has_exit_ = has_exit_ || can_move(world_.object_of(wall->id));
    return false;
}

void FloorFlood::step(Cell from, Place to) {
    const auto ceiling = [](const Column& column, std::size_t i) {
        return i + 1 < column.crossings.size() ? column.crossings[i + 1].height : std::numeric_limits<double>::max();
    };
    const Column& here = column_at(from.place);
    const Column& there = column_at(to);
    const double floor = here.crossings[from.crossing].height, roof = ceiling(here, from.crossing);
    const double crouched = body_.crouching_height();
    const double climb = std::max(body_.jump_height + body_.step_height, stride_);

    // Any storey of the next column that shares room for the body with this one may be stepped into.
    for (std::size_t i = 0; i < there.crossings.size(); ++i) {
        const double next = there.crossings[i].height, sill = std::max(floor, next);
        if (next > floor + climb) break;
        if (there.reached[i] || std::min(roof, ceiling(there, i)) - sill < crouched) continue;
        const bool walkable = there.crossings[i].walkable(body_);
        if ((!walkable && next > floor) || !is_open(from.place, to, sill + crouched / 2)) continue;
        if (walkable && next >= floor - climb)
            reach({to, i});
        else
            has_exit_ = true;
    }
    const bool bottomless = there.crossings.empty() || there.crossings.front().height > floor + crouched;
    if (bottomless && is_open(from.place, to, floor + crouched / 2)) has_exit_ = true;
}

const FloorFlood::Column* FloorFlood::column_near(const DVec3& point) const {
    if (!bounds_.grown(stride_).contains(DVec3(point.x, bounds_.min.y, point.z))) return nullptr;
    const DVec3 steps = glm::round((point - start_) / stride_);
    const auto found = columns_.find({static_cast<int>(steps.x), static_cast<int>(steps.z)});
    return found == columns_.end() ? nullptr : &found->second;
}

bool FloorFlood::contains(const DVec3& floor) const {
    const Column* column = column_near(floor);
    for (std::size_t i = 0; column != nullptr && i < column->crossings.size(); ++i)
        if (column->reached[i] && std::abs(column->crossings[i].height - floor.y) < stride_) return true;
    return false;
}

bool FloorFlood::surrounds(const DVec3& point) const {
    constexpr int farthest = 6; // Strides: past a bed or a pillar.
    if (point.y <= bounds_.min.y || point.y >= top()) return false;
    return std::ranges::all_of(lattice_steps, [&](const Place& way) {
        for (int strides = 1; strides <= farthest; ++strides) {
            const Column* column = column_near(point + DVec3(way.first, 0, way.second) * (strides * stride_));
            if (column != nullptr && std::ranges::count(column->reached, true) > 0) return true;
        }
        return false;
    });
}

bool FloorFlood::is_roofed() const {
    return 10 * roofed_ > 9 * cells_.size();
}

bool FloorFlood::is_inside_out() const {
    return 3 * backs_of_walls_ >= 2 * walls_ && 3 * backs_of_ceilings_ >= 2 * roofed_ && walls_ + roofed_ > 0;
}

bool FloorFlood::is_above_a_storey() const {
    return 3 * above_a_storey_ > cells_.size();
}
} // namespace amble::planning
