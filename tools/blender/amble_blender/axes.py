"""Converts between Blender's axes, where +Z is up, and amble's, where +Y is."""
import math
from collections.abc import Sequence

from mathutils import Euler, Quaternion


def to_amble(vector: Sequence[float]) -> list[float]:
    return [vector[0], vector[2], -vector[1]]


def to_blender(vector: Sequence[float]) -> list[float]:
    return [vector[0], -vector[2], vector[1]]


def swap_sizes(sizes: Sequence[float]) -> list[float]:
    """For lengths along the axes, which have no sign. It converts either way."""
    return [sizes[0], sizes[2], sizes[1]]


def turn_to_amble(turn: Quaternion) -> Quaternion:
    return Quaternion([turn.w, *to_amble([turn.x, turn.y, turn.z])])


def euler_to_amble(radians: Sequence[float]) -> list[float]:
    """Blender's XYZ angles as pitch, yaw and roll in degrees, of which roll is done first and yaw last."""
    return [math.degrees(angle) for angle in turn_to_amble(Euler(radians).to_quaternion()).to_euler("ZXY")]
