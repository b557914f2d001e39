#pragma once
#include <memory>
#include <optional>

#include "amble/audio/sound.hpp"
#include "amble/geometry/transform.hpp"

namespace amble {
/// Mixes sounds through OpenAL. With no sound device every call succeeds, and nothing is heard.
/// OpenAL has one current context, so use all Speakers from one thread.
class Speakers {
public:
    enum class Output {
        device,   ///< The system's default.
        loopback, ///< Nothing plays until render() asks for it.
    };
    static constexpr int loopback_rate = 44100;
    static constexpr std::size_t most_voices = 64; ///< At once. Beyond that, a new sound replaces the faintest.

    enum class Clip : unsigned {};
    enum class Voice : std::uint64_t { none };

    struct PlayParameters {
        std::optional<DVec3> position; ///< If empty, the sound is not positional. Stereo clips ignore it.
        double volume = 1;
        double pitch = 1;
        double distance = 3; ///< Metres within which it is at full volume.
        bool loop = false;
    };

    explicit Speakers(Output output = Output::device);
    ~Speakers();

    [[nodiscard]] bool silent() const { return device_ == nullptr; }

    [[nodiscard]] Clip load(const Sound& sound);
    /// Stops every voice and forgets every clip.
    void clear();

    /// Returns Voice::none if every voice is in use for something louder.
    Voice play(Clip clip, const PlayParameters& tone);
    /// These two do nothing to a voice that has ended.
    void adjust(Voice voice, const PlayParameters& tone);
    void stop(Voice voice);
    [[nodiscard]] bool sounding(Voice voice) const;

    /// Places the listener, facing along the rotation's -Z.
    void listen_from(const DVec3& position, const DQuat& rotation);

    /// For Output::loopback: the next `seconds` of the mix, in stereo.
    [[nodiscard]] Sound render(double seconds);

private:
    struct Device;
    std::unique_ptr<Device> device_;
};
} // namespace amble
