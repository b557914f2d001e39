#pragma once
#include <array>
#include <map>
#include <string>

#include "amble/audio/effects.hpp"
#include "amble/audio/speakers.hpp"
#include "amble/geometry/random.hpp"
#include "amble/physics/bodies/definitions.hpp"
#include "amble/world/play/hands.hpp"

namespace amble {
class AudioSource;

/// What a World sounds like: its AudioSources, its characters' steps, landings and shots, and its bodies' impacts.
/// It reads the World and never changes it. Given another World, it starts afresh.
class Soundscape {
public:
    /// `speakers` must outlive it.
    explicit Soundscape(Speakers& speakers) : speakers_(speakers) {}

    /// Call it after each tick: it plays that tick's impacts.
    void hear_tick(const World& world);
    /// Call it each frame: it moves the listener, and plays every other sound since the last call.
    void hear_frame(const World& world, const DVec3& ears, const DQuat& facing);

    /// Why files could not be played. Each is reported once, and its sources are silent.
    [[nodiscard]] std::vector<std::string> take_warnings();

private:
    struct SourceState {
        Speakers::Voice voice = Speakers::Voice::none;
        std::optional<std::uint32_t> plays; ///< The source's count when it was last started, unless it has stopped.
        std::uint64_t frame = 0;            ///< The last frame in which the source existed.
    };
    struct Walker {
        std::uint64_t tick = 0;
        double stride = 0;  ///< Metres since the last footstep.
        double falling = 0; ///< Metres a second.
        Hands::Tally tally;
        std::uint64_t frame = 0;
    };

    void switch_world(const World& world);
    std::optional<Speakers::Clip> clip_of(const AudioSource& source);
    void hear_source(const AudioSource& source);
    void hear_character(const Character& character);
    void play(Effect effect, const std::optional<DVec3>& place, double volume);

    Speakers& speakers_;
    Handle root_;
    std::array<Speakers::Clip, effect_count> effects_{};
    std::map<std::pair<std::filesystem::path, bool>, std::optional<Speakers::Clip>> clips_;
    std::map<std::pair<ObjectId, const AudioSource*>, SourceState> sources_;
    std::map<ObjectId, Walker> walkers_;
    std::vector<std::string> warnings_;
    std::uint64_t frame_ = 0;
    std::map<BodyId, DVec3> velocities_;         ///< Of the bodies that the last tick moved.
    std::vector<std::optional<BodyId>> carried_; ///< Held bodies, whose sudden stops are not impacts.
    Random random_;
};
} // namespace amble
