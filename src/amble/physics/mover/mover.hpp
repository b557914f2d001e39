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
struct MoverAccess;
} // namespace detail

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

    /// Moves by that velocity for that long, with sliding, steps and ground snapping, and with no gravity, acceleration
    /// or friction of its own. On the ground the downward part is ignored, and an upward part leaves the ground.
    /// Afterwards velocity() is what the contacts have left. Throws std::invalid_argument for a velocity that is not
    /// finite or is over `fastest`, or a time outside 0 to 10 seconds.
    void move(const DVec3& velocity, double seconds);
    /// Crouches, or stands up. Returns false, and stays crouched, if there is no room to stand.
    bool set_crouched(bool crouched);
    /// With snapping off, the body does not follow slopes and steps downwards, and leaves the ground instead.
    void set_ground_snapping(bool snaps);
    /// The body passes through the facets that `filter` refuses. It must not throw. An empty one refuses none.
    void set_filter(FacetFilter filter);

    /// Advances by `tick_seconds` with the built-in feel: acceleration, jumps and gravity. A direction that is not
    /// finite counts as none.
    void tick(const MoveIntent& intent);

    /// Puts the feet there, standing and at rest, out of any geometry by the shortest way. Returns false, and changes
    /// nothing, if there is no room within twice the body's height. Throws std::invalid_argument past `farthest`.
    [[nodiscard]] bool spawn(const DVec3& feet);

    /// Sets the velocity and leaves the ground. Throws std::invalid_argument if it is not finite or over `fastest`.
    void launch(const DVec3& velocity);

    /// A flying body passes through everything. When it stops, it is moved to a clear place and falls from there.
    void set_flying(bool flying);

    /// A body that no longer fits is moved to a clear place nearby, through no surface. If there is none, it keeps
    /// its size and takes the other settings. Throws as validate() does, and then changes nothing.
    void set_settings(const MoverSettings& settings);
    /// Likewise, but if there is no room it returns false and changes nothing.
    [[nodiscard]] bool try_settings(const MoverSettings& settings);

    /// Moves the body to the nearest clear place, or failing that to the first one above. One that is clear stays.
    void move_clear();

    /// Moves the body along with the collider that it stands on, which has already moved. All else still stops it,
    /// including walls of the same collider that have not moved. Collider 0 may hold the whole level.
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
    /// For a body that is not grounded: the slope, too steep to stand on, that it slides down. None in free fall.
    [[nodiscard]] std::optional<MoverContact> steep_contact() const;
    /// Whether tick() swims, with that much water above the feet.
    [[nodiscard]] bool would_swim(double water_depth) const;
    /// The body's full height as it is now.
    [[nodiscard]] double height() const;
    [[nodiscard]] UprightCapsule body() const;

    /// What the last tick or move touched, the ground included; at most eight facets. Valid until the body next moves.
    [[nodiscard]] std::span<const MoverContact> contacts() const;

private:
    friend detail::MoverAccess;

    void adopt(const MoverSettings& settings);
    void update_posture(bool crouch);
    void update_jump(bool pressed);
    void walk(const MoveIntent& intent, const DVec3& asked);
    bool swim(const MoveIntent& intent, const DVec3& asked);

    MoverSettings settings_;
    MoverState state_;
    std::unique_ptr<detail::MoveContext> context_;
};
} // namespace amble
