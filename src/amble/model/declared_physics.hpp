#pragma once
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "amble/geometry/transform.hpp"

namespace amble {
struct MeshData;

/// What a glTF file's physics extensions say, as plain data. Lengths and axes are the file's own.
namespace declared {
constexpr double unlimited = std::numeric_limits<double>::infinity();

struct Geometry {
    enum class Kind { box, sphere, capsule, cylinder, plane, hull, triangles };

    Kind kind = Kind::box;
    DVec3 size{1};     ///< Of a box, or along X and Z of a plane, where it may be `unlimited`.
    double height = 0; ///< Along Y. A capsule's is between the centres of its ends.
    double top_radius = 0;
    double bottom_radius = 0;
    bool double_sided = true;
    std::shared_ptr<const MeshData> mesh; ///< For a hull or triangles.
};

/// How the values of two surfaces make one. Of two modes, the earlier is used.
enum class CombineMode { average, minimum, maximum, multiply };

struct PhysicsMaterial {
    double friction = 0.6;
    double restitution = 0;
    CombineMode friction_combine = CombineMode::average;
    CombineMode restitution_combine = CombineMode::average;
};

/// Each list is sorted.
struct CollisionFilter {
    std::vector<std::string> systems;
    std::vector<std::string> accepted; ///< If `exclusive`, it meets only members of these.
    std::vector<std::string> refused;
    bool exclusive = false;

    auto operator<=>(const CollisionFilter&) const = default;
};

/// A collider or a trigger.
struct Volume {
    std::shared_ptr<const Geometry> geometry;
    bool trigger = false;
    std::optional<PhysicsMaterial> material;
    std::shared_ptr<const CollisionFilter> filter;
};

/// Its vectors are in its node's space.
struct BodyMotion {
    bool kinematic = false;
    std::optional<double> mass; ///< Kilograms; may be `unlimited`.
    std::optional<DVec3> center_of_mass;
    std::optional<DVec3> inertia; ///< The principal moments, each of which may be `unlimited`.
    DQuat inertia_axes{1, 0, 0, 0};
    DVec3 velocity{0};
    DVec3 spin{0}; ///< Radians a second.
    double gravity_factor = 1;
};

/// Bounds one coordinate, or with several axes the distance or the angle over all of them. Angles are in radians.
struct AxisLimit {
    bool angular = false;
    glm::bvec3 axes{false};
    double min = -unlimited;
    double max = unlimited;
    double stiffness = unlimited;
    double damping = 0;
};

struct AxisDrive {
    bool angular = false;
    int axis = 0;
    bool accelerates = false; ///< Whether the force is scaled by the mass that it moves.
    double position = 0;
    double velocity = 0;
    double stiffness = 0;
    double damping = 0;
    double max_force = unlimited;
};

struct JointDescription {
    std::vector<AxisLimit> limits;
    std::vector<AxisDrive> drives;
};

struct NodePhysics {
    int node = 0; ///< Into Model::nodes.
    Affine frame; ///< From the node's space as the file has it to its space in the Model.
    std::vector<Volume> volumes;
    std::optional<BodyMotion> motion;
    std::shared_ptr<const JointDescription> joint; ///< If there is one, it joins this node to `connected_node`.
    int connected_node = 0;
    Affine connected_frame;
    bool joined_bodies_collide = false;
};
} // namespace declared
} // namespace amble
