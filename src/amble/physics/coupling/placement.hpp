#pragma once
#include <span>

#include "amble/physics/coupling/scene_view.hpp"
#include "amble/physics/mover/move_context.hpp"

namespace amble::detail {
/// Finds room for a character among a Simulation's colliders. It knows the insides of solids, which a Mover does not.
/// The body has the Mover's present posture, and the Mover is not changed.
class Placement {
public:
    /// Says which moving meshes count as solids when they enclose the body. A cabin that one was spawned in does not.
    using SolidMeshes = std::function<bool(ColliderId)>;

    Placement(const Simulation& simulation, const QueryFilter& filter, const Mover& mover,
              SolidMeshes solid_meshes = {});

    /// The clear position for a body spawned at `feet`. It leaves static colliders by the shortest way. From there it
    /// crosses no surface but those of loose bodies and of what it is inside, and those of machines as a last resort.
    [[nodiscard]] std::optional<DVec3> spawn_point(const DVec3& feet);
    /// The nearest clear place that can be reached from `feet` in that way, within `reach`.
    [[nodiscard]] std::optional<DVec3> nearest_room(const DVec3& feet, double reach);
    /// Lets the body cross that collider's surface.
    void let_pass(ColliderId collider) { passable_.push_back(collider); }
    /// Whether the collider has the body inside it, or runs through the body's axis.
    [[nodiscard]] bool engulfs(ColliderId collider, const DVec3& feet) const;

private:
    using Choice = SceneView::Choice;

    [[nodiscard]] double height() const { return context_.shaft + 2 * context_.rules.radius; }
    [[nodiscard]] bool is_engulfed(const DVec3& feet) const;
    [[nodiscard]] bool overlaps_solid(const UprightCapsule& body, const Choice& chosen) const;
    [[nodiscard]] DVec3 out_of_solids(const DVec3& feet, const Choice& chosen) const;
    [[nodiscard]] std::optional<DVec3> shortest_way_out(const DVec3& feet, const Choice& chosen);
    [[nodiscard]] std::optional<DVec3> any_room(const DVec3& feet);
    [[nodiscard]] bool can_reach(const DVec3& from, const DVec3& to) const;
    void note(const DVec3& from, const DVec3& to) const;

    const Simulation& simulation_;
    StepMotion still_;
    QueryFilter filter_;
    MoveContext& context_;
    SolidMeshes solid_meshes_;
    bool through_machines_ = false;
    std::vector<ColliderId> passable_;
};
} // namespace amble::detail
