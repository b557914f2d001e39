#pragma once

namespace amble {
/// In pixels.
struct PictureSize {
    int width = 0;
    int height = 0;

    [[nodiscard]] double aspect() const { return static_cast<double>(width) / height; }
    bool operator==(const PictureSize&) const = default;
};
} // namespace amble
