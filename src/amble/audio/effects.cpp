#include "amble/audio/effects.hpp"

#include "amble/audio/synthesizer.hpp"

namespace amble {
Sound synthesize(Effect effect) {
    Synthesizer voice(0.3);
    switch (effect) {
    case Effect::footstep: // The heel, and then the sole.
        voice.tone({.seconds = 0.08, .level = 0.7, .hertz = 120, .glide = 0.6}).hiss({.seconds = 0.07, .hertz = 700});
        voice.hiss({.start = 0.045, .seconds = 0.09, .level = 0.3, .hertz = 1800, .attack = 0.015});
        break;
    case Effect::landing:
        voice.tone({.seconds = 0.22, .hertz = 95, .glide = 0.5})
            .hiss({.seconds = 0.18, .level = 0.9, .hertz = 900, .glide = 0.3});
        break;
    case Effect::impact: // A box rings at pitches that are not multiples of each other.
        for (const double hertz : {130.0, 217.0, 371.0, 596.0}) voice.tone({.seconds = 30 / hertz, .hertz = hertz});
        voice.hiss({.seconds = 0.06, .level = 2, .hertz = 1500});
        break;
    case Effect::shot:
        voice.tone({.seconds = 0.2, .hertz = 1300, .glide = 0.1})
            .hiss({.seconds = 0.1, .level = 0.7, .hertz = 3000, .glide = 0.2});
        break;
    case Effect::swish: voice.hiss({.seconds = 0.28, .hertz = 1600, .glide = 0.15, .attack = 0.05}); break;
    case Effect::pop: voice.tone({.seconds = 0.12, .hertz = 260, .glide = 3.2}); break;
    }
    return voice.sound();
}
} // namespace amble
