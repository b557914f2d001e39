#pragma once
#include <set>

#include "amble/replay/format/recording.hpp"

namespace amble::detail {
/// Holds the fields that a game lists with Archive::checked() to their recorded values. One may be off for a single
/// checkpoint, since after a harmless edit a point may be scored a tick later. Each is reported once.
class CheckedFields {
public:
    /// `start` is the state before the first tick.
    CheckedFields(WorldState start, const Recording& recording, double tolerance);

    /// What has newly gone wrong, a line for each field; or empty. Call it for each checkpoint, in order.
    /// The objects in `ignored` are not compared.
    [[nodiscard]] std::string at(const Checkpoint& checkpoint, const WorldState& actual, const WorldState& ignored);

private:
    using Field = std::pair<std::string, std::string>; ///< An object's key, and a name.

    WorldState recorded_;
    Tick last_tick_;
    double tolerance_;
    std::set<Field> off_; ///< At the checkpoint before.
    std::set<Field> reported_;
};
} // namespace amble::detail
