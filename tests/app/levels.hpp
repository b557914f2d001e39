#pragma once
#include <string>

#include <fmt/format.h>

namespace amble::testing {
/// An OBJ of a level square floor around the origin.
inline std::string floor_obj(double height = 0, double half = 500) {
    return fmt::format("v -{1} {0} -{1}\nv -{1} {0} {1}\nv {1} {0} {1}\nv {1} {0} -{1}\nf -4 -3 -2 -1\n", height, half);
}

/// An OBJ of a wall that faces +Z, to add to a floor.
inline std::string wall_obj(double z) {
    return fmt::format("o wall\nv -20 0 {0}\nv 20 0 {0}\nv 20 9 {0}\nv -20 9 {0}\nf -4 -3 -2 -1\n", z);
}
} // namespace amble::testing
