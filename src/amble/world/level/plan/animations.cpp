#include "amble/world/level/plan/animations.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "amble/model/statistics.hpp"
#include "amble/support/text.hpp"
#include "amble/world/components/character.hpp"
#include "amble/world/play/animation.hpp"
#include "amble/world/play/animation/rig.hpp"
#include "amble/world/play/rail.hpp"

namespace amble::planning {
namespace {
using Property = AnimationChannel::Property;

bool has_component(const PlannedObject& object, std::string_view type) {
    return std::ranges::count(object.components, type, &PlannedComponent::type) > 0;
}

// Whether the matrix is a rotation or a reflection times a uniform scale, so that rotating children are not sheared.
bool is_similarity(const DMat3& linear) {
    constexpr double tolerance = 1e-5;
    const DMat3 products = transpose(linear) * linear;
    const DMat3 excess = products - DMat3(products[0][0]);
    return length(excess[0]) + length(excess[1]) + length(excess[2]) <= tolerance * products[0][0];
}

// Whether it gets a quarter turn from where it starts, and so does more than rock.
bool spins(const AnimationChannel& channel) {
    constexpr double quarter_turn = 0.71; // Just over the cosine of half that angle.
    if (channel.property != Property::rotation) return false;
    const auto rotation_at = [&](std::size_t key) {
        const std::span<const double> xyzw = channel.value_at(key);
        return normalize(glm::dvec4(xyzw[0], xyzw[1], xyzw[2], xyzw[3]));
    };
    for (std::size_t key = 1; key < channel.times.size(); ++key)
        if (std::abs(dot(rotation_at(0), rotation_at(key))) < quarter_turn) return true;
    return false;
}

// For each object, how many things that are drawn or solid it and its descendants are.
std::vector<std::size_t> count_parts(const Plan& plan) {
    std::vector<std::size_t> parts(plan.objects.size());
    for (const ModelCopy& copy : plan.copies)
        for (const declared::NodePhysics& physics : copy.model->physics)
            if (const auto place = copy.place_of(physics.node); place && !physics.volumes.empty()) parts[*place] = 1;
    for (std::size_t i = plan.objects.size() - 1; i > 0; --i) {
        const PlannedObject& object = plan.objects[i];
        const bool is_solid = object.replaced || object.shape || (object.mesh && object.solidity != Solidity::none);
        if (is_solid || (object.mesh && object.drawn)) ++parts[i];
        parts[object.parent] += parts[i];
    }
    return parts;
}

bool spins_whole_level(const Plan& plan, const ModelCopy& copy, const AnimationClip& clip,
                       std::span<const std::size_t> parts) {
    std::set<int> spun;
    for (const AnimationChannel& channel : clip.channels)
        if (const auto place = copy.place_of(channel.node); place && spins(channel))
            spun.insert(static_cast<int>(*place));
    std::size_t count = 0;
    for (const int place : spun) {
        int above = plan.objects[place].parent;
        while (above >= 0 && !spun.contains(above)) above = plan.objects[above].parent;
        if (above < 0) count += parts[place];
    }
    return count > 0 && count == parts[0];
}

void find_turntables(Loader& loader, Plan& plan) {
    const std::vector<std::size_t> parts = count_parts(plan);
    const auto chooses_clips = [](const PlannedObject& object) { return has_component(object, "animation"); };
    const bool chosen = std::ranges::any_of(plan.objects, chooses_clips);
    for (ModelCopy& copy : plan.copies) {
        for (std::size_t clip = 0; parts[copy.holder] == parts[0] && clip < copy.model->clips.size(); ++clip) {
            if (!spins_whole_level(plan, copy, copy.model->clips[clip], parts)) continue;
            copy.still_clips.push_back(clip);
            if (!chosen)
                loader.warn(
                    *copy.source.file,
                    "the clip " + quote(copy.model->clips[clip].name) +
                        " would spin the whole level, so it was left still; an \"animation\" component plays it");
        }
    }
}

void mark_moving_objects(Loader& loader, Plan& plan) {
    const std::vector<Affine> placements = plan.placements();
    for (const ModelCopy& copy : plan.copies) {
        for (const AnimationClip& clip : copy.model->clips) {
            for (const AnimationChannel& channel : clip.channels) {
                const std::optional<std::size_t> place = copy.place_of(channel.node);
                if (!place || channel.property == Property::weights) continue;
                PlannedObject& object = plan.objects[*place];
                if (!std::exchange(object.moves, true) && has_component(object, "rail"))
                    loader.warn(*copy.source.file,
                                "object " + quote(object.name) +
                                    " has both a rail and a clip; with animations on, only the clip moves it");
                object.stretches =
                    object.stretches || channel.property == Property::scale ||
                    (channel.property == Property::rotation && !is_similarity(placements[object.parent].linear));
            }
        }
    }
    for (PlannedObject& object : std::span(plan.objects).subspan(1)) {
        object.moves = object.moves || plan.objects[object.parent].moves;
        object.stretches = object.stretches || plan.objects[object.parent].stretches;
    }
}

std::string counted(std::size_t count, std::string_view thing) {
    return count == 1 ? std::string(thing) : fmt::format("{} {}s", with_thousands(count), thing);
}

void note_optional_features(const Plan& plan, LevelNotes& notes) {
    std::set<const Model*> models;
    std::size_t clips = 0;
    bool damaged = false, physics = false;
    for (const ModelCopy& copy : plan.copies) {
        if (models.insert(copy.model.get()).second) clips += copy.model->clips.size();
        damaged = damaged || !copy.model->animation_fault.empty();
        physics = physics || copy.model->declares_physics;
    }
    if (clips > 0 || damaged)
        notes.optional_features.push_back({Setting::animations, damaged ? "animations" : counted(clips, "animation")});
    if (physics) notes.optional_features.push_back({Setting::gltf_physics, "glTF physics"});
}

bool needs_animation(const Model& model) {
    return !model.clips.empty() || (!model.skins.empty() && !model.physics.empty());
}

// A rail and a clip cannot both place one object, and the clip wins. If the rail had a trigger, its author meant the
// object to wait for the player, so the clip waits for the use key even if it would loop.
void replace_rails(const Plan& plan, const ModelCopy& copy, std::span<GameObject* const> objects,
                   Animation& animation) {
    for (std::size_t clip = 0; clip < copy.model->clips.size(); ++clip) {
        for (const AnimationChannel& channel : copy.model->clips[clip].channels) {
            const std::optional<std::size_t> place = copy.place_of(channel.node);
            Rail* rail = place && channel.property != Property::weights ? objects[*place]->get<Rail>() : nullptr;
            if (rail == nullptr || animation.mode(clip) == Animation::Mode::off) continue;
            const bool chosen = has_component(plan.objects[*place], "animation") ||
                                has_component(plan.objects[copy.holder], "animation");
            if (!chosen && !rail->definition().trigger.empty()) animation.play(clip, {.mode = Animation::Mode::ride});
            objects[*place]->remove(*rail);
        }
    }
}

// The Characters that some node of the clips is part of, in the order of the nodes.
std::vector<GameObject*> walkers_of(const ModelCopy& copy, std::span<GameObject* const> objects) {
    std::set<int> nodes;
    for (const AnimationClip& clip : copy.model->clips)
        for (const AnimationChannel& channel : clip.channels) nodes.insert(channel.node);
    std::vector<GameObject*> walkers;
    for (const int node : nodes) {
        const std::optional<std::size_t> place = copy.place_of(node);
        GameObject* link = place ? objects[*place] : nullptr;
        while (link != nullptr && link->get<Character>() == nullptr) link = link->parent();
        if (link != nullptr && std::ranges::count(walkers, link) == 0) walkers.push_back(link);
    }
    return walkers;
}
} // namespace

void plan_animations(Loader& loader, Plan& plan) {
    if (plan.copies.empty()) return;
    note_optional_features(plan, loader.notes);
    find_turntables(loader, plan);
    mark_moving_objects(loader, plan);
}

void warn_of_unshaped_colliders(Loader& loader, const Plan& plan) {
    for (const ModelCopy& copy : plan.copies) {
        std::set<int> reshaped;
        for (const AnimationClip& clip : copy.model->clips)
            for (const AnimationChannel& channel : clip.channels)
                if (channel.property == Property::weights) reshaped.insert(channel.node);
        for (const SkinBinding& skin : copy.model->skins)
            if (!copy.model->clips.empty()) reshaped.insert(skin.node);
        for (const int node : reshaped) {
            const std::optional<std::size_t> place = copy.place_of(node);
            const PlannedObject* object = place ? &plan.objects[*place] : nullptr;
            if (object == nullptr || !object->mesh || object->solidity == Solidity::none ||
                triangle_count(*object->mesh) <= detail::most_reshaped_triangles)
                continue;
            loader.warn(
                *copy.source.file,
                fmt::format(
                    "object {} collides in its rest pose, as it is reshaped by animation and has over {} triangles",
                    quote(object->name), with_thousands(detail::most_reshaped_triangles)));
        }
    }
}

void add_animations(const Plan& plan, std::span<GameObject* const> objects) {
    for (const ModelCopy& copy : plan.copies) {
        if (!needs_animation(*copy.model)) continue;
        std::vector<Handle> nodes(copy.model->nodes.size());
        for (std::size_t node = 0; node < nodes.size(); ++node)
            if (const auto place = copy.place_of(static_cast<int>(node))) nodes[node] = *objects[*place];
        Animation& animation = objects[copy.holder]->add<Animation>(copy.model, nodes);
        for (const std::size_t clip : copy.still_clips) animation.stop(clip);
    }
}

void finish_animations(const Plan& plan, std::span<GameObject* const> objects) {
    for (const ModelCopy& copy : plan.copies) {
        GameObject& holder = *objects[copy.holder];
        auto* animation = holder.get<Animation>();
        if (animation == nullptr) continue;
        replace_rails(plan, copy, objects, *animation);
        animation->take_over_parts();
        if (has_component(plan.objects[copy.holder], "animation")) continue; // The level has chosen the clips.
        for (GameObject* walker : walkers_of(copy, objects))
            if (const Locomotion locomotion(*animation, *walker); locomotion.has_clips())
                holder.add<Locomotion>(locomotion);
    }
}
} // namespace amble::planning
