#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "amble/import/stages/stages.hpp"
#include "amble/support/text.hpp"

namespace amble::importing {
namespace {
using Property = AnimationChannel::Property;

std::vector<double> rest_value(const DraftNode& node, Property property) {
    const auto& [position, rotation, scale] = node.transform;
    switch (property) {
    case Property::translation: return {position.x, position.y, position.z};
    case Property::rotation: return {rotation.x, rotation.y, rotation.z, rotation.w};
    case Property::scale: return {scale.x, scale.y, scale.z};
    default: return node.morph_weights;
    }
}

// Whether two values differ only by the noise of an exporter that works in floats.
bool same_value(Property property, std::span<const double> a, std::span<const double> b) {
    if (a.size() != b.size()) return false;
    double size = 0, difference = 0, sum = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
        size = std::max(size, std::abs(a[i]));
        difference = std::max(difference, std::abs(a[i] - b[i]));
        sum = std::max(sum, std::abs(a[i] + b[i]));
    }
    constexpr double noise = 1e-6, scale_noise = 1e-5; // A scale has been through a matrix and back.
    if (property == Property::rotation) return std::min(difference, sum) <= noise;
    return difference <= (property == Property::scale ? scale_noise * size : noise);
}

bool is_constant(const AnimationChannel& channel) {
    const std::vector<double> zero(channel.width);
    const bool cubic = channel.interpolation == AnimationChannel::Interpolation::cubic;
    for (std::size_t i = 0; i < channel.values.size() / channel.width; ++i) {
        const auto value = std::span(channel.values).subspan(i * channel.width, channel.width);
        const bool is_tangent = cubic && i % 3 != 1;
        if (!same_value(channel.property, is_tangent ? zero : channel.value_at(0), value)) return false;
    }
    return true;
}

// Returns whether the channel changes anything.
bool simplify_channel(AnimationChannel& channel, const DraftNode& node) {
    if (!is_constant(channel)) return true;
    const std::span<const double> first = channel.value_at(0);
    channel.values = std::vector(first.begin(), first.end());
    channel.times = {0};
    channel.interpolation = AnimationChannel::Interpolation::linear;
    return !same_value(channel.property, channel.values, rest_value(node, channel.property));
}

void check_keys(const ImportJob& job, const AnimationClip& clip, const AnimationChannel& channel,
                const DraftNode& node) {
    constexpr double largest_factor = 1e6, longest_clip = 1e6; // The second is in seconds: over eleven days.
    const double most = channel.property == Property::translation ? limits::distance : largest_factor;
    const auto fail = [&](std::string_view what, double limit) {
        job.fail(fmt::format("node {}: the clip {} has a key whose {} is not a number within the limit of {:g}",
                             quote(node.name), quote(clip.name), what, limit));
    };
    if (!std::ranges::all_of(channel.values, [&](double value) { return std::abs(value) <= most; }))
        fail("value", most);
    if (!(clip.duration <= longest_clip)) fail("time", longest_clip);
}
} // namespace

void simplify_clips(Draft& draft) {
    for (AnimationClip& clip : draft.clips) {
        std::vector<AnimationChannel> kept;
        for (AnimationChannel& channel : clip.channels)
            if (simplify_channel(channel, draft.nodes[channel.node])) kept.push_back(std::move(channel));
        clip.channels = std::move(kept);
    }
}

void check_clips(ImportJob& job, Draft& draft) {
    job.keep_fault(job.model.animation_fault, [&] {
        for (const AnimationClip& clip : draft.clips)
            for (const AnimationChannel& channel : clip.channels)
                check_keys(job, clip, channel, draft.nodes[channel.node]);
    });
    if (!job.model.animation_fault.empty()) draft.clips.clear();
}
} // namespace amble::importing
