#pragma once
#include <memory>
#include <span>
#include <vector>

#include "amble/geometry/triangle.hpp"
#include "amble/physics/mover/mover_settings.hpp"
#include "amble/physics/mover/mover_state.hpp"

namespace amble::bench {
/// One engine's character controllers in one level, with amble's default settings. They pass through each other.
class Movers {
public:
    virtual ~Movers() = default;

    /// Replaces the characters with `count` new ones.
    virtual void create(std::size_t count, BodyShape body) = 0;
    virtual void spawn(std::size_t index, const DVec3& feet) = 0;
    /// Nobody crouches, since Bullet cannot.
    virtual void tick(std::size_t index, const MoveIntent& intent) = 0;
    [[nodiscard]] virtual DVec3 feet(std::size_t index) const = 0;
};

/// Each builds its engine's tree of the triangles.
std::unique_ptr<Movers> jolt_movers(std::span<const DTriangle> level);
std::unique_ptr<Movers> bullet_movers(std::span<const DTriangle> level);

// What the peers leave to their caller, done as amble does it.
namespace peer {
constexpr MoverSettings settings;
constexpr double skin = 0.002; // Metres: the thinnest that suits them.
// A round foot rolls up the rest of a 0.35 m step by itself.
constexpr double step_lift = 0.253;

inline double jump_speed() {
    return std::sqrt(2 * settings.gravity * settings.jump_height);
}

inline DVec3 steer(const DVec3& velocity, const MoveIntent& intent) {
    constexpr double sprint = 1.75;
    const DVec3 change = intent.direction * (settings.speed * (intent.sprint ? sprint : 1)) - horizontal(velocity);
    return horizontal(velocity) + unit_or_zero(change) * std::min(length(change), settings.speed * sprint / 6);
}
} // namespace peer
} // namespace amble::bench
