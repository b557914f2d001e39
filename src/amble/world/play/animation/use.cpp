#include <algorithm>
#include <iterator>
#include <utility>

#include "amble/geometry/angles.hpp"
#include "amble/world/components/character.hpp"
#include "amble/world/components/collider.hpp"
#include "amble/world/components/mesh.hpp"
#include "amble/world/play/animation.hpp"
#include "amble/world/play/animation/rig.hpp"
#include "amble/world/play/hands.hpp"
#include "amble/world/play/zone.hpp"
#include "amble/world/world.hpp"

// How Characters call clips.
namespace amble {
namespace {
bool presses_use(const Character* character) {
    return character != nullptr && character->enabled() && character->command().keys.has(Key::use);
}

// The slab test, in the Mesh's own space. A ray that starts inside the box misses it, as it would a collider.
bool ray_meets_box_of(const Mesh& mesh, const Ray& ray) {
    const Affine placement = mesh.object().placement();
    if (!mesh.data() || mesh.data()->bounds.empty() || determinant(placement.linear) == 0) return false;
    const Affine to_mesh = inverse(placement);
    const DVec3 from = to_mesh * ray.from, along = to_mesh.linear * ray.direction;
    const Bounds& box = mesh.data()->bounds;
    double enter = 0, leave = ray.length;
    for (int axis = 0; axis < 3; ++axis) {
        if (along[axis] == 0) {
            if (from[axis] < box.min[axis] || from[axis] > box.max[axis]) return false;
            continue;
        }
        const double low = (box.min[axis] - from[axis]) / along[axis],
                     high = (box.max[axis] - from[axis]) / along[axis];
        enter = std::max(enter, std::min(low, high));
        leave = std::min(leave, std::max(low, high));
    }
    return enter > 0 && enter <= leave;
}

// Whether the ray meets the box of a Mesh with no Collider, on the object or below it.
bool aims_at_intangible(const GameObject& object, const Ray& ray) {
    if (!object.active()) return false;
    const Mesh* mesh = object.get<Mesh>();
    if (mesh != nullptr && object.get<Collider>() == nullptr && ray_meets_box_of(*mesh, ray)) return true;
    return std::ranges::any_of(object.children(), [&](const auto& child) { return aims_at_intangible(*child, ray); });
}

bool aims_at_intangible_part(const detail::AnimationRig& rig, std::size_t clip, const Ray& ray) {
    const auto is_aimed_at = [&](const Handle& part) { return part && aims_at_intangible(*part, ray); };
    for (const auto& [id, mesh] : rig.reshaped)
        if (std::ranges::count(mesh.clips, clip) > 0 && is_aimed_at(mesh.object)) return true;
    return std::ranges::any_of(rig.clips[clip].nodes,
                               [&](std::size_t node) { return is_aimed_at(rig.nodes[node].object); });
}
} // namespace

std::span<const Handle> Animation::visitors(const Track& track) {
    const Zone* zone = track.trigger && *track.trigger ? (*track.trigger)->get<Zone>() : nullptr;
    return zone != nullptr ? zone->visitors() : std::span<const Handle>();
}

bool Animation::answers_use(std::size_t clip) const {
    const Track& track = tracks_[clip];
    const bool is_spent = track.mode == Mode::once || (track.mode == Mode::ride && rig_->clips[clip].closed);
    return track.use && mode(clip) != Mode::off && !(is_spent && track.outbound);
}

std::vector<std::size_t> Animation::clips_moving(const GameObject& object) const {
    std::vector<std::size_t> found = rig_->clips_carrying(object);
    if (const auto mesh = rig_->reshaped.find(object.id()); mesh != rig_->reshaped.end())
        for (const std::size_t clip : mesh->second.clips)
            if (std::ranges::count(found, clip) == 0) found.push_back(clip);
    return found;
}

std::vector<std::size_t> Animation::clips_within(const GameObject& object) const {
    const auto is_within = [&](std::size_t node) {
        const GameObject* link = rig_->nodes[node].object.get();
        while (link != nullptr && link != &object) link = link->parent();
        return link != nullptr;
    };
    std::vector<std::size_t> found;
    for (std::size_t clip = 0; clip < tracks_.size(); ++clip)
        if (std::ranges::any_of(rig_->clips[clip].nodes, is_within)) found.push_back(clip);
    return found;
}

std::vector<std::size_t> Animation::clips_used_by(const Character& character) const {
    std::vector<std::size_t> used;
    if (std::ranges::none_of(tracks_, &Track::use)) return used;
    Ray ray{character.head(), look_direction(character.command().yaw, character.command().pitch), reach};
    std::vector<std::size_t> touched;
    if (const std::optional<Hit> hit = world().cast_ray(ray, {.ignored = &character.object()})) {
        ray.length = hit->distance;
        touched = clips_moving(*hit->object);
    }
    if (const GameObject* ground = character.ground_object())
        std::ranges::copy(clips_moving(*ground), std::back_inserter(touched));

    for (std::size_t clip = 0; clip < tracks_.size(); ++clip) {
        if (!answers_use(clip)) continue;
        const bool calls = tracks_[clip].trigger
                               ? std::ranges::count(visitors(tracks_[clip]), &character.object(), &Handle::get) > 0
                               : std::ranges::count(touched, clip) > 0 || aims_at_intangible_part(*rig_, clip, ray);
        if (calls) used.push_back(clip);
    }
    return used;
}

// The player is a child of the root with a Character, and either Hands or the name "player".
const Character* Animation::player() {
    if (!player_ && std::exchange(searched_at_, world().objects_made()) != world().objects_made())
        for (const auto& child : world().root().children())
            if (child->get<Character>() != nullptr && (child->name() == "player" || child->get<Hands>() != nullptr))
                player_ = *child;
    return player_ ? player_->get<Character>() : nullptr;
}

void Animation::answer_use(std::size_t clip) {
    Track& track = tracks_[clip];
    if (track.mode == Mode::ride)
        track.outbound = !track.outbound;
    else
        track.called = !track.called;
}

void Animation::late_tick() {
    bool waits_for_the_player = false;
    for (std::size_t clip = 0; clip < tracks_.size(); ++clip) {
        if (!answers_use(clip)) continue;
        waits_for_the_player = waits_for_the_player || !tracks_[clip].trigger;
        const auto calls = [](const Handle& visitor) { return visitor && presses_use(visitor->get<Character>()); };
        if (std::ranges::any_of(visitors(tracks_[clip]), calls)) answer_use(clip);
    }
    if (!waits_for_the_player || !presses_use(player())) return;
    for (const std::size_t clip : clips_used_by(*player()))
        if (!tracks_[clip].trigger) answer_use(clip);
}
} // namespace amble
