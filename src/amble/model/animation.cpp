#include "amble/model/animation.hpp"

#include <algorithm>
#include <cmath>

#include "amble/geometry/angles.hpp"

namespace amble {
namespace {
using Property = AnimationChannel::Property;
using Interpolation = AnimationChannel::Interpolation;

glm::dvec4 four_numbers(std::span<const double> value) {
    return {value[0], value[1], value[2], value[3]};
}

void write_unit_rotation(const glm::dvec4& rotation, std::span<double> value) {
    const double size = glm::length(rotation);
    const glm::dvec4 unit = size > 0 ? rotation / size : glm::dvec4(0, 0, 0, 1); // A cubic curve may pass through zero.
    for (int i = 0; i < 4; ++i) value[i] = unit[i];
}

// Spherical linear interpolation, the short way round. The result is not of unit length.
glm::dvec4 slerp_between(const glm::dvec4& from, glm::dvec4 to, double share) {
    if (glm::dot(from, to) < 0) to = -to;
    const double cosine = glm::dot(from, to);
    const double degrees = arc_tangent(glm::length(to - from * cosine), cosine);
    constexpr double straight = 1e-6; // Degrees below which the arc is its chord.
    if (degrees < straight) return glm::mix(from, to, share);
    return from * sine_cosine(degrees * (1 - share)).sine + to * sine_cosine(degrees * share).sine;
}

// The cubic Hermite spline from `key` to the next.
void sample_hermite(const AnimationChannel& channel, std::size_t key, double share, std::span<double> value) {
    const double span = static_cast<double>(channel.times[key + 1]) - channel.times[key];
    const double square = share * share, cube = square * share;
    const std::size_t width = channel.width;
    // In order: this key's value and out-tangent, then the next key's in-tangent and value.
    const double* numbers = channel.value_at(key).data();
    for (std::size_t i = 0; i < width; ++i)
        value[i] = (2 * cube - 3 * square + 1) * numbers[i] + (cube - 2 * square + share) * span * numbers[width + i] +
                   (cube - square) * span * numbers[2 * width + i] + (3 * square - 2 * cube) * numbers[3 * width + i];
}

bool channel_ends_as_it_began(const AnimationChannel& channel, double duration) {
    // Exporters round their keys to floats, and sample curves with a little error.
    constexpr double tolerance = 1e-4, float_rounding = 1e-6;
    std::vector<double> first(channel.width), last(channel.width);
    sample_channel(channel, 0, first);
    sample_channel(channel, duration, last);
    const bool negated =
        channel.property == Property::rotation && glm::dot(four_numbers(first), four_numbers(last)) < 0;
    return std::ranges::equal(first, last, [&](double a, double b) {
        return std::abs(a - (negated ? -b : b)) <= tolerance + float_rounding * std::abs(a);
    });
}
} // namespace

void sample_channel(const AnimationChannel& channel, double seconds, std::span<double> value) {
    const std::vector<float>& times = channel.times;
    // Compared as floats, so that a key at 0.1 s is reached at the sixth tick although its float is a little later.
    const auto next =
        static_cast<std::size_t>(std::ranges::upper_bound(times, static_cast<float>(seconds)) - times.begin());
    const std::size_t key = next == 0 ? 0 : next - 1;
    const std::span<const double> from = channel.value_at(key);
    const bool is_rotation = channel.property == Property::rotation;
    std::ranges::copy(from, value.begin());
    if (next != 0 && next != times.size() && channel.interpolation != Interpolation::step) {
        const std::span<const double> to = channel.value_at(next);
        const double share =
            std::clamp((seconds - times[key]) / (static_cast<double>(times[next]) - times[key]), 0.0, 1.0);
        if (channel.interpolation == Interpolation::cubic)
            sample_hermite(channel, key, share, value);
        else if (is_rotation)
            return write_unit_rotation(slerp_between(four_numbers(from), four_numbers(to), share), value);
        else
            for (std::size_t i = 0; i < channel.width; ++i) value[i] += (to[i] - from[i]) * share;
    }
    if (is_rotation) write_unit_rotation(four_numbers(value), value);
}

bool ends_as_it_began(const AnimationClip& clip) {
    return std::ranges::all_of(clip.channels, [&](const AnimationChannel& channel) {
        return channel_ends_as_it_began(channel, clip.duration);
    });
}

bool clip_loops(const AnimationClip& clip) {
    std::string name = clip.name;
    for (char& letter : name)
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    // Blender names a copy "spin-loop.001".
    if (const std::size_t dot = name.find_last_not_of("0123456789"); dot != std::string::npos && name[dot] == '.')
        name.resize(dot);
    return name.ends_with("-loop") || name.ends_with("-cycle") || ends_as_it_began(clip);
}
} // namespace amble
