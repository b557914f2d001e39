#include <array>

#include "amble/audio/synthesizer.hpp"
#include "demo/craft/bytes.hpp"
#include "demo/files.hpp"

namespace amble::demo {
namespace {
constexpr int loop_rate = 12000; // The long sounds are dull ones, and would be most of the demo at a full rate.

std::string wav_of(const Sound& sound) {
    const auto rate = static_cast<std::uint32_t>(sound.rate);
    const auto chunk = [](const std::string& kind, const std::string& bytes) {
        return kind + size_bytes(bytes.size()) + bytes;
    };
    // Whole numbers in one channel; samples and bytes a second; bytes and bits a sample.
    const std::string format =
        bytes_of<std::uint16_t>({1, 1}) + bytes_of<std::uint32_t>({rate, 2 * rate}) + bytes_of<std::uint16_t>({2, 16});
    return chunk("RIFF", "WAVE" + chunk("fmt ", format) + chunk("data", bytes_of(sound.samples)));
}

Sound waves() {
    Synthesizer sea(9, loop_rate);
    for (const double start : {0.0, 4.1}) {
        sea.hiss({.start = start, .seconds = 9, .hertz = 260, .attack = 2});
        sea.hiss({.start = start + 1, .seconds = 6, .level = 0.5, .hertz = 900, .glide = 2, .attack = 0.9});
    }
    return sea.sound();
}

Sound splashing() {
    constexpr double seconds = 3;
    Synthesizer fountain(seconds, 16000);
    Random random(1);
    for (int drop = 0; drop < 260; ++drop) {
        fountain.tone({random.between(0, seconds), random.between(0.02, 0.06), random.between(0.1, 0.5),
                       random.between(500, 2200), 1.6});
        fountain.hiss({random.between(0, seconds), 0.15, 0.25, 3500, 1, 0.04});
    }
    return fountain.sound();
}

// Semitones above the A below middle C.
double pitch_of(int note) {
    constexpr double semitone = 1.0594630943592953;
    double hertz = 220;
    for (int i = 0; i < note; ++i) hertz *= semitone;
    return hertz;
}

void pluck(Synthesizer& instrument, double start, double hertz, double level) {
    for (const double harmonic : {1.0, 2.0, 3.0, 4.0})
        instrument.tone({start, 2.4 / harmonic, level / (harmonic * harmonic), hertz * harmonic, 1, 0.006});
}

// A slow waltz in C: each bar has a broken chord, and up to three notes of the tune.
Sound music() {
    constexpr double beat = 0.75;
    constexpr int rest = -1;
    struct Bar {
        std::array<int, 3> chord;
        std::array<int, 3> tune;
    };
    constexpr std::array<Bar, 8> bars{{{{3, 10, 19}, {19, rest, 22}},
                                       {{0, 7, 15}, {24, 22, 19}},
                                       {{8, 15, 24}, {20, rest, 15}},
                                       {{10, 17, 26}, {17, rest, rest}},
                                       {{3, 10, 19}, {19, 22, 27}},
                                       {{8, 15, 24}, {24, rest, 20}},
                                       {{10, 17, 20}, {22, 14, 17}},
                                       {{3, 10, 19}, {15, rest, rest}}}};
    Synthesizer guitar(bars.size() * 3 * beat, loop_rate);
    double time = 0;
    for (const Bar& bar : bars) {
        for (std::size_t i = 0; i < 3; ++i, time += beat) {
            pluck(guitar, time, pitch_of(bar.chord[i]) / 2, i == 0 ? 0.8 : 0.45);
            pluck(guitar, time + beat / 2, pitch_of(bar.chord[2 - i % 2]) / 2, 0.22);
            if (bar.tune[i] != rest) pluck(guitar, time, pitch_of(bar.tune[i]), 0.6);
        }
    }
    return guitar.sound();
}

Sound chime() {
    Synthesizer bell(1);
    bell.hiss({.seconds = 0.07, .level = 2, .hertz = 2500});
    double start = 0.03;
    for (const int note : {27, 31, 34, 39}) bell.tone({start += 0.06, 0.7, 0.6, pitch_of(note)});
    return bell.sound();
}
} // namespace

void add_sounds(Files& files) {
    const auto add = [&](const std::string& name, const Sound& sound) {
        files["demo/sounds/" + name + ".wav"] = wav_of(sound);
    };
    add("waves", waves());
    add("fountain", splashing());
    add("music", music());
    add("chime", chime());
    add("rumble",
        Synthesizer(1.4, loop_rate).hiss({0, 1.4, 1, 180, 1.5, 0.3}).tone({0, 1.4, 0.3, 62, 1.2, 0.2}).sound());
    add("burner", Synthesizer(2, loop_rate).hiss({0, 2, 1, 700, 0.6, 0.4}).sound());
    add("spring", Synthesizer(0.6).tone({0, 0.6, 1, 130, 5}).tone({0, 0.5, 0.5, 137, 4.6}).sound());
}
} // namespace amble::demo
