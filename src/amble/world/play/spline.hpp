#pragma once
#include <vector>

#include "amble/geometry/vector.hpp"

namespace amble {
/// A smooth curve through points, measured along its length. It is the centripetal Catmull-Rom spline, which neither
/// loops nor overshoots far where the points are unevenly spaced. Through two points, it is a straight line.
class Spline {
public:
    /// A closed one joins its last point to its first. A point that repeats the one before is left out.
    /// Throws std::invalid_argument if a point is not finite or fewer than two are left.
    explicit Spline(const std::vector<DVec3>& points, bool closed = false);

    [[nodiscard]] double length() const { return lengths_.back(); }
    /// The point that far along. Past either end it is that end, exactly.
    [[nodiscard]] DVec3 at(double distance) const;
    /// The way that it runs there, of length 1.
    [[nodiscard]] DVec3 direction(double distance) const;
    /// Asks the processor for what at() reads first, which is all of a path of one span.
    void prefetch() const;

private:
    [[nodiscard]] DVec3 on_span(std::size_t span, double share) const;

    std::vector<DVec3> points_;   ///< With one more at each end, to set the direction there.
    std::vector<double> lengths_; ///< From the start to each of the samples that every span is cut into.
};
} // namespace amble
