#pragma once
#include <span>
#include <string>
#include <vector>

#include "amble/geometry/transform.hpp"

namespace amble {
/// The keys of one property of one node, as glTF defines them.
struct AnimationChannel {
    enum class Property { translation, rotation, scale, weights };
    enum class Interpolation { step, linear, cubic };

    int node = 0; ///< Into Model::nodes.
    Property property = Property::translation;
    Interpolation interpolation = Interpolation::linear;
    std::size_t width = 3;    ///< Numbers in a value. A rotation is x, y, z, w.
    std::vector<float> times; ///< Seconds, in order. There is at least one.
    /// One value for each key. A cubic channel has three: the in-tangent, the value and the out-tangent.
    std::vector<double> values;

    [[nodiscard]] std::span<const double> value_at(std::size_t key) const {
        return std::span(values).subspan((interpolation == Interpolation::cubic ? 3 * key + 1 : key) * width, width);
    }
};

struct AnimationClip {
    std::string name;
    double duration = 0; ///< Seconds from 0 to its last key.
    std::vector<AnimationChannel> channels;
};

/// Writes the channel's `width` numbers at that time. Outside its keys it holds the nearest. A rotation has length 1.
/// The same bits on any machine.
void sample_channel(const AnimationChannel& channel, double seconds, std::span<double> value);

/// Whether every channel ends on the value that it starts with. A rotation and its negation are the same.
[[nodiscard]] bool ends_as_it_began(const AnimationClip& clip);

/// Whether it ends as it began, or its name ends in "-loop" or "-cycle".
[[nodiscard]] bool clip_loops(const AnimationClip& clip);
} // namespace amble
