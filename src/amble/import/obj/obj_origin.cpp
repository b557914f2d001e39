#include <algorithm>

#include "amble/import/draft.hpp"
#include "amble/import/obj/clean_obj.hpp"
#include "amble/import/obj/statements.hpp"
#include "amble/support/text.hpp"

namespace amble::importing {
namespace {
constexpr std::size_t most_samples = 256; // The origin need only lie among the detail.

// Vertices spread evenly through the file: whenever there are too many, every other one goes.
std::vector<DVec3> sample_vertices(std::string_view text) {
    std::vector<DVec3> samples;
    std::size_t stride = 1;
    std::size_t seen = 0;
    for (Statements statement(text); statement.next();) {
        if (!statement.is("v") || seen++ % stride != 0) continue;
        std::string_view words = without_comment(statement.rest);
        DVec3& sample = samples.emplace_back();
        for (int axis = 0; axis < 3; ++axis) sample[axis] = parse_obj_number(take_word(words)).value_or(0);
        if (samples.size() < most_samples) continue;
        for (std::size_t i = 0; i < most_samples / 2; ++i) samples[i] = samples[2 * i];
        samples.resize(most_samples / 2);
        stride *= 2;
    }
    return samples;
}
} // namespace

// The median lies where the detail is, whatever a ground plane or a stray vertex does to the bounds.
DVec3 obj_origin(std::string_view text, double scale) {
    std::vector<DVec3> samples = sample_vertices(text);
    if (samples.empty()) return DVec3(0);
    DVec3 middle;
    for (int axis = 0; axis < 3; ++axis) {
        std::ranges::sort(samples, {}, [&](const DVec3& sample) { return sample[axis]; });
        middle[axis] = (samples[(samples.size() - 1) / 2][axis] + samples[samples.size() / 2][axis]) / 2;
    }
    return glm::length(middle) * scale > far_from_zero ? glm::round(middle) + 0.0 : DVec3(0);
}
} // namespace amble::importing
