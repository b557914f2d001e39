#pragma once
#include <ostream>
#include <string>
#include <vector>

namespace amble::testing {
struct SampleFile {
    std::string name;
    std::string bytes;
};

/// A small valid model, and what `amble info` should find in it.
struct SampleModel {
    std::string label;
    std::vector<SampleFile> files; ///< The model comes first.
    std::size_t triangles = 1;
    std::size_t textures = 0;

    friend std::ostream& operator<<(std::ostream& stream, const SampleModel& sample) { return stream << sample.label; }
};

/// One or more of each format, which between them use every decoder.
[[nodiscard]] std::vector<SampleModel> sample_models();
} // namespace amble::testing
