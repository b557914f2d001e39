#pragma once
#include <memory>
#include <span>

#include "amble/geometry/kernel.hpp"
#include "amble/physics/mover/mover_settings.hpp"
#include "amble/physics/mover/mover_state.hpp"
#include "amble/physics/mover/obstacles.hpp"

namespace amble {
namespace detail {
struct MoveContext;
}

/// Walks one body among Obstacles by collide-and-slide. A tick that starts clear ends clear, by a path that is clear.
/// The same calls give the same bits on any machine and with any Kernel. Only the constructor allocates.
/// A Mover is for one thread at a time, but Movers on several threads may share Obstacles that do not change.
/// Lengths are in metres, and up is +Y.
class Mover {
public:
    static constexpr double fastest = 10000; ///< Metres a second, for a launch or a fall.
    static constexpr double farthest = 1e8;  ///< Metres from the origin, for a spawn.

    /// Starts in the air at the origin; call spawn(). `obstacles` must outlive it.
    /// Throws std::invalid_argument as validate() does, or if the kernel is not available.
    explicit Mover(const Obstacles& obstacles, const MoverSettings& settings = {}, Kernel kernel = Kernel::fastest);
    explicit Mover(const Obstacles&&, const MoverSettings& = {}, Kernel = Kernel::fastest) = delete;
    Mover(Mover&&) noexcept;
    Mover& operator=(Mover&&) noexcept;
    ~Mover();

    /// Advances by `tick_seconds`. A direction that is not finite counts as none.
    void tick(const MoveIntent& intent);

    /// Puts the feet there, standing and at rest, out of any geometry by the shortest way. Returns false, and changes
    /// nothing, if there is no room within twice the body's height. Throws std::invalid_argument past `farthest`.
    [[nodiscard]] bool spawn(const DVec3& feet);

    /// Sets the velocity and leaves the ground. Throws std::invalid_argument if it is not finite or over `fastest`.
    void launch(const DVec3& velocity);

    /// A flying body passes through everything. When it stops, it is moved to a clear place and falls from there.
    void set_flying(bool flying);

    /// A body that no longer fits is moved to a clear place. Throws as validate() does, and then changes nothing.
    void set_settings(const MoverSettings& settings);

    /// Moves the body to the nearest clear place, or failing that to the first one above. One that is clear stays.
    void move_clear();

    /// Moves the body along with the collider that it stands on, which has already moved. All else still stops it.
    /// A displacement that is not finite, or is over 10 km, counts as none.
    void carry(const DVec3& displacement, std::uint32_t carrier);

    /// Pushes the body out of things that have moved into it, but never through anything else.
    /// If there is no room for that, returns the deepest contact left: the body is being crushed.
    std::optional<MoverContact> push_clear();

    [[nodiscard]] const MoverSettings& settings() const { return settings_; }
    [[nodiscard]] const MoverState& state() const { return state_; }
    /// Throws std::invalid_argument for a state that no tick could have left, as a damaged file may hold.
    void set_state(const MoverState& state);

    [[nodiscard]] const DVec3& feet() const { return state_.feet; }
    [[nodiscard]] const DVec3& velocity() const { return state_.velocity; }
    [[nodiscard]] bool grounded() const { return state_.ground.has_value(); }
    [[nodiscard]] const std::optional<Ground>& ground() const { return state_.ground; }
    /// The body's full height as it is now.
    [[nodiscard]] double height() const;
    [[nodiscard]] UprightCapsule body() const;

    /// What the last tick touched, the ground included; at most eight facets. Valid until the body next moves.
    [[nodiscard]] std::span<const MoverContact> contacts() const;

private:
    /// For the audit's budget. It grows with the triangles and searches that ticks have cost, and so with cache misses.
    friend std::uint64_t work_of(const Mover& mover);

    void update_posture(bool crouch);
    void update_jump(bool pressed);
    void walk_for(double seconds);
    void fall_for(double seconds, const DVec3& steering);

    MoverSettings settings_;
    MoverState state_;
    std::unique_ptr<detail::MoveContext> context_;
};
} // namespace amble
