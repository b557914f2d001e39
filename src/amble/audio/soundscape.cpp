#include "amble/audio/soundscape.hpp"

#include <algorithm>
#include <utility>

#include "amble/support/error.hpp"
#include "amble/world/components/camera.hpp"
#include "amble/world/components/character.hpp"
#include "amble/world/components/rigidbody.hpp"
#include "amble/world/play/audio_source.hpp"
#include "amble/world/systems.hpp"
#include "amble/world/world.hpp"

namespace amble {
namespace {
constexpr double stride_length = 1.7; // Metres: a little over two steps a second at a walk.
constexpr double softest_blow = 1.5;  // Metres a second. Slower, a landing or an impact is silent...
constexpr double hardest_blow = 10;   // ...and faster, no louder.
constexpr int most_impacts = 4;       // In one tick; a falling stack would otherwise take every voice.

double volume_of_blow(double speed) {
    return 0.7 * std::min(speed / hardest_blow, 1.0);
}
} // namespace

void Soundscape::switch_world(const World& world) {
    if (root_.get() == &world.root()) return;
    root_ = world.root();
    speakers_.clear();
    clips_.clear();
    sources_.clear();
    walkers_.clear();
    velocities_.clear();
    frame_ = 0;
    for (std::size_t i = 0; i < effect_count; ++i) effects_[i] = speakers_.load(synthesize(static_cast<Effect>(i)));
}

void Soundscape::play(Effect effect, const std::optional<DVec3>& place, double volume) {
    // Vary the pitch at random, or repeats would sound mechanical.
    speakers_.play(effects_[static_cast<std::size_t>(effect)], {place, volume, random_.between(0.88, 1.12)});
}

void Soundscape::hear_tick(const World& world) {
    if (speakers_.silent()) return;
    switch_world(world);
    // A body with no listener reports no collisions, so an impact is detected by a sudden loss of speed.
    const Simulation& simulation = detail::physics_of(world).simulation();
    const std::map<BodyId, DVec3> before = std::exchange(velocities_, {});
    int impacts = 0;
    for (const BodyId body : simulation.moved()) {
        if (!simulation.has(body)) continue;
        if (simulation.definition(body).motion != Motion::dynamic || std::ranges::count(carried_, body) > 0) continue;
        const DVec3 velocity = velocities_[body] = simulation.velocity(body);
        const auto earlier = before.find(body);
        if (earlier == before.end()) continue;
        const DVec3 change = velocity - earlier->second;
        const double blow = std::min(length(change), -dot(earlier->second, unit_or_zero(change)));
        if (blow > softest_blow && impacts++ < most_impacts)
            play(Effect::impact, simulation.pose(body).position, volume_of_blow(blow));
    }
}

void Soundscape::hear_frame(const World& world, const DVec3& ears, const DQuat& facing) {
    if (speakers_.silent()) return;
    switch_world(world);
    ++frame_;
    speakers_.listen_from(ears, facing);
    world.each<AudioSource>([&](const AudioSource& source) { hear_source(source); });
    carried_.clear();
    world.each<Character>([&](const Character& character) { hear_character(character); });

    std::erase_if(walkers_, [&](const auto& entry) { return entry.second.frame != frame_; });
    std::erase_if(sources_, [&](const auto& entry) {
        if (entry.second.frame != frame_) speakers_.stop(entry.second.voice);
        return entry.second.frame != frame_;
    });
}

std::optional<Speakers::Clip> Soundscape::clip_of(const AudioSource& source) {
    const AudioSource::Definition& sound = source.sound;
    const auto [entry, is_new] = clips_.try_emplace({sound.file, sound.positional});
    if (!is_new || sound.file.empty()) return entry->second;
    try {
        entry->second =
            speakers_.load(sound.positional ? mixed_to_mono(read_sound(sound.file)) : read_sound(sound.file));
    } catch (const Error& error) {
        warnings_.emplace_back(error.what());
    }
    return entry->second;
}

void Soundscape::hear_source(const AudioSource& source) {
    const AudioSource::Definition& sound = source.sound;
    SourceState& now = sources_[{source.object().id(), &source}];
    now.frame = frame_;
    const auto clip = clip_of(source);
    if (!clip || !source.playing()) {
        now.plays.reset();
        return speakers_.stop(now.voice);
    }

    // Skip sounds that started before the first frame, or in ticks that have been rewound.
    const bool bygone = (frame_ == 1 && source.plays() > 0) || now.plays > source.plays();
    const bool begun = now.plays != source.plays() && !bygone;
    now.plays = source.plays();
    const auto place = sound.positional ? std::optional(source.object().world_position()) : std::nullopt;
    const Speakers::PlayParameters tone{place, sound.volume, sound.pitch, sound.distance, sound.loop};
    if (!begun && (!sound.loop || speakers_.sounding(now.voice))) return speakers_.adjust(now.voice, tone);
    speakers_.stop(now.voice);
    now.voice = speakers_.play(*clip, tone);
}

void Soundscape::hear_character(const Character& character) {
    const GameObject& object = character.object();
    const Mover& mover = character.mover();
    const Hands* hands = object.get<Hands>();
    const Hands::Tally tally = hands != nullptr ? hands->tally() : Hands::Tally{};
    const std::uint64_t tick = object.world().ticks();
    Walker& walker = walkers_.try_emplace(object.id(), Walker{.tick = tick, .tally = tally}).first->second;
    if (const GameObject* held = hands != nullptr ? hands->held() : nullptr; held != nullptr)
        carried_.push_back(detail::Physics::body_of(*held));
    // The camera's own character makes non-positional sounds, so that they do not trail behind it at speed.
    const auto place = object.get<Camera>() != nullptr ? std::nullopt : std::optional(mover.feet());

    if (mover.grounded() && walker.falling > softest_blow) play(Effect::landing, place, volume_of_blow(walker.falling));
    if ((mover.grounded() || character.climbing()) && tick > walker.tick)
        walker.stride += length(mover.velocity()) * static_cast<double>(tick - walker.tick) * tick_seconds;
    if (walker.stride >= stride_length) play(Effect::footstep, place, mover.state().crouched ? 0.08 : 0.2);
    if (tally.shots > walker.tally.shots) play(Effect::shot, place, 0.3);
    if (tally.throws > walker.tally.throws) play(Effect::swish, place, 0.4);
    if (tally.made > walker.tally.made) play(Effect::pop, place, 0.3);
    const bool free_fall = !mover.state().flying && !character.climbing();
    walker = {tick, std::fmod(walker.stride, stride_length), free_fall ? -mover.velocity().y : 0, tally, frame_};
}

std::vector<std::string> Soundscape::take_warnings() {
    return std::exchange(warnings_, {});
}
} // namespace amble
