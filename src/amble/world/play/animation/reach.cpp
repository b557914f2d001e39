#include <algorithm>
#include <cmath>

#include "amble/world/command.hpp"
#include "amble/world/components/mesh.hpp"
#include "amble/world/play/animation.hpp"
#include "amble/world/play/animation/rig.hpp"

// Where clips can take things.
namespace amble {
namespace {
template <class Visit>
void each_animation_above(const GameObject& object, Visit visit) {
    for (const GameObject* link = object.parent(); link != nullptr; link = link->parent())
        for (const auto& component : link->components())
            if (const auto* animation = dynamic_cast<const Animation*>(component.get())) visit(*animation);
}

// The times of a channel's keys, and of every tick, or of 2,000 even steps if the clip is long.
std::vector<double> telling_times(const AnimationChannel& channel) {
    constexpr double most_steps = 2000;
    std::vector<double> times(channel.times.begin(), channel.times.end());
    const double end = std::max(times.back(), 0.0), steps = std::min(std::ceil(end * ticks_per_second), most_steps);
    for (int step = 0; step < steps; ++step) times.push_back(end * step / steps);
    return times;
}

// From the node's space to its parent's, through all that the clips which are on can do to it.
DBounds swept_by_clips(const Animation& animation, const detail::AnimatedNode& node, const DBounds& local) {
    DBounds swept;
    std::vector<std::size_t> clips;
    for (const auto& [clip, channel] : node.drivers) {
        if (animation.mode(clip) == Animation::Mode::off) continue;
        if (std::ranges::count(clips, clip) == 0) clips.push_back(clip);
        for (const double seconds : telling_times(*channel)) {
            const auto sampler = [&, only = clip](std::size_t other) {
                return detail::ClipSample{seconds, other == only ? 1.0 : 0.0};
            };
            swept.add(to_affine(node.transform(sampler)) * local);
        }
    }
    if (clips.size() < 2) return swept;
    // One clip may move it while another turns it, at any times: allow for every turn at every place.
    return swept.grown(length(swept.size()));
}
} // namespace

Affine Animation::placement_at(const GameObject& object, std::size_t clip, double seconds) const {
    if (object.parent() == nullptr) return {};
    const detail::AnimatedNode* node = rig_->node_of(object);
    const auto sampler = [&](std::size_t other) {
        return other == clip ? detail::ClipSample{seconds, 1} : detail::ClipSample{time(other), weight(other)};
    };
    return placement_at(*object.parent(), clip, seconds) *
           to_affine(node != nullptr && node->is_placed() ? node->transform(sampler) : object.transform());
}

bool is_animated(const GameObject& object) {
    bool animated = false;
    each_animation_above(object, [&](const Animation& animation) {
        for (const std::size_t clip : animation.clips_moving(object))
            animated = animated || animation.mode(clip) != Animation::Mode::off;
    });
    return animated;
}

std::optional<DBounds> animated_bounds(const GameObject& object, const DBounds& bounds) {
    if (!is_animated(object)) return std::nullopt;
    const auto carried_with = [](const GameObject& carrier, const DBounds& in_world) {
        if (determinant(carrier.placement().linear) == 0) return DBounds{};
        DBounds box = inverse(carrier.placement()) * in_world;
        for (const GameObject* link = &carrier; link->parent() != nullptr; link = link->parent()) {
            DBounds outer = to_affine(link->transform()) * box;
            each_animation_above(*link, [&](const Animation& animation) {
                if (const detail::AnimatedNode* node = animation.rig_->node_of(*link))
                    outer.add(swept_by_clips(animation, *node, box));
            });
            box = outer;
        }
        return box;
    };
    DBounds now = bounds;
    const Mesh* mesh = object.get<Mesh>();
    if (mesh != nullptr && !mesh->morph_weights().empty()) {
        const MeshPose stretched{mesh->pose().joints, std::vector<double>(mesh->morph_weights().size(), 1)};
        now.add(object.placement() * deformed_bounds(*mesh->data(), stretched));
    }
    DBounds all = now;
    all.add(carried_with(object, now));
    for (const Handle& joint : mesh != nullptr ? mesh->joints() : std::span<const Handle>())
        if (joint) all.add(carried_with(*joint, now));
    return all;
}
} // namespace amble
