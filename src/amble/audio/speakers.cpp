#include "amble/audio/speakers.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>

#include <al.h>

#include "amble/audio/loopback.hpp"
#include "amble/support/platform/console.hpp"

namespace amble {
namespace {
// Having no device is not an error, but OpenAL and each driver that it tries write to standard error as if it were.
// Those messages are muted unless the user has set ALSOFT_LOGLEVEL.
ALCdevice* open_quietly() {
    std::optional<MutedErrors> muted;
    if (std::getenv("ALSOFT_LOGLEVEL") == nullptr) muted.emplace();
    return alcOpenDevice(nullptr);
}
} // namespace

struct Speakers::Device {
    struct Channel {
        ALuint source = 0;
        Voice voice = Voice::none;
        PlayParameters tone;

        [[nodiscard]] bool busy() const {
            ALint state = AL_STOPPED;
            alGetSourcei(source, AL_SOURCE_STATE, &state);
            return state == AL_PLAYING;
        }
    };

    Device(ALCdevice* opened, ALCcontext* made, Output kind) : device(opened), context(made), output(kind) {
        alcMakeContextCurrent(context);
        for (Channel& channel : channels) alGenSources(1, &channel.source);
    }
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;

    ~Device() {
        clear();
        for (const Channel& channel : channels) alDeleteSources(1, &channel.source);
        alcMakeContextCurrent(nullptr);
        alcDestroyContext(context);
        alcCloseDevice(device);
    }

    void clear() {
        alcMakeContextCurrent(context);
        for (const Channel& channel : channels) {
            alSourceStop(channel.source);
            alSourcei(channel.source, AL_BUFFER, 0);
        }
        alDeleteBuffers(static_cast<ALsizei>(buffers.size()), buffers.data());
        buffers.clear();
    }

    Channel* channel_of(Voice voice) {
        alcMakeContextCurrent(context);
        const auto found = std::ranges::find(channels, voice, &Channel::voice);
        return voice != Voice::none && found != channels.end() ? &*found : nullptr;
    }

    [[nodiscard]] double loudness(const PlayParameters& tone) const {
        return tone.volume *
               (tone.position ? tone.distance / std::max(tone.distance, distance(*tone.position, ears)) : 1);
    }

    // Positions are relative to the listener, since floats lose precision far from the origin.
    void tune(const Channel& channel) const {
        const PlayParameters& tone = channel.tone;
        const Vec3 offset = tone.position ? conjugate(facing) * (*tone.position - ears) : DVec3(0);
        alSource3f(channel.source, AL_POSITION, offset.x, offset.y, offset.z);
        alSourcef(channel.source, AL_GAIN, static_cast<float>(tone.volume));
        alSourcef(channel.source, AL_PITCH, static_cast<float>(tone.pitch));
        alSourcef(channel.source, AL_REFERENCE_DISTANCE, static_cast<float>(tone.distance));
        alSourcei(channel.source, AL_LOOPING, tone.loop ? AL_TRUE : AL_FALSE);
    }

    ALCdevice* device;
    ALCcontext* context;
    Output output;
    std::array<Channel, most_voices> channels;
    std::vector<ALuint> buffers;
    std::uint64_t voices_started = 0;
    DVec3 ears{0};
    DQuat facing{1, 0, 0, 0};
};

Speakers::Speakers(Output output) {
    const bool loopback = output == Output::loopback;
    ALCdevice* device = loopback ? detail::open_loopback() : open_quietly();
    if (device == nullptr) return;
    if (ALCcontext* context =
            loopback ? detail::create_loopback_context(device, loopback_rate) : alcCreateContext(device, nullptr))
        device_ = std::make_unique<Device>(device, context, output);
    else
        alcCloseDevice(device);
}

Speakers::~Speakers() = default;

Speakers::Clip Speakers::load(const Sound& sound) {
    if (silent()) return {};
    alcMakeContextCurrent(device_->context);
    ALuint& buffer = device_->buffers.emplace_back();
    alGenBuffers(1, &buffer);
    alBufferData(buffer, sound.channels == 1 ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16, sound.samples.data(),
                 static_cast<ALsizei>(sound.samples.size() * sizeof(std::int16_t)), sound.rate);
    return Clip{buffer};
}

void Speakers::clear() {
    if (!silent()) device_->clear();
}

Speakers::Voice Speakers::play(Clip clip, const PlayParameters& tone) {
    if (silent()) return Voice::none;
    alcMakeContextCurrent(device_->context);
    const auto claim = [&](const Device::Channel& channel) {
        return channel.busy() ? device_->loudness(channel.tone) : -1;
    };
    Device::Channel& channel = *std::ranges::min_element(device_->channels, {}, claim);
    if (claim(channel) >= device_->loudness(tone)) return Voice::none;

    channel.voice = Voice{++device_->voices_started};
    channel.tone = tone;
    alSourceStop(channel.source);
    alSourcei(channel.source, AL_BUFFER, static_cast<ALint>(clip));
    device_->tune(channel);
    alSourcePlay(channel.source);
    return channel.voice;
}

void Speakers::adjust(Voice voice, const PlayParameters& tone) {
    if (auto* channel = silent() ? nullptr : device_->channel_of(voice)) {
        channel->tone = tone;
        device_->tune(*channel);
    }
}

void Speakers::stop(Voice voice) {
    if (const auto* channel = silent() ? nullptr : device_->channel_of(voice)) alSourceStop(channel->source);
}

bool Speakers::sounding(Voice voice) const {
    const auto* channel = silent() ? nullptr : device_->channel_of(voice);
    return channel != nullptr && channel->busy();
}

void Speakers::listen_from(const DVec3& position, const DQuat& rotation) {
    if (silent()) return;
    alcMakeContextCurrent(device_->context);
    device_->ears = position;
    device_->facing = rotation;
    for (const Device::Channel& channel : device_->channels)
        if (channel.tone.position && channel.busy()) device_->tune(channel);
}

Sound Speakers::render(double seconds) {
    const auto frames = static_cast<std::size_t>(std::lround(seconds * loopback_rate));
    Sound mix{loopback_rate, 2, std::vector<std::int16_t>(2 * frames)};
    if (!silent() && device_->output == Output::loopback) detail::render_loopback(device_->device, mix.samples);
    return mix;
}
} // namespace amble
