#pragma once
#include <array>
#include <map>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "amble/geometry/transform.hpp"

namespace amble::testing {
/// A closed building of square rooms with doors between them, as OBJ text. Openings can be cut anywhere in it.
/// Until it is turned, its first corner is at the origin and it stretches towards +X and +Z.
class Building {
public:
    static constexpr double room = 8;
    static constexpr double storey = 5;

    /// Storeys are joined by stairs along the first room's wall at x = 0.
    Building(int columns, int rows, int storeys = 1) {
        for (int level = 0; level < storeys; ++level)
            for (int row = 0; row < rows; ++row)
                for (int column = 0; column < columns; ++column) add_room({column * room, level * storey, row * room});
        const DVec3 size{columns * room, storeys * storey, rows * room};
        add("roof", {{0, size.y, 0}, size});
        add("wall", {{size.x, 0, 0}, size});
        add("wall", {{0, 0, size.z}, size});
        for (int level = 1; level < storeys; ++level) add_stairs((level - 1) * storey, level % 2 == 0 ? 2 : 0);
    }

    /// The six faces of a box, or the one of a flat box.
    Building& add(const std::string& name, const DBounds& box) {
        for (int axis = 0; axis < 3; ++axis) {
            for (const double at : {box.min[axis], box.max[axis]}) {
                DBounds face = box;
                face.min[axis] = face.max[axis] = at;
                if (face.size()[(axis + 1) % 3] > 0 && face.size()[(axis + 2) % 3] > 0) faces_[name].push_back(face);
                if (box.size()[axis] == 0) break;
            }
        }
        return *this;
    }

    /// Takes away all that is strictly inside `box`.
    Building& cut(const DBounds& box) {
        for (auto& [name, faces] : faces_) {
            std::vector<DBounds> kept;
            for (const DBounds& face : faces) keep_outside(face, box, kept);
            faces = std::move(kept);
        }
        return *this;
    }

    /// An opening in a wall that runs along X, with the middle of its sill at `sill`.
    Building& cut_wall(const DVec3& sill, double width, double height) {
        return cut({sill - DVec3{width / 2, 0, 0.01}, sill + DVec3{width / 2, height, 0.01}});
    }

    Building& cut_floor(const DVec3& middle, double width, double length) {
        const DVec3 half{width / 2, 0.01, length / 2};
        return cut({middle - half, middle + half});
    }

    Building& dig_pit(const DVec3& middle, double width, double depth) {
        const DVec3 half{width / 2, 0, width / 2};
        return add("pit", {middle - half - upward(depth), middle + half}).cut_floor(middle, width, width);
    }

    /// Two crates, by which one can jump to a sill at 2.2 m in the wall at z = 0.
    Building& stack_crates(double x, double y = 0) {
        add("crate", {{x - 0.7, y, 0}, {x + 0.7, y + 1.5, 1.2}});
        return add("crate", {{x - 0.7, y, 1.2}, {x + 0.7, y + 0.75, 2.4}});
    }

    Building& turn(double yaw) {
        turn_ = rotation_about(upward(1), yaw);
        return *this;
    }

    /// Where a point of the plan is once the building is turned.
    [[nodiscard]] DVec3 at(const DVec3& point) const { return turn_ * point; }

    [[nodiscard]] std::string obj() const {
        std::string text;
        for (const auto& [name, faces] : faces_) {
            text += "o " + name + '\n';
            for (const DBounds& face : faces) {
                const int side = face.size().x == 0 ? 1 : 0;
                std::array corners{face.min, face.min, face.max, face.max};
                std::swap(corners[1][side], corners[3][side]);
                for (const DVec3& corner : corners)
                    text += fmt::format("v {:.5f} {:.5f} {:.5f}\n", at(corner).x, at(corner).y, at(corner).z);
                text += "f -4 -3 -2 -1\n";
            }
        }
        return text;
    }

private:
    void add_room(const DVec3& corner) {
        constexpr double door_width = 1.2;
        constexpr double door_height = 2.2;
        add("floor", {corner, corner + DVec3{room, 0, room}});
        for (const int along : {0, 2}) {
            DBounds wall{corner, corner + upward(storey)};
            wall.max[along] += room;
            DBounds door = DBounds{corner, corner + upward(door_height)}.grown(0.01);
            door.min[along] = corner[along] + (room - door_width) / 2;
            door.max[along] = door.min[along] + door_width;
            if (corner[2 - along] == 0)
                faces_["wall"].push_back(wall);
            else
                keep_outside(wall, door, faces_["wall"]);
        }
    }

    void add_stairs(double floor, double x) {
        constexpr int steps = 20;
        constexpr double tread = 0.25;
        constexpr double width = 1.3;
        for (int i = 0; i < steps; ++i)
            add("stairs", {{x, floor + storey * i / steps, 1.5 + tread * i},
                           {x + width, floor + storey * (i + 1) / steps, 1.5 + tread * (i + 1)}});
        cut({{x, floor + storey - 0.01, 3}, {x + width, floor + storey + 0.01, 1.5 + tread * (steps - 1)}});
    }

    static void keep_outside(DBounds face, const DBounds& box, std::vector<DBounds>& kept) {
        if (!all(lessThan(face.min, box.max)) || !all(lessThan(box.min, face.max))) return kept.push_back(face);
        for (int axis = 0; axis < 3; ++axis) {
            if (face.min[axis] < box.min[axis]) {
                kept.push_back(face);
                face.min[axis] = kept.back().max[axis] = box.min[axis];
            }
            if (face.max[axis] > box.max[axis]) {
                kept.push_back(face);
                face.max[axis] = kept.back().min[axis] = box.max[axis];
            }
        }
    }

    std::map<std::string, std::vector<DBounds>> faces_;
    DQuat turn_{1, 0, 0, 0};
};
} // namespace amble::testing
