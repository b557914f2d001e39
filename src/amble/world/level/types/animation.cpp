#include "amble/world/play/animation.hpp"

#include <algorithm>

#include "amble/support/error.hpp"
#include "amble/world/level/types/built_in.hpp"
#include "amble/world/world.hpp"

namespace amble {
namespace {
struct AnimationKeys {
    std::string clip;
    Animation::Options options;
};

void describe_animation(Fields& fields, AnimationKeys& keys) {
    Animation::Options& options = keys.options;
    fields.read("clip", keys.clip, "Its name in the model; if left out, the clips that move this object or its parts");
    fields.choice(
        "mode", options.mode, {"shuttle", "loop", "hold", "ride", "once", "off"},
        "To and fro; round and round; at the end while it is called; the whole way for each call; once; or not at all");
    fields.read("speed", options.speed, "Times the clip's own", {0, 1000});
    fields.read("wait", options.wait, "Seconds before it leaves either end", not_negative);
    fields.object_name("trigger", options.trigger, "The name of a trigger; a character in there calls it");
    fields.read("use", options.use,
                "Whether the use key calls it: in the trigger, or else aiming at or standing on what it moves");
}

std::vector<std::size_t> clips_meant(const Animation& animation, const GameObject& object, const AnimationKeys& keys) {
    if (!keys.clip.empty()) return {animation.clip_named(keys.clip)};
    std::vector<std::size_t> clips = animation.clips_within(object);
    if (clips.empty()) clips = animation.clips_moving(object);
    if (clips.empty()) throw Error("no clip moves it");
    const std::size_t first = clips.front();
    std::erase_if(clips, [&](std::size_t clip) { return animation.mode(clip) == Animation::Mode::off; });
    return clips.empty() ? std::vector{first} : clips;
}

void fit_animation(GameObject& object, const AnimationKeys& keys) {
    if (!object.world().options().settings.animations) return;
    Animation* animation = nullptr;
    for (const GameObject* link = &object; link != nullptr && animation == nullptr; link = link->parent())
        animation = link->get<Animation>();
    if (animation == nullptr) throw Error("it must be on an object that names a model with clips, or on a part of one");
    for (const std::size_t clip : clips_meant(*animation, object, keys)) {
        Animation::Options options = keys.options;
        if (!options.mode && !clip_loops(animation->clips()[clip]))
            options.mode = options.trigger.empty() ? Animation::Mode::ride : Animation::Mode::hold;
        animation->play(clip, options);
    }
}
} // namespace

void add_animation_types(ComponentTypes& types) {
    types.add_prepared<AnimationKeys>(
        "animation", "Chooses how a clip of its model plays", describe_animation,
        [](const AnimationKeys& keys, Site&) { return [keys](GameObject& object) { fit_animation(object, keys); }; });
}
} // namespace amble
