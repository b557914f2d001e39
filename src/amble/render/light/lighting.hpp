#pragma once
#include <span>

#include "amble/render/frame.hpp"

// A Frame's lights in one unit: a colour of 1 makes a white, matt surface that faces it white, at an exposure of 1.
namespace amble::light {
struct Sun {
    DVec3 direction{0, 1, 0}; ///< Towards it.
    Vec3 color{0};

    bool operator==(const Sun&) const = default;
};

/// A point or spot light.
struct Lamp {
    /// Metres from a lamp within which nothing casts its shadow, so that it shines out of a modelled bulb.
    static constexpr float bulb_radius = 0.06f;

    DVec3 position{0};
    Vec3 color{0};          ///< One metre away.
    float reach = 0;        ///< Metres at which it has faded to nothing.
    bool has_range = false; ///< Whether its file set the reach.
    Vec3 direction{0};
    float cone_scale = 0;
    float cone_offset = 1;

    /// What its colour is multiplied by at `offset` from it. lamps.glsl has the same formula.
    [[nodiscard]] float falloff(const Vec3& offset) const;
};

[[nodiscard]] inline DBounds box_around(const Lamp& lamp, double reach) {
    return DBounds{lamp.position, lamp.position}.grown(reach);
}

struct Lighting {
    Sun sun;                     ///< The strongest, which has shadow maps.
    std::vector<Sun> other_suns; ///< These shine through the probes.
    std::vector<Lamp> lamps;
    Environment sky;    ///< With the colours that go with the sun, and the metering that goes with the lights.
    float daylight = 1; ///< The sky's brightness over the default sky's, if it follows the file's sun.
    bool has_lights = false;

    /// 1 by day, and 0 if both the sun and the sky are dim.
    [[nodiscard]] float daytime() const;
};

[[nodiscard]] Lighting lighting_of(const Frame& frame);

/// In view or not, so that turning round needs no other shaders.
[[nodiscard]] bool has_lamps(const Frame& frame);

/// The light that the sky gives from a direction. It is paler than the painted sky, as clouds make it.
[[nodiscard]] Vec3 sky_light(const Environment& sky, const Vec3& direction);

/// Shortens the reach of lamps that have no range where they are crowded, which bounds the work for a pixel.
/// The result does not depend on the eye, so no lamp appears or vanishes as one walks.
class LampSpacing {
public:
    /// Afterwards about `most_overlapping` of them reach any one place.
    void shorten(std::span<Lamp> lamps, int most_overlapping);

private:
    void measure(std::span<const Lamp> lamps);

    int neighbours_ = 0;
    std::vector<DVec3> positions_; ///< Where the lamps were when they were measured.
    std::vector<float> distances_; ///< From each lamp to the last of its neighbours.
};
} // namespace amble::light
