#include <sndfile.h>

#include "amble/audio/soundscape.hpp"
#include "amble/audio/synthesizer.hpp"
#include "amble/geometry/angles.hpp"
#include "amble/world/play/audio_source.hpp"
#include "testing/expect.hpp"
#include "testing/scratch_folder.hpp"
#include "testing/system.hpp"
#include "world/play/playroom.hpp"

namespace amble::testing {
namespace {
constexpr int wav = SF_FORMAT_WAV | SF_FORMAT_PCM_16;
constexpr int ogg = SF_FORMAT_OGG | SF_FORMAT_VORBIS;
constexpr double hum_level = 0.5 / 1.41421; // The root mean square of a sine wave at half of full scale.
constexpr double silence = 1e-4;

// Half a second of 440 Hz, in the first channel only.
std::filesystem::path write_hum(const std::filesystem::path& path, int format = wav, int channels = 1) {
    SF_INFO info{.samplerate = 22050, .channels = channels, .format = format};
    std::vector<double> levels(std::size_t{11025} * channels);
    for (std::size_t i = 0; i < 11025; ++i)
        levels[i * channels] = 0.5 * sine_cosine(360.0 * 440 * static_cast<double>(i) / 22050).sine;
    SNDFILE* file = sf_open(path.string().c_str(), SFM_WRITE, &info);
    sf_write_double(file, levels.data(), std::ssize(levels));
    sf_close(file);
    return path;
}

double level_of(const Sound& sound, int channel = 0) {
    double sum = 0;
    for (std::size_t i = channel; i < sound.samples.size(); i += sound.channels)
        sum += std::pow(sound.samples[i] / 32767.0, 2);
    return std::sqrt(sum * sound.channels / static_cast<double>(sound.samples.size()));
}

struct Listening : Playroom {
    /// What is heard while the player holds those keys.
    Sound listen(double seconds, Keys keys = {}) {
        Sound heard{Speakers::loopback_rate, 2};
        for (long tick = std::lround(seconds * ticks_per_second); tick > 0; --tick, keys = keys.held()) {
            hold(0, keys);
            soundscape.hear_tick(world);
            soundscape.hear_frame(world, player.head(), rotation_from(yaw));
            const Sound more = speakers.render(tick_seconds);
            heard.samples.insert(heard.samples.end(), more.samples.begin(), more.samples.end());
        }
        return heard;
    }
    /// Once a change has faded in.
    Sound settled() {
        listen(0.1);
        return listen(0.1);
    }
    AudioSource& source(const DVec3& offset, const AudioSource::Definition& sound) {
        return world.create("source", {player.head() + offset}).add<AudioSource>(sound);
    }

