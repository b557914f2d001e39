#pragma once
#include <type_traits>

#include "amble/model/model.hpp"

// The members of a Model and of all its parts, for code that turns one into bytes: the import process and the web page.
// They are bound by name, so that adding a member to a struct is a compile error here.
namespace amble {
/// What visit_members() does for the parts that are a few numbers.
template <class Value, class Visitor>
void visit_plain_members(Value& value, Visitor&& visit) {
    using Plain = std::remove_const_t<Value>;
    if constexpr (std::is_same_v<Plain, Transform>) {
        auto& [position, rotation, scale] = value;
        visit(position, rotation, scale);
    } else if constexpr (std::is_same_v<Plain, Affine>) {
        auto& [linear, offset] = value;
        visit(linear, offset);
    } else if constexpr (std::is_same_v<Plain, Bounds>) {
        auto& [min, max] = value;
        visit(min, max);
    } else if constexpr (std::is_same_v<Plain, LightData>) {
        auto& [kind, color, intensity, range, inner_angle, outer_angle, unit] = value;
        visit(kind, color, intensity, range, inner_angle, outer_angle, unit);
    } else if constexpr (std::is_same_v<Plain, Deformation::Influence>) {
        auto& [joint, weight] = value;
        visit(joint, weight);
    } else if constexpr (std::is_same_v<Plain, declared::PhysicsMaterial>) {
        auto& [friction, restitution, friction_combine, restitution_combine] = value;
        visit(friction, restitution, friction_combine, restitution_combine);
    } else if constexpr (std::is_same_v<Plain, declared::BodyMotion>) {
        auto& [kinematic, mass, center_of_mass, inertia, inertia_axes, velocity, spin, gravity_factor] = value;
        visit(kinematic, mass, center_of_mass, inertia, inertia_axes, velocity, spin, gravity_factor);
    } else if constexpr (std::is_same_v<Plain, declared::AxisLimit>) {
        auto& [angular, axes, min, max, stiffness, damping] = value;
        visit(angular, axes, min, max, stiffness, damping);
    } else {
        static_assert(std::is_same_v<Plain, declared::AxisDrive>, "this is no part of a Model");
        auto& [angular, axis, accelerates, position, velocity, stiffness, damping, max_force] = value;
        visit(angular, axis, accelerates, position, velocity, stiffness, damping, max_force);
    }
}

/// What visit_members() does for clips, skins and declared physics.
template <class Value, class Visitor>
void visit_motion_members(Value& value, Visitor&& visit) {
    using Plain = std::remove_const_t<Value>;
    if constexpr (std::is_same_v<Plain, AnimationChannel>) {
        auto& [node, property, interpolation, width, times, values] = value;
        visit(node, property, interpolation, width, times, values);
    } else if constexpr (std::is_same_v<Plain, AnimationClip>) {
        auto& [name, duration, channels] = value;
        visit(name, duration, channels);
    } else if constexpr (std::is_same_v<Plain, MorphTarget>) {
        auto& [positions, normals, bounds] = value;
        visit(positions, normals, bounds);
    } else if constexpr (std::is_same_v<Plain, Deformation>) {
        auto& [positions, normals, bounds, targets, influences, first_influence, to_mesh] = value;
        visit(positions, normals, bounds, targets, influences, first_influence, to_mesh);
    } else if constexpr (std::is_same_v<Plain, SkinBinding>) {
        auto& [node, joints, inverse_binds] = value;
        visit(node, joints, inverse_binds);
    } else if constexpr (std::is_same_v<Plain, declared::Geometry>) {
        auto& [kind, size, height, top_radius, bottom_radius, double_sided, mesh] = value;
        visit(kind, size, height, top_radius, bottom_radius, double_sided, mesh);
    } else if constexpr (std::is_same_v<Plain, declared::CollisionFilter>) {
        auto& [systems, accepted, refused, exclusive] = value;
        visit(systems, accepted, refused, exclusive);
    } else if constexpr (std::is_same_v<Plain, declared::Volume>) {
        auto& [geometry, trigger, material, filter] = value;
        visit(geometry, trigger, material, filter);
    } else if constexpr (std::is_same_v<Plain, declared::JointDescription>) {
        auto& [limits, drives] = value;
        visit(limits, drives);
    } else if constexpr (std::is_same_v<Plain, declared::NodePhysics>) {
        auto& [node, frame, volumes, motion, joint, connected_node, connected_frame, collide] = value;
        visit(node, frame, volumes, motion, joint, connected_node, connected_frame, collide);
    } else {
        visit_plain_members(value, visit);
    }
}

/// Calls `visit` once, with all the members of `value` as its arguments.
template <class Value, class Visitor>
void visit_members(Value& value, Visitor&& visit) {
    using Plain = std::remove_const_t<Value>;
    if constexpr (std::is_same_v<Plain, Image>) {
        auto& [name, width, height, pixels] = value;
        visit(name, width, height, pixels);
    } else if constexpr (std::is_same_v<Plain, Texture>) {
        auto& [image, uv_set, uv_transform, wrap_u, wrap_v, nearest] = value;
        visit(image, uv_set, uv_transform, wrap_u, wrap_v, nearest);
    } else if constexpr (std::is_same_v<Plain, Material>) {
        auto& [name, color, metallic, roughness, emissive, normal_scale, occlusion, color_map, metal_map, normal_map,
               occlusion_map, emissive_map, alpha_mode, alpha_cutoff, double_sided, unlit, transmission,
               transmission_map] = value;
        visit(name, color, metallic, roughness, emissive, normal_scale, occlusion, color_map, metal_map, normal_map,
              occlusion_map, emissive_map, alpha_mode, alpha_cutoff, double_sided, unlit, transmission,
              transmission_map);
    } else if constexpr (std::is_same_v<Plain, Primitive>) {
        auto& [positions, normals, uvs, colors, indices, material, deformation] = value;
        visit(positions, normals, uvs[0], uvs[1], colors, indices, material, deformation);
    } else if constexpr (std::is_same_v<Plain, MeshData>) {
        auto& [name, primitives, bounds] = value;
        visit(name, primitives, bounds);
    } else if constexpr (std::is_same_v<Plain, Node>) {
        auto& [name, parent, transform, mesh, light, camera, extras, morph_weights, pivot, visible, spawn_point] =
            value;
        visit(name, parent, transform, mesh, light, camera, extras, morph_weights, pivot, visible, spawn_point);
    } else if constexpr (std::is_same_v<Plain, Model>) {
        auto& [origin, nodes, images_loaded, missing_textures, warnings, sources, lone_image, clips, skins,
               declares_physics, physics, animation_fault, physics_fault] = value;
        visit(origin, nodes, images_loaded, missing_textures, warnings, sources, lone_image, clips, skins,
              declares_physics, physics, animation_fault, physics_fault);
    } else {
        visit_motion_members(value, visit);
    }
}
} // namespace amble
