#include "amble/support/text.hpp"
#include "amble/world/components/character.hpp"
#include "amble/world/level/types/built_in.hpp"
#include "amble/world/play/audio_source.hpp"
#include "amble/world/play/jump_pad.hpp"
#include "amble/world/play/ladder.hpp"
#include "amble/world/play/npc.hpp"
#include "amble/world/play/rail.hpp"
#include "amble/world/play/target.hpp"
#include "amble/world/play/water.hpp"
#include "amble/world/world.hpp"

namespace amble {
namespace {
constexpr Range some_pace{0.01, 1};

void describe_rail(Fields& fields, Rail::Definition& rail) {
    fields.read("points", rail.points, "Where it goes after where it starts, as offsets along its own axes");
    fields.require("points");
    fields.choice("mode", rail.mode, {"shuttle", "loop", "hold", "ride"},
                  "To and fro; round and round; at the end while it is called; or the whole way for each call");
    fields.read("speed", rail.speed, "Metres a second", {0.001, 50});
    fields.read("acceleration", rail.acceleration, "Metres a second, each second", above_zero);
    fields.read("wait", rail.wait, "Seconds before it leaves either end", not_negative);
    fields.read("turn", rail.turn, "Whether it yaws as the path does");
    fields.object_name("trigger", rail.trigger, "The name of a trigger; a character in there calls it");
    fields.read("use", rail.use, "Whether that character must press the use key to call it, and again to end the call");
}

void describe_character(Fields& fields, Settings& settings) {
    MoverSettings& mover = settings.mover;
    fields.choice("body", mover.body, {"capsule", "sphere"}, "Its shape");
    fields.read("radius", mover.radius, setting_meaning(Setting::radius));
    fields.read("height", mover.height, setting_meaning(Setting::height));
    fields.read("step-height", mover.step_height, setting_meaning(Setting::step_height));
    fields.read("max-slope", mover.max_slope, setting_meaning(Setting::max_slope));
    fields.read("speed", mover.speed, setting_meaning(Setting::speed));
    fields.read("gravity", mover.gravity, setting_meaning(Setting::gravity));
    fields.read("acceleration", mover.acceleration, setting_meaning(Setting::acceleration));
    fields.read("braking", mover.braking, setting_meaning(Setting::braking));
    fields.read("air-control", mover.air_control, setting_meaning(Setting::air_control));
}

// A character's look is no obstacle: the mover's own body is.
Fitting prepare_character(const Settings& settings, Site& site) {
    validate(settings.mover);
    site.replace_collision();
    return [own = settings.mover](GameObject& object) {
        // What format 2 changes is the same for every character in a World.
        const Settings& shared = object.world().options().settings;
        Settings all{.mover = own,
                     .mass = shared.mass,
                     .relative_motion = shared.relative_motion,
                     .turn_view = shared.turn_view};
        all.mover.air_brake = shared.mover.air_brake;
        object.add<Character>(all);
    };
}

void describe_patrol(Fields& fields, Patrol::Definition& patrol) {
    fields.read("points", patrol.points, "Offsets from where it begins, along its own axes");
    fields.require("points");
    fields.read("pace", patrol.pace, "A share of the walking speed", some_pace);
    fields.read("wait", patrol.wait, "Seconds at each point", not_negative);
}

void describe_follow(Fields& fields, Follow::Definition& follow) {
    fields.object_name("target", follow.target, "The object's name");
    fields.read("distance", follow.distance, "How near it comes, in metres", not_negative);
    fields.read("range", follow.range, "Metres beyond which it loses interest", above_zero);
    fields.read("pace", follow.pace, "A share of the walking speed", some_pace);
}

void describe_wander(Fields& fields, Wander::Definition& wander) {
    fields.read("range", wander.range, "Metres from where it begins", above_zero);
    fields.read("pace", wander.pace, "A share of the walking speed", some_pace);
    fields.read("wait", wander.wait, "Seconds at each place, on average", not_negative);
    fields.read("seed", wander.seed, "Another number gives another stroll");
}

void describe_ladder(Fields& fields, Ladder::Definition& ladder) {
    fields.read("height", ladder.height, "Metres from the object up to the floor that it leads to", above_zero);
    fields.read("width", ladder.width, "Metres", above_zero);
}

void describe_jump_pad(Fields& fields, JumpPad::Definition& pad) {
    fields.read("height", pad.height, "Of the flight, above the start or the target, whichever is higher",
                {0.01, 1000});
    fields.read("target", pad.target, "Where they land, as an offset along its own axes; straight up if left out");
}

void describe_water(Fields& fields, Water::Definition& water) {
    fields.read("density", water.density, "Kilograms a cubic metre; a body that is less dense floats", {1, 1e5});
    fields.read("drag", water.drag, "How quickly it slows bodies", {0, 1000});
}

void describe_target(Fields& fields, Target::Definition& target) {
    fields.read("speed", target.speed, "The slowest blow that counts, in metres a second", not_negative);
    fields.read("reset", target.reset, "Seconds until it returns; 0 for never", not_negative);
}

struct SoundKeys {
    std::string file;
    AudioSource::Definition sound;
};

void describe_sound(Fields& fields, SoundKeys& keys) {
    fields.file_name("file", keys.file, "A WAV or Ogg file");
    fields.require("file");
    fields.read("volume", keys.sound.volume, "1 for as it was recorded", zero_to_one);
    fields.read("pitch", keys.sound.pitch, "2 for an octave up, and twice as fast", {0.1, 10});
    fields.read("distance", keys.sound.distance, "Metres within which it is at full volume", above_zero);
    fields.read("positional", keys.sound.positional, "Off, it is the same everywhere, as music is");
    fields.read("loop", keys.sound.loop, "Whether it repeats");
    fields.read("autoplay", keys.sound.autoplay, "Off, it waits for the object's rail, jump pad or target");
}

Fitting prepare_sound(const SoundKeys& keys, Site& site) {
    AudioSource::Definition sound = keys.sound;
    if (site.presented()) sound.file = site.find_file(keys.file).value_or("");
    if (site.presented() && sound.file.empty()) site.warn("the sound " + quote(keys.file) + " is missing");
    return [sound](GameObject& object) { object.add<AudioSource>(sound); };
}
} // namespace

void add_play_types(ComponentTypes& types) {
    types.add_prepared<Settings>("character", "Walks as the player does, with its feet at the object",
                                 describe_character, prepare_character);
    types.add<Patrol>("patrol", "Walks its character from point to point", describe_patrol);
    types.add<Follow>("follow", "Keeps its character near an object", describe_follow);
    types.add<Wander>("wander", "Strolls its character about", describe_wander);
    types.add<Rail>("rail", "Carries the object along a curve", describe_rail);
    types.add<Ladder>("ladder", "Lets characters climb the wall at its -Z", describe_ladder);
    types.add<JumpPad>("jump-pad", "Throws characters that enter the object's trigger", describe_jump_pad);
    types.add<Water>("water", "Fills the object's trigger with water, to swim in and to float bodies", describe_water);
    types.add<Target>("target", "Swaps its active and inactive children when it is hit", describe_target);
    types.add_prepared<SoundKeys>("sound", "Plays a sound from the object", describe_sound, prepare_sound);
}
} // namespace amble
