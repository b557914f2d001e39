#include "amble/import/gltf/clips.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "amble/import/gltf/accessors.hpp"
#include "amble/support/text.hpp"

namespace amble::importing {
namespace {
using Property = AnimationChannel::Property;
using Interpolation = AnimationChannel::Interpolation;

std::optional<Property> property_named(const std::string& path) {
    if (path == "translation") return Property::translation;
    if (path == "rotation") return Property::rotation;
    if (path == "scale") return Property::scale;
    if (path == "weights") return Property::weights;
    return std::nullopt;
}

Interpolation interpolation_of(const Json& sampler) {
    const std::string name = sampler["interpolation"].text_or("LINEAR");
    if (name == "STEP") return Interpolation::step;
    if (name == "CUBICSPLINE") return Interpolation::cubic;
    if (name != "LINEAR") sampler["interpolation"].fail("must be STEP, LINEAR or CUBICSPLINE, not " + quote(name));
    return Interpolation::linear;
}

// Keys stored as small integers are only nearly of unit length. Cubic ones are left, as their tangents go with them.
void normalize_rotations(AnimationChannel& channel, const Json& output) {
    for (std::size_t key = 0; key < channel.times.size(); ++key) {
        const std::span<const double> value = channel.value_at(key);
        const double size = glm::length(glm::dvec4(value[0], value[1], value[2], value[3]));
        if (size == 0) output.fail(fmt::format("has a rotation of zero length at key {}", key));
        if (channel.interpolation == Interpolation::cubic) continue;
        for (std::size_t i = 0; i < 4; ++i) channel.values[4 * key + i] /= size;
    }
}

class GltfClipReader {
public:
    GltfClipReader(GltfDocument& document, const GltfNodes& nodes, const Draft& draft)
        : document_(document), nodes_(nodes), draft_(draft) {}

    AnimationClip read(const Json& source, std::size_t number) {
        AnimationClip clip{.name = source["name"].text_or("")};
        if (clip.name.empty()) clip.name = fmt::format("clip {}", number);
        document_.job.count(channels_, source["channels"].items().size(), limits::channels, "animation channels");
        std::set<std::pair<int, Property>> driven;
        for (const Json& channel : source["channels"].items()) {
            const Json& target = channel.at("target");
            const std::optional<Property> property = property_named(target.at("path").text());
            if (!property || !target["node"].present()) {
                document_.job.warn("the clip " + quote(clip.name) +
                                   " has channels that move no node; they were left out");
                continue;
            }
            static_cast<void>(document_.item("nodes", target["node"]));
            const int place = nodes_.drafted[target["node"].whole()];
            if (place < 0 || !driven.emplace(place, *property).second) continue;
            naming_gltf_node(document_, target["node"].whole(), [&] {
                try {
                    add_channel(GltfDocument::item_of(source["samplers"], channel.at("sampler")),
                                {.node = place, .property = *property}, clip);
                } catch (const JsonError& error) {
                    throw JsonError(error.line, fmt::format("in the clip {}, {}", quote(clip.name), error.what()));
                }
            });
        }
        return clip;
    }

private:
    void add_channel(const Json& sampler, AnimationChannel channel, AnimationClip& clip) {
        channel.interpolation = interpolation_of(sampler);
        channel.times = read_numbers(sampler.at("input"), 1);
        if (channel.times.empty()) sampler["input"].fail("has no keys");
        if (!std::ranges::is_sorted(channel.times)) sampler["input"].fail("has times that go backwards");
        clip.duration = std::max<double>(clip.duration, channel.times.back());

        const bool morphs = channel.property == Property::weights;
        if (channel.property == Property::rotation) channel.width = 4;
        if (morphs) channel.width = draft_.nodes[channel.node].morph_weights.size();
        if (channel.width == 0) return;
        const std::vector<float> values = read_numbers(sampler.at("output"), morphs ? 1 : channel.width);
        const std::size_t needed =
            channel.times.size() * channel.width * (channel.interpolation == Interpolation::cubic ? 3 : 1);
        if (values.size() != needed)
            sampler["output"].fail(
                fmt::format("has {} numbers where its {} keys need {}", values.size(), channel.times.size(), needed));
        channel.values.assign(values.begin(), values.end());
        if (channel.property == Property::rotation) normalize_rotations(channel, sampler["output"]);
        clip.channels.push_back(std::move(channel));
    }

    std::vector<float> read_numbers(const Json& index, std::size_t width) {
        const Json& accessor = document_.item("accessors", index);
        const std::size_t count = shape_of(accessor).count * width;
        document_.job.count(numbers_, count, limits::key_numbers, "numbers in keys");
        std::vector<float> numbers = read_floats(document_, accessor, width);
        if (!std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); }))
            index.fail("has a number that is not finite");
        return numbers;
    }

    GltfDocument& document_;
    const GltfNodes& nodes_;
    const Draft& draft_;
    std::size_t channels_ = 0;
    std::size_t numbers_ = 0;
};
} // namespace

std::vector<AnimationClip> read_gltf_clips(GltfDocument& document, const GltfNodes& nodes, const Draft& draft) {
    const std::span<const Json> sources = document["animations"].items();
    document.job.check_limit(sources.size(), limits::clips, "clips");
    GltfClipReader reader(document, nodes, draft);
    std::vector<AnimationClip> clips;
    clips.reserve(sources.size());
    for (const Json& source : sources) clips.push_back(reader.read(source, clips.size() + 1));
    return clips;
}
} // namespace amble::importing
