"""Blender's rigid bodies and their constraints, as amble's keys."""
import math
from dataclasses import dataclass
from typing import Any, Optional

from mathutils import Vector

from .. import axes
from ..schema import Json
from .selection import placement_of

ROUND_SIDES = 24  # Of the hull that stands for a cylinder or a cone.
MOTOR_DAMPING = 1e6  # So high that only its greatest force holds a motor back.
FIRST_LAYER = 2  # For Blender's collision collections. The level is on amble's layer 0, and characters on 1.


def shape_keys(shape: str, corners: list[Vector]) -> Json:
    """The collider for one of Blender's primitive shapes, fitted to the corners of an object's bounds."""
    low, high = (Vector([pick(corner[axis] for corner in corners) for axis in range(3)]) for pick in (min, max))
    size = [max(length, 0.001) for length in high - low]
    radius, height = max(size[:2]) / 2, size[2]
    keys: Json = {"offset": axes.to_amble((low + high) / 2)}
    if shape == "BOX":
        return keys | {"shape": "box", "size": axes.swap_sizes(size)}
    if shape == "SPHERE":
        return keys | {"shape": "sphere", "radius": max(size) / 2}
    if shape == "CAPSULE":
        return keys | {"shape": "capsule", "radius": radius, "height": max(height, 2 * radius)}
    angles = [2 * math.pi * side / ROUND_SIDES for side in range(ROUND_SIDES)]
    base = [[radius * math.cos(angle), -height / 2, radius * math.sin(angle)] for angle in angles]
    top = [[0, height / 2, 0]] if shape == "CONE" else [[x, -y, z] for x, y, z in base]
    return keys | {"shape": "hull", "points": base + top}


def is_compound_part(each: Any) -> bool:
    return bool(each.parent and each.parent.rigid_body and each.parent.rigid_body.collision_shape == "COMPOUND")


def is_dynamic(each: Any) -> bool:
    body = each.rigid_body
    return bool(body and body.type == "ACTIVE" and body.enabled and not body.kinematic and not is_compound_part(each))


def collections_of(each: Any) -> list[int]:
    return [index for index, is_in in enumerate(each.rigid_body.collision_collections) if is_in]


def body_keys(each: Any, evaluated: Any, with_layers: bool) -> Json:
    body = each.rigid_body
    collider: Json = {"friction": body.friction, "restitution": body.restitution}
    keys: Json = {"collider": collider}
    if with_layers:
        collider["layers"] = [FIRST_LAYER + index for index in collections_of(each)]
        collider["collides-with"] = [*range(FIRST_LAYER), *collider["layers"]]
    if body.collision_shape in ("CONVEX_HULL", "MESH", "COMPOUND"):
        keys["collision"] = {"CONVEX_HULL": "convex", "MESH": "mesh", "COMPOUND": "none"}[body.collision_shape]
    else:
        collider |= shape_keys(body.collision_shape, [Vector(corner) for corner in evaluated.bound_box])

    def rate(share_lost_in_a_second: float) -> float:
        return -math.log(max(1 - share_lost_in_a_second, 1e-6))

    if is_dynamic(each):
        keys["rigidbody"] = {"mass": body.mass, "linear-damping": rate(body.linear_damping),
                             "angular-damping": rate(body.angular_damping)}
    return keys


