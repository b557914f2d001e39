#include "amble/world/play/animation.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "amble/support/error.hpp"
#include "amble/support/text.hpp"
#include "amble/world/archive.hpp"
#include "amble/world/components/character.hpp"
#include "amble/world/components/mesh.hpp"
#include "amble/world/components/rigidbody.hpp"
#include "amble/world/play/animation/rig.hpp"
#include "amble/world/play/audio_source.hpp"
#include "amble/world/play/find.hpp"
#include "amble/world/play/zone.hpp"
#include "amble/world/systems.hpp"

namespace amble {
namespace {
constexpr double fastest_playback = 1000;

bool is_dynamic(const Rigidbody* body) {
    return body != nullptr && body->definition().motion == Motion::dynamic;
}

// The topmost dynamic bodies below an object, other than those that clips place.
void find_loose_bodies(const GameObject& object, const detail::AnimationRig& rig, std::vector<Handle>& found) {
    for (const auto& child : object.children()) {
        if (rig.node_of(*child) != nullptr) continue;
        if (is_dynamic(child->get<Rigidbody>()))
            found.emplace_back(*child);
        else
            find_loose_bodies(*child, rig, found);
    }
}

// The object keeps its place, turn and size in the world.
void move_under(GameObject& parent, GameObject& object) {
    const Affine local = inverse(parent.placement()) * object.placement();
    const DQuat rotation = normalize(conjugate(parent.world_rotation()) * object.world_rotation());
    const DMat3 stretch = transpose(mat3_cast(rotation)) * local.linear;
    object.set_parent(parent);
    object.set_transform({local.offset, rotation, {stretch[0].x, stretch[1].y, stretch[2].z}});
}
} // namespace

Animation::Animation(std::shared_ptr<const Model> model, std::span<const Handle> objects)
    : rig_(std::make_shared<const detail::AnimationRig>(std::move(model), objects)), tracks_(rig_->clips.size()) {
    std::set<std::pair<int, AnimationChannel::Property>> taken;
    for (std::size_t clip = 0; clip < tracks_.size(); ++clip) {
        const std::vector<AnimationChannel>& channels = clips()[clip].channels;
        const auto is_taken = [&](const AnimationChannel& channel) {
            return taken.contains({channel.node, channel.property});
        };
        if (std::ranges::any_of(channels, is_taken)) continue;
        for (const AnimationChannel& channel : channels) taken.emplace(channel.node, channel.property);
        const bool loops = rig_->clips[clip].loops;
        tracks_[clip] = {.mode = loops ? Mode::loop : Mode::ride, .weight = 1, .use = !loops};
    }
}

std::span<const AnimationClip> Animation::clips() const {
    return rig_->model->clips;
}

std::size_t Animation::clip_named(std::string_view name) const {
    std::vector<std::string_view> names;
    for (const AnimationClip& clip : clips()) names.emplace_back(clip.name);
    auto found = std::ranges::find(names, name);
    if (found == names.end()) found = std::ranges::find(names, lower_case(name), lower_case);
    if (found == names.end()) throw Error("the model has no clip named " + quote(name) + suggestion(name, names));
    return static_cast<std::size_t>(found - names.begin());
}

void Animation::play(std::size_t clip, const Options& options) {
    const Track before = tracks_.at(clip);
    if (!(options.wait >= 0 && options.fade >= 0)) throw Error("an animation's wait and fade must be at least 0");
    Track track{.mode = options.mode.value_or(rig_->clips[clip].loops ? Mode::loop : Mode::once), .wait = options.wait};
    if (track.mode == Mode::off) return stop(clip, options.fade);
    track.use = options.use.value_or(options.trigger.empty() && (track.mode == Mode::hold || track.mode == Mode::ride));
    if (!options.trigger.empty()) {
        // From one of its nodes, so that of several triggers with that name it finds the nearest.
        const std::vector<std::size_t>& nodes = rig_->clips[clip].nodes;
        GameObject* first = nodes.empty() ? nullptr : rig_->nodes[nodes.front()].object.get();
        GameObject& trigger = find_nearest(first != nullptr ? *first : object(), options.trigger);
        if (trigger.get<Zone>() == nullptr) trigger.add<Zone>();
        track.trigger = trigger;
    }
    if (before.fade < 0) track.elapsed = time(clip) * ticks_per_second;
    track.weight = options.fade > 0 ? before.weight : 1;
    track.fade = options.fade > 0 ? (1 - track.weight) * tick_seconds / options.fade : 0;
    set_speed(clip, options.speed);
    track.speed = options.speed;
    tracks_[clip] = track;

    changes_.assign(tracks_.size(), Change::none);
    changes_[clip] = Change::jump;
    for (const std::size_t rival : rig_->rivals_of(clip)) {
        if (tracks_[rival].mode != Mode::off) changes_[rival] = Change::jump;
        fade_out(tracks_[rival], options.fade);
    }
    show(changes_);
}

void Animation::stop(std::size_t clip, double fade) {
    fade_out(tracks_.at(clip), fade);
    changes_.assign(tracks_.size(), Change::none);
    changes_[clip] = Change::jump;
    show(changes_);
}

void Animation::fade_out(Track& track, double seconds) {
    if (seconds > 0 && track.weight > 0)
        track.fade = -track.weight * tick_seconds / seconds;
    else
        track = {};
}

void Animation::set_speed(std::size_t clip, double speed) {
    if (!(speed >= 0 && speed <= fastest_playback)) throw Error("an animation's speed must be from 0 to 1000");
    tracks_.at(clip).speed = speed;
}

Animation::Mode Animation::mode(std::size_t clip) const {
    return tracks_.at(clip).fade < 0 ? Mode::off : tracks_[clip].mode;
}

Animation::Options Animation::options(std::size_t clip) const {
    const Track& track = tracks_.at(clip);
    return {.mode = mode(clip), .speed = track.speed, .wait = track.wait, .use = track.use};
}

GameObject* Animation::trigger(std::size_t clip) const {
    return tracks_.at(clip).trigger.value_or(Handle()).get();
}

double Animation::time(std::size_t clip) const {
    const double seconds = tracks_.at(clip).elapsed / ticks_per_second, duration = clips()[clip].duration;
    return tracks_[clip].mode == Mode::loop && duration > 0 ? std::fmod(seconds, duration)
                                                            : std::min(seconds, duration);
}

void Animation::take_over_parts() {
    std::vector<Handle> loose;
    for (const detail::AnimatedNode& node : rig_->nodes) {
        if (!node.object || rig_->clips_carrying(*node.object).empty()) continue;
        if (auto* body = node.object->get<Rigidbody>(); is_dynamic(body)) {
            Rigidbody::Definition definition = body->definition();
            definition.motion = Motion::kinematic;
            body->set_definition(definition);
        }
        find_loose_bodies(*node.object, *rig_, loose);
    }
    for (const Handle& body : loose) move_under(object(), *body);
    for (const auto& [id, mesh] : rig_->reshaped) mesh.reshape_collider();
}

void Animation::on_enable() {
    show_all();
    take_over_parts();
}

void Animation::steer(Track& track, bool called, double length) {
    const bool at_rest = track.elapsed == (track.outbound ? length : 0);
    track.answered = track.answered && (called || !at_rest);
    bool turns = at_rest;
    if (track.mode == Mode::hold) turns = called != track.outbound;
    if (track.mode == Mode::ride) turns = at_rest && called && !track.answered;
    // Waiting is counted in ticks, and only at either end.
    track.waited = turns ? track.waited + 1 : 0;
    if (!turns || (at_rest && track.waited <= track.wait * ticks_per_second)) return;
    track.waited = 0;
    track.outbound = !track.outbound;
    track.answered = true;
}

void Animation::advance_fade(Track& track) {
    constexpr double rounding = 1e-9; // So that a fade ends on the tick that its length names.
    track.weight += track.fade;
    if (track.fade < 0 && track.weight < rounding) track = {};
    if (track.weight > 1 - rounding && track.fade > 0) {
        track.weight = 1;
        track.fade = 0;
    }
}

Animation::Change Animation::advance(std::size_t clip) {
    Track& track = tracks_[clip];
    if (track.mode == Mode::off) return Change::none;
    const double before = time(clip), weight_before = track.weight;
    const bool called = track.called || (!track.use && !visitors(track).empty());
    const bool runs = called || !(track.trigger || track.use);
    const double length = clips()[clip].duration * ticks_per_second;
    const bool was_at_an_end = track.elapsed == 0 || track.elapsed == length;

    if (track.mode == Mode::loop) {
        if (runs) track.elapsed += track.speed;
    } else if (track.mode != Mode::shuttle || runs) {
        if (track.mode == Mode::once)
            track.outbound = track.outbound || runs;
        else
            steer(track, called, length);
        track.elapsed = std::clamp(track.elapsed + (track.outbound ? track.speed : -track.speed), 0.0, length);
        if (was_at_an_end && time(clip) != before) play_sounds(clip);
        if (track.mode == Mode::ride && rig_->clips[clip].closed && track.elapsed == length) {
            track.elapsed = 0;
            track.outbound = false;
        }
    }
    const bool starts_again = track.mode == Mode::loop && time(clip) < before;
    const bool moved = time(clip) != before;

    advance_fade(track);
    if (starts_again && !rig_->clips[clip].closed) return Change::jump;
    return moved || track.weight != weight_before ? Change::smooth : Change::none;
}

void Animation::play_sounds(std::size_t clip) const {
    play_sound_of(object());
    for (const std::size_t node : rig_->clips[clip].nodes)
        if (const GameObject* part = rig_->nodes[node].object.get()) play_sound_of(*part);
}

void Animation::tick() {
    changes_.resize(tracks_.size());
    for (std::size_t clip = 0; clip < tracks_.size(); ++clip) changes_[clip] = advance(clip);
    if (std::ranges::any_of(changes_, [](Change change) { return change != Change::none; })) show(changes_);
}

void Animation::show(std::span<const Change> changes) {
    // The nodes to move, each with whether it jumps. A jump is not a motion, so it sweeps nothing along.
    std::vector<std::pair<std::size_t, bool>> moved;
    for (std::size_t clip = 0; clip < changes.size(); ++clip)
        for (std::size_t i = 0; changes[clip] != Change::none && i < rig_->clips[clip].nodes.size(); ++i)
            moved.emplace_back(rig_->clips[clip].nodes[i], changes[clip] == Change::jump);
    std::ranges::sort(moved);
    std::vector<const detail::ReshapedMesh*> reshaped;
    for (const auto& [id, mesh] : rig_->reshaped)
        if (std::ranges::any_of(mesh.clips, [&](std::size_t clip) { return changes[clip] != Change::none; }))
            reshaped.push_back(&mesh);

    const detail::ClipSampler sampler = [this](std::size_t clip) {
        return detail::ClipSample{time(clip), tracks_[clip].weight};
    };
    for (std::size_t i = 0; i < moved.size(); ++i) {
        const detail::AnimatedNode& node = rig_->nodes[moved[i].first];
        if (!node.object || (i + 1 < moved.size() && moved[i + 1].first == moved[i].first)) continue;
        if (Mesh* mesh = node.source->morph_weights.empty() ? nullptr : node.object->get<Mesh>())
            mesh->set_morph_weights(node.morph_weights(sampler));
        if (!node.is_placed()) continue;
        const Transform transform = node.transform(sampler);
        if (moved[i].second || node.jumps_to(transform, sampler))
            node.place(transform);
        else
            detail::physics_of(world()).travel([&] { node.place(transform); });
    }
    for (const detail::ReshapedMesh* mesh : reshaped) mesh->reshape_collider();
}

void Animation::show_all() {
    changes_.assign(tracks_.size(), Change::jump);
    show(changes_);
}

void Animation::exchange(Archive& archive) {
    for (std::size_t clip = 0; clip < tracks_.size(); ++clip) {
        Track& track = tracks_[clip];
        const std::string prefix = "clip" + std::to_string(clip) + "-";
        archive.field(prefix + "mode", track.mode);
        if (track.mode < Mode::shuttle || track.mode >= Mode::off) {
            track = {};
            continue;
        }
        // A file may hold anything.
        const auto bounded = [&](const char* name, double& value, double least, double most) {
            archive.field(prefix + name, value);
            value = std::clamp(value, least, most);
        };
        constexpr double most_ticks = 1e15;
        bounded("ticks", track.elapsed, 0, most_ticks);
        bounded("speed", track.speed, 0, fastest_playback);
        bounded("weight", track.weight, 0, 1);
        bounded("fade", track.fade, -1, 1);
        archive.field(prefix + "use", track.use);
        archive.field(prefix + "called", track.called);
        if (track.mode == Mode::loop) continue;
        archive.field(prefix + "wait", track.wait);
        archive.field(prefix + "waited", track.waited);
        archive.field(prefix + "outbound", track.outbound);
        archive.field(prefix + "answered", track.answered);
    }
    if (archive.restoring()) show_all();
}
} // namespace amble
