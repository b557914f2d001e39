#include "demo/art/noise.hpp"

#include <algorithm>

#include "amble/geometry/random.hpp"

namespace amble::demo {
namespace {
int wrapped(int cell, int count) {
    return (cell % count + count) % count;
}

double noise_layer(DVec2 place, glm::ivec2 cells, int seed) {
    const DVec2 scaled = place * DVec2(cells);
    const glm::ivec2 cell = glm::floor(scaled);
    const DVec2 blend = glm::smoothstep(0.0, 1.0, glm::fract(scaled));
    const auto corner = [&](int x, int y) {
        return scatter(wrapped(cell.x + x, cells.x), wrapped(cell.y + y, cells.y), seed) * 2 - 1;
    };
    return glm::mix(glm::mix(corner(0, 0), corner(1, 0), blend.x), glm::mix(corner(0, 1), corner(1, 1), blend.x),
                    blend.y);
}
} // namespace

double scatter(int x, int y, int seed) {
    return Random(static_cast<std::uint64_t>((std::int64_t{seed} * 8191 + y) * 8191 + x)).between(0, 1);
}

double noise(DVec2 place, glm::ivec2 cells, int octaves, int seed) {
    double sum = 0;
    double weights = 0;
    double weight = 1;
    for (int octave = 0; octave < octaves; ++octave, weight *= 0.6, cells *= 2) {
        sum += weight * noise_layer(place, cells, seed * 16 + octave);
        weights += weight;
    }
    return sum / weights;
}

Piece brick_at(DVec2 place, glm::ivec2 count, double stagger) {
    DVec2 scaled = place * DVec2(count);
    const int row = wrapped(static_cast<int>(std::floor(scaled.y)), count.y);
    scaled.x += row * stagger;
    const DVec2 inset = (0.5 - glm::abs(glm::fract(scaled) - 0.5)) / DVec2(count);
    return {scatter(wrapped(static_cast<int>(std::floor(scaled.x)), count.x), row, 1), std::min(inset.x, inset.y)};
}

Piece cobble_at(DVec2 place, int count) {
    const DVec2 scaled = place * static_cast<double>(count);
    const glm::ivec2 home = glm::floor(scaled);
    double nearest = 9;
    double second = 9;
    double chance = 0;
    for (int y = home.y - 1; y <= home.y + 1; ++y) {
        for (int x = home.x - 1; x <= home.x + 1; ++x) {
            const auto draw = [&](int seed) { return scatter(wrapped(x, count), wrapped(y, count), seed); };
            const double away = distance(scaled, DVec2{x + 0.1 + 0.8 * draw(2), y + 0.1 + 0.8 * draw(3)});
            if (away < nearest) chance = draw(4);
            second = std::min(second, std::max(nearest, away));
            nearest = std::min(nearest, away);
        }
    }
    return {chance, (second - nearest) / 2 / count};
}
} // namespace amble::demo
