#pragma once
#include <functional>

#include <gtest/gtest.h>

#include "amble/physics/mover/mover.hpp"
#include "testing/terrain.hpp"

namespace amble::testing {
/// The ways in which one scene is tried: each body, at another heading, place and tessellation each time.
struct Variant {
    Random random;
    BodyShape body;
    double yaw;
    DVec3 offset;
    int cuts;
};

/// Runs `trial` on `count` variants, and stops at the first that fails. The first two are as the scene was written.
void each_variant(int count, const std::function<void(Variant&)>& trial);

/// What was seen over some ticks.
struct Watch {
    double slowest = 1e9; ///< Horizontally, in metres a second.
    double fastest = 0;
    double longest_move = 0;
    DBounds range;
    int airborne = 0;
};

/// A Mover in a variant of a terrain, spoken to in the terrain's own space. After every tick it holds the body against
/// every triangle by brute force: no overlap, no passing through, and no standing on nothing.
class Walker {
public:
    Walker(Terrain terrain, Variant& variant, const DVec3& feet, MoverSettings settings = {});

    /// `intent.direction` is in the terrain's space. A jump is pressed on the first tick only.
    Watch hold(double seconds, MoveIntent intent = {});
    Watch walk(double seconds, double yaw = 0, bool sprint = false) {
        return hold(seconds, {look_direction(yaw), sprint});
    }
    /// Mover::move(), with the velocity in the terrain's space.
    void move(const DVec3& velocity, double seconds);
    [[nodiscard]] DVec3 velocity() const { return conjugate(turn_) * mover.velocity(); }
    void launch(const DVec3& velocity) { mover.launch(turn_ * velocity); }
    [[nodiscard]] bool spawn(const DVec3& feet) { return mover.spawn(turn_ * feet + offset_); }

    [[nodiscard]] DVec3 feet() const { return conjugate(turn_) * (mover.feet() - offset_); }
    /// How far the nearest triangle is from a body with that axis, up to `most`.
    [[nodiscard]] double clearance(const DVec3& base, double shaft, double most) const;
    [[nodiscard]] const Obstacles& obstacles() const { return obstacles_; }

private:
    void check_tick(const UprightCapsule& before) const;

    DQuat turn_;
    DVec3 offset_;
    TriangleObstacles obstacles_;

public:
    Mover mover;
};

constexpr double millimetre = 0.001;
constexpr double still = 1e-4; ///< Metres in a tick.
} // namespace amble::testing
