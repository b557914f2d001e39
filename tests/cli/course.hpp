#pragma once
#include <map>

#include <fmt/format.h>

#include "amble/geometry/random.hpp"
#include "cli/program.hpp"

namespace amble::testing {
/// A generated level file that a test can edit. Its lane runs along -Z, through a trigger and over a ledge that takes a
/// jump. Beside the lane are a crate and a shuttle, and far from it a heap of boxes.
struct Course {
    explicit Course(std::uint64_t seed) {
        Random random(seed);
        ledge_height = random.between(0.6, 0.9);
        box("floor", {0, -0.5, 0}, {80, 1, 80});
        box("ledge", {0, ledge_height / 2, -11}, {3, ledge_height, 4});
        box("crate", {random.between(3, 5), 0.41, random.between(-6, -2)}, DVec3(0.8), R"("rigidbody": {"mass": 900})");
        box("shuttle", {-8, 1, -4}, DVec3(2), R"("rail": {"points": [[0, 0.2, 0]], "wait": 9})");
        objects["gate-trigger"] = R"("position": [0, 1, -3], "collider": {"size": [3, 2, 1], "trigger": true})";
        for (int i = 0; i < 6; ++i)
            box(fmt::format("heap {}", i), DVec3{20, 0.6 + 0.7 * i, 20} + horizontal(random.in_cube(0.3)), DVec3(0.6),
                R"("rigidbody": true)");
    }

    void box(const std::string& name, const DVec3& at, const DVec3& size, const std::string& more = "") {
        objects[name] = fmt::format(R"("position": [{}, {}, {}], "mesh": {{"shape": "box", "size": [{}, {}, {}]}}{}{})",
                                    at.x, at.y, at.z, size.x, size.y, size.z, more.empty() ? "" : ", ", more);
    }

    [[nodiscard]] std::string json() const {
        std::string list;
        for (const auto& [name, keys] : objects)
            list += fmt::format(R"({}{{"name": "{}", {}}})", list.empty() ? "" : ",\n", name, keys);
        return fmt::format(R"({{"version": 2, "player": {{{}"spawn": [0, 0, 0]}}, "objects": [{}]}})", player, list);
    }

    /// Walks the lane, and ends on the ledge at z = -11.2.
    static constexpr const char* run = "hold 1.8 forward\nhold 1 forward jump\nhold 0.5\n";

    double ledge_height;
    std::string player; ///< Settings, each with a comma after it.
    std::map<std::string, std::string> objects;
};

class OnACourse : public Program {
protected:
    void save(const Course& course) { folder.write("course.level.json", course.json()); }
    void write_walk(const std::string& name, const std::string& statements) {
        folder.write(name, "format 2\nlevel course.level.json\n" + statements);
    }
    void record(const std::string& name, const std::string& statements) {
        write_walk(name, statements);
        ASSERT_EQ(amble({"replay", name, "--update"}), 0) << output << errors;
    }
};
} // namespace amble::testing
