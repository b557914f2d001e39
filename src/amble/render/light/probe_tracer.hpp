#pragma once
#include "amble/render/light/lighting.hpp"
#include "amble/render/light/probe_field.hpp"
#include "amble/render/light/ray_scene.hpp"

namespace amble::light {
/// Sums over some rays from one probe.
struct RaySums {
    AmbientCube fresh{};            ///< From the sky, emitters, and surfaces that the sun or a lamp lights.
    AmbientCube bounced{};          ///< From surfaces that the probes light.
    std::array<float, 6> weights{}; ///< What each face is divided by.
    float upward = 0;               ///< How many of the rays went up.
    float to_sky = 0;               ///< How many of those got out.
    double luminance = 0;
    double luminance_squared = 0;
    int rays = 0;

    void add(const RaySums& other);
};

/// Casts `count` rays from `position`, which is relative to the scene's origin. They are those from `first` on, in a
/// sequence that `seed` chooses. Each call adds one bounce to the light that `field` holds.
[[nodiscard]] RaySums trace_probe(const RayScene& scene, const Lighting& lighting, const ProbeField& field,
                                  const Vec3& position, std::uint64_t seed, int first, int count);
} // namespace amble::light
