#include "amble/geometry/angles.hpp"

#include <algorithm>
#include <numbers>

namespace amble {
namespace {
constexpr double radians_per_degree = std::numbers::pi / 180;

// The Taylor series, by Horner's rule. Within 45 degrees the first term left out is below a double's last bit.
SineCosine small_sine_cosine(double radians) {
    const double square = radians * radians;
    double sine = 1;
    double cosine = 1;
    for (int n = 16; n > 0; n -= 2) {
        sine = 1 - sine * (square / (n * (n + 1)));
        cosine = 1 - cosine * (square / (n * (n - 1)));
    }
    return {sine * radians, cosine};
}

// For a tangent from 0 to 1. Halving the angle twice makes the series short.
double small_arc_tangent(double tangent) {
    for (int i = 0; i < 2; ++i) tangent /= 1 + std::sqrt(1 + tangent * tangent);
    double sum = 0;
    for (int n = 23; n > 0; n -= 2) sum = 1.0 / n - tangent * tangent * sum;
    return 4 * tangent * sum / radians_per_degree;
}
} // namespace

double wrap_degrees(double degrees) {
    return std::abs(degrees) <= 180 ? degrees : std::remainder(degrees, 360.0); // Exact, so the same everywhere.
}

SineCosine sine_cosine(double degrees) {
    const double wrapped = wrap_degrees(degrees);
    const int quarters = static_cast<int>(wrapped / 90 + 2.5) - 2;
    const auto [sine, cosine] = small_sine_cosine((wrapped - 90 * quarters) * radians_per_degree);
    switch (quarters) {
    case 0: return {sine, cosine};
    case 1: return {cosine, -sine};
    case -1: return {-cosine, sine};
    default: return {-sine, -cosine};
    }
}

double arc_tangent(double y, double x) {
    const double run = std::abs(x);
    const double rise = std::abs(y);
    if (run == 0 && rise == 0) return 0;
    double degrees = small_arc_tangent(std::min(run, rise) / std::max(run, rise));
    if (rise > run) degrees = 90 - degrees;
    if (x < 0) degrees = 180 - degrees;
    return y < 0 ? -degrees : degrees;
}

DVec3 look_direction(double yaw, double pitch) {
    const SineCosine turn = sine_cosine(yaw);
    const SineCosine tilt = sine_cosine(pitch);
    return {-turn.sine * tilt.cosine, tilt.sine, -turn.cosine * tilt.cosine};
}

double yaw_of(const DVec3& direction) {
    return arc_tangent(-direction.x, -direction.z);
}
} // namespace amble
