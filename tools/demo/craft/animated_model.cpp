#include "demo/craft/animated_model.hpp"

namespace amble::demo {
namespace {
template <class Value>
Track sampled_track(Track track, double seconds, int steps, const std::function<Value(double)>& at) {
    for (int step = 0; step <= steps; ++step) {
        const double share = static_cast<double>(step) / steps;
        const Value value = at(share);
        track.times.push_back(static_cast<float>(seconds * share));
        for (int i = 0; i < Value::length(); ++i) track.values.push_back(static_cast<float>(value[i]));
    }
    return track;
}
} // namespace

int AnimatedModel::add_part(std::string name, int parent, const DVec3& position,
                            const std::function<void(const Mason&)>& build) {
    build(Mason(parts.emplace_back(Part{std::move(name), parent, position}).faces));
    return static_cast<int>(parts.size() - 1);
}

Track moving(int part, double seconds, int steps, const std::function<DVec3(double)>& at) {
    return sampled_track({.part = part}, seconds, steps, at);
}

Track turning(int part, double seconds, int steps, const std::function<DQuat(double)>& at) {
    return sampled_track({.part = part, .rotates = true}, seconds, steps, at);
}
} // namespace amble::demo
