#pragma once
#include "amble/import/gltf/document.hpp"

// The plain values of glTF's physics extensions. Mistakes are JsonErrors.
namespace amble::importing {
/// Whose extensions a value is from. They share most keys, but differ in their defaults.
enum class PhysicsDialect { khronos, omi };

/// An implicit shape. For OMI's convex and trimesh shapes only the kind is set, and `mesh` points to the mesh's index.
/// There is none if its type is unknown.
[[nodiscard]] std::optional<declared::Geometry> read_implicit_shape(const Json& shape, PhysicsDialect dialect,
                                                                    const Json*& mesh);
[[nodiscard]] declared::PhysicsMaterial read_physics_material(ImportJob& job, const Json& material);
[[nodiscard]] declared::CollisionFilter read_collision_filter(const Json& filter);
/// There is none for a static body.
[[nodiscard]] std::optional<declared::BodyMotion> read_body_motion(const Json& motion, PhysicsDialect dialect);
[[nodiscard]] declared::JointDescription read_joint_description(const Json& joint, PhysicsDialect dialect);
} // namespace amble::importing
