#pragma once
#include <map>

#include "amble/world/level/start/floors.hpp"
#include "amble/world/world.hpp"

namespace amble::planning {
/// The floor that a body can walk, crouch and jump about on from one point: a flood fill of a lattice, with thin lines
/// for the body. It leaks through gaps that the body would not fit, so what it finds closed is surely closed.
class FloorFlood {
public:
    /// Floods until the floor ends, or until it has reached about `most_area` square metres.
    FloorFlood(const World& world, const MoverSettings& body, const DVec3& start, double most_area);

    /// Floods on, to a larger limit.
    void extend(double most_area);

    /// Whether the floor ended before the limit.
    [[nodiscard]] bool complete() const { return next_ == cells_.size(); }
    [[nodiscard]] double area() const { return static_cast<double>(cells_.size()) * stride_ * stride_; }
    [[nodiscard]] const DBounds& bounds() const { return bounds_; }
    [[nodiscard]] bool contains(const DVec3& floor) const;
    /// Whether the point is above the floor and under its ceiling, with floor on all four sides, as furniture is.
    [[nodiscard]] bool surrounds(const DVec3& point) const;

    /// Whether it met a drop, or something that can move, such as a door.
    [[nodiscard]] bool has_exit() const { return has_exit_; }
    /// Whether nearly all of it has a ceiling.
    [[nodiscard]] bool is_roofed() const;
    /// Whether most of its walls and ceilings are seen from behind, as they are from inside a block.
    [[nodiscard]] bool is_inside_out() const;
    /// Whether a third of it has room for the body underneath, as a roof has.
    [[nodiscard]] bool is_above_a_storey() const;
    /// The height of its highest ceiling, or else of its highest floor.
    [[nodiscard]] double top() const { return std::max(top_, bounds_.max.y); }

private:
    using Place = std::pair<int, int>;
    struct Column {
        std::vector<Crossing> crossings;
        std::vector<bool> reached; ///< For each crossing.
    };
    struct Cell {
        Place place;
        std::size_t crossing;
    };

    [[nodiscard]] DVec3 point_at(Place place, double height) const;
    [[nodiscard]] const Column* column_near(const DVec3& point) const;
    Column& column_at(Place place);
    void reach(Cell cell);
    void step(Cell from, Place to);
    bool is_open(Place from, Place to, double height);

    const World& world_;
    const MoverSettings& body_;
    DVec3 start_;
    double stride_;
    std::map<Place, Column> columns_;
    std::vector<Cell> cells_; ///< In the order reached. Those from `next_` on are still to be stepped from.
    std::size_t next_ = 0;
    DBounds bounds_;
    double top_ = std::numeric_limits<double>::lowest();
    bool has_exit_ = false;
    std::size_t roofed_ = 0;
    std::size_t above_a_storey_ = 0;
    std::size_t walls_ = 0;
    std::size_t backs_of_walls_ = 0;
    std::size_t backs_of_ceilings_ = 0;
};
} // namespace amble::planning
