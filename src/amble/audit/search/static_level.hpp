#pragma once
#include "amble/geometry/shapes/shape.hpp"
#include "amble/world/components/collider.hpp"
#include "amble/world/sandbox.hpp"

namespace amble {
class JumpPad;
class Ladder;
} // namespace amble

namespace amble::search {
/// Counts what a search has cost, with no clock: about one for each triangle looked at.
using Work = std::uint64_t;

/// A part of space that belongs to an object.
struct LevelVolume {
    LevelVolume(const GameObject& of, PlacedShape placed);

    const GameObject* object;
    PlacedShape shape;
    DBounds bounds;

    [[nodiscard]] bool touches(const UprightCapsule& body) const;
};

/// A component that acts on a body in its trigger.
template <class Kind>
struct Device {
    const Kind* component;
    LevelVolume trigger;
};

/// A level as the search knows it: what stands still, and where the rest is. Any number of threads may use it,
/// for as long as its Sandbox is left alone.
class StaticLevel final : public Obstacles {
public:
    explicit StaticLevel(const Sandbox& sandbox);

    /// Leaves out all that moves.
    void gather(const Region& region, FacetSink& sink) const override;
    [[nodiscard]] std::uint64_t revision(const DBounds& /*box*/) const override { return 0; }

    [[nodiscard]] const Sandbox& sandbox() const { return sandbox_; }
    [[nodiscard]] const MoverSettings& body() const { return sandbox_.player().settings().mover; }
    [[nodiscard]] UprightCapsule body_at(const DVec3& feet, bool crouched) const;
    /// A body that is wholly below this height has nothing left to meet.
    [[nodiscard]] double bottom() const { return bottom_; }

    /// How many colliders are left out.
    [[nodiscard]] std::size_t moving() const { return moving_; }

    /// Triggers and marked goals.
    [[nodiscard]] std::span<const LevelVolume> goals() const { return goals_; }
    [[nodiscard]] std::span<const Device<Ladder>> ladders() const { return ladders_; }
    [[nodiscard]] std::span<const Device<JumpPad>> pads() const { return pads_; }
    [[nodiscard]] std::span<const LevelVolume> waters() const { return waters_; }
    /// Whether the level says that falling there is intended.
    [[nodiscard]] bool in_fall_zone(const UprightCapsule& body) const;
    /// Whether a player there has, or may have, a way out that the search cannot take: a lift, a crate, a fall zone.
    [[nodiscard]] bool is_refuge(const DVec3& feet) const;

private:
    bool take_note_of(const Collider& collider);
    void add_trigger(const LevelVolume& trigger);

    const Sandbox& sandbox_;
    double bottom_;
    std::vector<bool> moves_; ///< By collider.
    std::size_t moving_ = 0;
    std::vector<LevelVolume> goals_;
    std::vector<Device<Ladder>> ladders_;
    std::vector<Device<JumpPad>> pads_;
    std::vector<LevelVolume> waters_;
    std::vector<LevelVolume> fall_zones_;
    std::vector<DBounds> moving_ranges_;
};
} // namespace amble::search
