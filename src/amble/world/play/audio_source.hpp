#pragma once
#include <filesystem>

#include "amble/world/archive.hpp"
#include "amble/world/game_object.hpp"

namespace amble {
/// A sound that its object makes. This only says what should be heard; a Soundscape plays it.
class AudioSource : public Component {
public:
    struct Definition {
        std::filesystem::path file; ///< WAV or Ogg. With none, it is silent.
        double volume = 1;
        double pitch = 1;
        double distance = 3;    ///< Metres within which it is at full volume. It halves with each doubling beyond.
        bool positional = true; ///< Off, it is the same everywhere and keeps its stereo: music, wind.
        bool loop = false;
        bool autoplay = true; ///< Off, it waits for play().
    };

    explicit AudioSource(Definition definition) : sound(std::move(definition)), playing_(sound.autoplay) {}

    /// From the beginning, even if it is sounding.
    void play() {
        ++plays_;
        playing_ = true;
    }
    void stop() { playing_ = false; }

    /// Whether it was last told to play. The simulation never learns that a sound has run out.
    [[nodiscard]] bool playing() const { return playing_; }
    /// How often play() has been called.
    [[nodiscard]] std::uint32_t plays() const { return plays_; }

    void exchange(Archive& archive) override {
        archive.field("playing", playing_);
        archive.field("plays", plays_);
    }

    Definition sound; ///< Volume and pitch may be changed while it plays.

private:
    bool playing_;
    std::uint32_t plays_ = 0;
};

/// Plays the object's first AudioSource, if it has one.
inline void play_sound_of(const GameObject& object) {
    if (auto* source = object.get<AudioSource>()) source->play();
}
} // namespace amble
