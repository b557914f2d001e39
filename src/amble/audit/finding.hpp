#pragma once
#include <filesystem>
#include <string>
#include <vector>

#include "amble/geometry/bounds.hpp"

namespace amble {
/// One problem with a level.
struct Finding {
    enum class Kind {
        hole,        ///< A way out of the level.
        trap,        ///< A place from which one can neither return to the spawn nor fall out.
        unreachable, ///< A trigger or a goal that the search did not reach.
        bug,         ///< A tick that left the body inside something: amble's fault, not the level's.
        forbidden,   ///< A place that the level marks as out of bounds, and that the search reached.
    };

    Kind kind = Kind::hole;
    bool rim = false;  ///< For a hole: it is the open edge of the ground, and `position` is one place on it.
    DVec3 position{0}; ///< A hole's opening, where one lands in a trap, a goal's middle.
    DBounds bounds;    ///< Of the whole problem.
    std::vector<std::string> objects; ///< The names of the objects involved.
    std::string message;
    std::string walk;        ///< The name of its walk file in the audit's folder.
    bool known = false;      ///< Whether the baseline has it.
    std::string script;      ///< The walk without its `level` line. read_findings() omits this and `path`.
    std::vector<DVec3> path; ///< Of the feet, along the walk.

    /// Such as `hole-2`: its walk's name without the extension.
    [[nodiscard]] std::string name() const;
};

/// The findings of an earlier audit, from its folder or its JSON. Throws an Error that names the file and the cause.
[[nodiscard]] std::vector<Finding> read_findings(const std::filesystem::path& folder_or_file);
} // namespace amble
