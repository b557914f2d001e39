#pragma once
#include <vector>

#include "amble/geometry/vector.hpp"

namespace amble::detail {
/// The way that the centre of a body's lower sphere went during a tick, for a checker to test leg by leg. A straight
/// line from start to end would not do, since it may cut a corner that the body went round.
class Trail {
public:
    enum class Passage {
        swept,
        teleport,   ///< Through nothing, to where a spawn begins.
        relocation, ///< From there to a place with room. It may leave what the body was put into.
    };
    struct Waypoint {
        DVec3 center;
        double time; ///< How far the bodies' step has gone, from 0 to 1.
        Passage leg; ///< That ends here.
    };

    void restart(const DVec3& center) { points_.assign(1, {center, 0, Passage::teleport}); }
    /// Records the body's position. A return to an earlier point of the same time discards the trial moves since.
    void arrive(const DVec3& center) {
        for (std::size_t i = points_.size(); i > 0 && points_[i - 1].time == time(); --i) {
            if (points_[i - 1].center == center) return points_.resize(i);
            if (points_[i - 1].leg != Passage::swept) break;
        }
        add(center, Passage::swept);
    }
    void add(const DVec3& center, Passage leg) { points_.push_back({center, time(), leg}); }
    /// The body stays at `center` while the bodies move on to `time`.
    void wait(const DVec3& center, double time) {
        arrive(center);
        points_.push_back({center, time, Passage::swept});
    }
    /// The body takes no part in the rest of the step, as when it has been crushed.
    void drop_out(const DVec3& center) { points_.push_back({center, 1, Passage::teleport}); }
    /// Forgets all that came after time 0, so that the step can be followed again.
    void rewind() {
        while (time() > 0) points_.pop_back();
    }

    [[nodiscard]] double time() const { return points_.empty() ? 0 : points_.back().time; }
    [[nodiscard]] const std::vector<Waypoint>& points() const { return points_; }

private:
    std::vector<Waypoint> points_;
};
} // namespace amble::detail