    ScratchFolder folder;
    std::filesystem::path hum = write_hum(folder / "hum.wav");
    Speakers speakers{Speakers::Output::loopback};
    Soundscape soundscape{speakers};
};

// How often the sound begins after a tenth of a second of quiet.
int onsets_in(const Sound& sound) {
    const int gap = sound.rate * sound.channels / 10;
    int onsets = 0;
    int quiet = gap;
    for (const std::int16_t sample : sound.samples) {
        const bool loud = std::abs(sample) > 100;
        onsets += loud && quiet >= gap ? 1 : 0;
        quiet = loud ? 0 : quiet + 1;
    }
    return onsets;
}

TEST(Sound, ReadsWavOfEachDepthAndOgg) {
    const ScratchFolder folder;
    for (const int format : {wav, SF_FORMAT_WAV | SF_FORMAT_PCM_U8, SF_FORMAT_WAV | SF_FORMAT_PCM_24,
                             SF_FORMAT_WAV | SF_FORMAT_FLOAT, ogg}) {
        const Sound sound = read_sound(write_hum(folder / "hum", format));
        EXPECT_EQ(sound.rate, 22050);
        EXPECT_EQ(sound.samples.size(), 11025U);
        EXPECT_NEAR(level_of(sound), hum_level, 0.01) << std::hex << format;
    }
    EXPECT_NEAR(level_of(read_sound(write_hum(folder / "surround.wav", wav, 6))), hum_level / 6, 0.001);
}

TEST(Sound, NamesTheFileAndTheCause) {
    const ScratchFolder folder;
    write_hum(folder / "whole.ogg", ogg);
    write_hum(folder / "whole.wav");
    const auto complaint = [](const std::filesystem::path& path) { return error_of([&] { return read_sound(path); }); };
    EXPECT_TRUE(contains(complaint(folder / "none.wav"), "none.wav: there is no such file"));
    EXPECT_TRUE(contains(complaint(folder.path()), "is not a regular file"));
    EXPECT_TRUE(contains(complaint(folder.write("text.wav", "this is no sound at all")),
                         "text.wav: cannot be read as WAV or Ogg"));
    EXPECT_TRUE(contains(complaint(folder.write("header.wav", folder.read("whole.wav").substr(0, 44))),
                         "header.wav: holds no sound"));
    const std::string whole = folder.read("whole.ogg");
    EXPECT_TRUE(contains(complaint(folder.write("cut.ogg", whole.substr(0, whole.size() - 200))), "cut.ogg: "));
}

TEST(Soundscape, PlacesASourceByTheEarsEvenFarFromTheOrigin) {
    for (const double x : {0.0, 5e7}) {
        Listening room;
        room.press(Key::fly);
        room.player.object().set_position({x, 0, 0});
        room.block({x, -1, 0}, Vec3(1));
        room.hold(0);
        AudioSource& source =
            room.source({3, 0, 0}, {.file = write_hum(room.folder / "stereo.ogg", ogg, 2), .loop = true});
        const Sound near = room.settled();
        EXPECT_GT(level_of(near, 1), 0.1);
        EXPECT_LT(level_of(near, 0), level_of(near, 1) / 10);

        source.object().set_position(room.player.head() + DVec3{6, 0, 0});
        room.yaw = 180;
        EXPECT_NEAR(level_of(room.settled(), 0), level_of(near, 1) / 2, 0.01);
    }
}

TEST(Soundscape, KeepsMusicInStereoWhereverItIs) {
    Listening room;
    room.source({100, 0, 0}, {.file = write_hum(room.folder / "left.ogg", ogg, 2), .positional = false, .loop = true});
    room.listen(1.2);
    const Sound heard = room.listen(0.2);
    EXPECT_GT(level_of(heard, 0), hum_level / 2);
    EXPECT_LT(level_of(heard, 1), level_of(heard, 0) / 10);
}

TEST(Soundscape, PlaysOnceForEachCallAndStopsALoopWithItsObject) {
    Listening room;
    AudioSource& source = room.source({0, 0, -1}, {.file = room.hum, .autoplay = false});
    EXPECT_LT(level_of(room.listen(0.2)), silence);
    for (int call = 0; call < 2; ++call) {
        source.play();
        EXPECT_EQ(onsets_in(room.listen(0.7)), 1);
        EXPECT_LT(level_of(room.listen(0.5)), silence);
    }
    source.sound.loop = true;
    EXPECT_GT(level_of(room.settled()), 0.1);
    source.stop();
    EXPECT_LT(level_of(room.settled()), silence);
    source.play();
    EXPECT_GT(level_of(room.settled()), 0.1);
    source.object().destroy();
    EXPECT_LT(level_of(room.settled()), silence);
}

TEST(Soundscape, SoundsStepsLandingsShotsAndImpacts) {
    Listening room;
    EXPECT_LT(level_of(room.listen(0.5)), silence);
    EXPECT_EQ(onsets_in(room.listen(2, {Key::forward})), 4) << "nearly 8 m, at 1.7 m a step";
    room.listen(0.5);
    EXPECT_LT(level_of(room.listen(0.8, {Key::jump})), silence);
    EXPECT_EQ(onsets_in(room.listen(0.6)), 1) << "the landing, after 0.9 s";
    EXPECT_EQ(onsets_in(room.listen(0.5, {Key::shoot})), 1);

    room.crate(room.feet() + DVec3{2, 2.3, 0});
    EXPECT_LT(level_of(room.listen(0.55)), silence);
    const Sound crash = room.listen(0.5); // Falling 2 m takes 0.64 s.
    EXPECT_GT(level_of(crash, 1), std::max(0.01, 2 * level_of(crash, 0)));
    EXPECT_LT(level_of(room.listen(1)), silence);
}

TEST(Soundscape, GoesOnWhenAMovingBodyIsDestroyed) {
    struct Fuse : Component {
        void late_tick() override {
            if (--ticks == 0) object().destroy();
        }
        int ticks = 10;
    };
    Listening room;
    room.crate(room.feet() + DVec3{2, 9, 0}).object().add<Fuse>();
    EXPECT_LT(level_of(room.listen(2)), silence);
}

TEST(Soundscape, ReportsABadFileOnceAndForgetsAnOldWorld) {
    Listening room;
    room.source({0, 0, -1}, {.file = room.folder.write("bad.ogg", "OggS and no more"), .loop = true});
    room.source({0, 0, -1}, {.file = room.hum, .loop = true});
    EXPECT_GT(level_of(room.settled()), 0.1);
    const std::vector<std::string> warnings = room.soundscape.take_warnings();
    ASSERT_EQ(warnings.size(), 1U);
    EXPECT_TRUE(contains(warnings[0], "bad.ogg"));

    room.soundscape.hear_frame(World(), DVec3(0), rotation_from(0));
    static_cast<void>(room.speakers.render(0.1));
    EXPECT_LT(level_of(room.speakers.render(0.1)), silence);
}

TEST(Speakers, GiveTheFaintestVoiceToALouderSound) {
    Speakers speakers(Speakers::Output::loopback);
    const auto clip = speakers.load(Synthesizer(1).tone({}).sound());
    const auto faint = speakers.play(clip, {.position = DVec3{100, 0, 0}});
    for (std::size_t i = 1; i < Speakers::most_voices; ++i) speakers.play(clip, {.volume = 0.5});
    EXPECT_EQ(speakers.play(clip, {.volume = 0.01}), Speakers::Voice::none);
    EXPECT_TRUE(speakers.sounding(faint));
    EXPECT_TRUE(speakers.sounding(speakers.play(clip, {})));
    EXPECT_FALSE(speakers.sounding(faint));
}

TEST(SpeakersDeathTest, AreSilentWithNoDevice) {
    GTEST_FLAG_SET(death_test_style, "threadsafe"); // A fresh process, since OpenAL reads its drivers only once.
    const auto play_to_nobody = [] {
        set_variable("ALSOFT_DRIVERS", "wave"); // With no file named for it, this driver opens nothing.
        Speakers speakers;
        const auto voice = speakers.play(speakers.load(synthesize(Effect::pop)), {});
        std::exit(speakers.silent() && !speakers.sounding(voice) ? 0 : 1);
    };
    EXPECT_EXIT(play_to_nobody(), ::testing::ExitedWithCode(0), "^$");
}
} // namespace
} // namespace amble::testing
