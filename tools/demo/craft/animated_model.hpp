#pragma once
#include <functional>
#include <string>

#include "demo/craft/mason.hpp"

namespace amble::demo {
/// Evenly spaced keys of one part's position or rotation.
struct Track {
    int part = 0;
    bool rotates = false;
    std::vector<float> times;
    std::vector<float> values;
};

struct Clip {
    std::string name;
    std::vector<Track> tracks;
};

/// Rigid parts, and clips that move them.
struct AnimatedModel {
    struct Part {
        std::string name;
        int parent = -1;
        DVec3 position{0};
        Faces faces;
    };

    /// `build` works about the part's own origin, which is at `position` in its parent. Returns the part's number.
    int add_part(std::string name, int parent, const DVec3& position, const std::function<void(const Mason&)>& build);

    std::vector<Part> parts;
    std::vector<Clip> clips;
};

/// These two ask `at` for the value at `steps` + 1 shares of the clip, from 0 to 1.
[[nodiscard]] Track moving(int part, double seconds, int steps, const std::function<DVec3(double)>& at);
[[nodiscard]] Track turning(int part, double seconds, int steps, const std::function<DQuat(double)>& at);
} // namespace amble::demo