@dataclass
class JointWriter:
    """Writes the keys of a constraint, for a frame that is the constraint's object."""
    constraint: Any
    sign: int  # amble measures a joint's own body from the other. This is 1 if that body is Blender's second.
    metres: float  # In one of Blender's units.
    steps: float  # Of Blender's simulation, in a second. A breaking threshold is an impulse in one step.

    def scale(self, freedom: str) -> float:
        return self.metres if freedom == "linear" else math.degrees(1)

    def bounds(self, freedom: str, axis: str) -> Json:
        """Empty if that motion is free."""
        name = f"limit_{freedom[:3]}_{axis}"
        lower, upper = (getattr(self.constraint, f"{name}_{end}") for end in ("lower", "upper"))
        if not getattr(self.constraint, f"use_{name}") or lower > upper:
            return {}
        # Blender's Y is amble's -Z. Blender's limits on angles run clockwise, except in a piston.
        sign = self.sign * (-1 if axis == "y" else 1)
        if freedom == "angular" and self.constraint.type != "PISTON":
            sign = -sign
        ends = sorted(sign * self.scale(freedom) * end for end in (lower, upper))
        return {"min": ends[0], "max": ends[1]}

    def limits(self, free_axes: str) -> list[Json]:
        """Motion along and about the other axes is locked."""
        limits = []
        for freedom in ("linear", "angular"):
            locked = ""
            for ours, theirs in zip("xyz", "xzy"):
                bounds = self.bounds(freedom, theirs) if theirs in free_axes else {"min": 0, "max": 0}
                if bounds == {"min": 0, "max": 0}:
                    locked += ours
                elif bounds:
                    limits.append({"type": freedom, "axes": ours} | bounds)
            if locked:
                limits.append({"type": freedom, "axes": locked, "min": 0, "max": 0})
        return limits

    def springs(self) -> list[Json]:
        return [{"type": freedom, "axis": ours,
                 "stiffness": getattr(self.constraint, f"spring_stiffness_{infix}{theirs}"),
                 "damping": getattr(self.constraint, f"spring_damping_{infix}{theirs}")}
                for freedom, infix in (("linear", ""), ("angular", "ang_")) for ours, theirs in zip("xyz", "xzy")
                if getattr(self.constraint, f"use_spring_{infix}{theirs}")]

    def motors(self) -> list[Json]:
        return [{"type": freedom, "axis": "x", "damping": MOTOR_DAMPING, "acceleration": True,
                 "speed": sign * self.scale(freedom) * getattr(self.constraint, f"motor_{short}_target_velocity"),
                 "force": getattr(self.constraint, f"motor_{short}_max_impulse")}  # A force, despite its name.
                for freedom, short, sign in (("linear", "lin", self.sign), ("angular", "ang", -self.sign))
                if getattr(self.constraint, f"use_motor_{short}")]

    def keys(self) -> Json:
        kind = self.constraint.type
        keys: Json = {"type": "custom", "axis": [1, 0, 0], "collide": not self.constraint.disable_collisions}
        if self.constraint.use_breaking:
            keys["break-force"] = max(self.steps * self.constraint.breaking_threshold, 1e-6)
        if kind in ("FIXED", "POINT"):
            return keys | {"type": "weld" if kind == "FIXED" else "ball"}
        if kind == "HINGE":
            return keys | {"type": "hinge", "axis": [0, 1, 0]} | self.bounds("angular", "z")
        if kind == "SLIDER":
            return keys | {"type": "slider"} | self.bounds("linear", "x")
        if kind == "MOTOR":
            return keys | {"drives": self.motors()}
        return keys | {"limits": self.limits("x" if kind == "PISTON" else "xyz"),
                       "drives": self.springs() if kind == "GENERIC_SPRING" else []}


@dataclass
class Joint:
    """It goes on a new child of its body, which stands where the constraint's object does."""
    body: Any
    connected: Any
    translation: list[float]
    rotation: list[float]  # As glTF orders a quaternion.
    keys: Json


def joint_of(holder: Any, scene: Any) -> Optional[Joint]:
    """Nothing for a constraint that Blender's own simulation would ignore."""
    constraint, world = holder.rigid_body_constraint, scene.rigidbody_world
    first, second = constraint.object1, constraint.object2
    if not (constraint.enabled and world and first and second and (is_dynamic(first) or is_dynamic(second))):
        return None
    body, connected = (second, first) if is_dynamic(second) else (first, second)
    steps = scene.render.fps / scene.render.fps_base * world.substeps_per_frame
    keys = JointWriter(constraint, 1 if body == second else -1, scene.unit_settings.scale_length, steps).keys()
    frame, placement = placement_of(holder), placement_of(body)
    turn = axes.turn_to_amble(placement.decompose()[1].inverted() @ frame.decompose()[1])
    anchor = axes.to_amble(placement.inverted_safe() @ frame.translation)
    return Joint(body, connected, anchor, [turn.x, turn.y, turn.z, turn.w], keys)
