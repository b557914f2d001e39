#include "amble/world/play/spline.hpp"

#include <algorithm>
#include <stdexcept>

#include "amble/physics/bodies/pool.hpp"

namespace amble {
namespace {
constexpr std::size_t samples_per_span = 64; // Keeps the speed along a tight bend even to about 2%.
constexpr double same_point = 1e-6;          // Metres.
} // namespace

Spline::Spline(const std::vector<DVec3>& points, bool closed) {
    for (const DVec3& point : points) {
        if (!is_finite(point)) throw std::invalid_argument("a path's points must be finite");
        if (points_.empty() || distance(point, points_.back()) > same_point) points_.push_back(point);
    }
    if (points_.size() < 2) throw std::invalid_argument("a path needs at least two different points");
    if (closed && distance(points_.front(), points_.back()) > same_point) points_.push_back(points_.front());

    const DVec3 second = points_[1];
    const DVec3 last_but_one = points_[points_.size() - 2];
    points_.insert(points_.begin(), closed ? last_but_one : 2.0 * points_.front() - second);
    points_.push_back(closed ? second : 2.0 * points_.back() - last_but_one);

    lengths_.push_back(0);
    DVec3 before = points_[1];
    for (std::size_t span = 0; span + 3 < points_.size(); ++span) {
        for (std::size_t sample = 1; sample <= samples_per_span; ++sample) {
            const DVec3 point = on_span(span, static_cast<double>(sample) / samples_per_span);
            lengths_.push_back(lengths_.back() + distance(before, point));
            before = point;
        }
    }
}

DVec3 Spline::on_span(std::size_t span, double share) const {
    // A cubic Hermite curve. Each span lasts the square root of its chord, and the slopes at its ends follow from that.
    const auto chord = [&](std::size_t i) { return points_[span + i + 1] - points_[span + i]; };
    const auto time = [&](std::size_t i) { return std::sqrt(glm::length(chord(i))); };
    const auto slope = [&](std::size_t i) {
        return (chord(i) / time(i) * time(i + 1) + chord(i + 1) / time(i + 1) * time(i)) *
               (time(1) / (time(i) + time(i + 1)));
    };
    const double rest = 1 - share;
    return points_[span + 1] + chord(1) * (share * share * (1 + 2 * rest)) +
           (slope(0) * rest - slope(1) * share) * (share * rest);
}

DVec3 Spline::at(double distance) const {
    if (!(distance > 0)) return points_[1];
    if (distance >= length()) return points_[points_.size() - 2];
    const auto sample = static_cast<std::size_t>(std::ranges::upper_bound(lengths_, distance) - lengths_.begin() - 1);
    const double within = (distance - lengths_[sample]) / (lengths_[sample + 1] - lengths_[sample]);
    return on_span(sample / samples_per_span,
                   (static_cast<double>(sample % samples_per_span) + within) / samples_per_span);
}

void Spline::prefetch() const {
    bodies::prefetch(points_.front(), 4 * sizeof(DVec3));
    bodies::prefetch(lengths_.front(), (samples_per_span + 1) * sizeof(double));
}

DVec3 Spline::direction(double distance) const {
    constexpr double longest_step = 0.01; // Metres to either side, which is nothing beside any bend.
    const double step = std::min(longest_step, length() / 2);
    const double middle = std::clamp(distance, step, length() - step);
    return unit_or_zero(at(middle + step) - at(middle - step));
}
} // namespace amble
