#!/usr/bin/env python3
"""usage: dash.py PATH/libamble_c.so

The mover from Python, through ctypes: a body dashes at a wall, and a ray measures how near it stopped.
"""
import ctypes
import sys
from ctypes import byref, c_double, c_int32, c_size_t, c_uint32, c_uint64, c_void_p

Y_UP, DOUBLE, ALL_LAYERS = 0, 1, 0xFFFFFFFF


# These follow amble.h, field for field.
class Vec3(ctypes.Structure):
    _fields_ = [("x", c_double), ("y", c_double), ("z", c_double)]


class Mesh(ctypes.Structure):
    _fields_ = [("vertices", c_void_p), ("vertex_count", c_size_t), ("vertex_stride", c_size_t),
                ("indices", c_void_p), ("index_count", c_size_t),
                ("vertex_type", c_int32), ("index_type", c_int32), ("one_sided", c_int32), ("layers", c_uint32)]


class Contact(ctypes.Structure):
    _fields_ = [("point", Vec3), ("normal", Vec3), ("piece", c_uint64), ("triangle", c_uint32)]


class MoverInfo(ctypes.Structure):
    _fields_ = [("feet", Vec3), ("velocity", Vec3), ("ground_velocity", Vec3), ("support", Contact),
                ("crusher", Contact), ("height", c_double), ("footing", c_int32), ("crouched", c_int32)]


class Hit(ctypes.Structure):
    _fields_ = [("distance", c_double), ("point", Vec3), ("normal", Vec3), ("piece", c_uint64)]


def main(library: str) -> int:
    amble = ctypes.CDLL(library)
    amble.amble_last_error.restype = ctypes.c_char_p

    def call(name: str, *arguments: object) -> None:
        if amble["amble_" + name](*arguments) != 0:
            raise RuntimeError(amble.amble_last_error().decode())

    world, piece, mover = c_uint64(), c_uint64(), c_uint64()
    corners = [(-50, 0, 50), (50, 0, 50), (0, 0, -50), (-50, -1, -2), (50, -1, -2), (0, 50, -2)]
    floor_and_wall = (Vec3 * 6)(*(Vec3(*corner) for corner in corners))
    call("world_create", Y_UP, byref(world))
    mesh = Mesh(vertices=ctypes.addressof(floor_and_wall), vertex_count=6, vertex_type=DOUBLE)
    call("piece_create", world, byref(mesh), None, byref(piece))
    call("mover_create", world, None, Vec3(0, 0, 0), byref(mover))

    for _ in range(24):  # A fifth of a second at 120 Hz.
        call("mover_move", mover, Vec3(0, 0, -15), c_double(1 / 120))

    body, hit = MoverInfo(), Hit()
    call("mover_get_info", mover, byref(body))
    chest = Vec3(body.feet.x, body.feet.y + 1, body.feet.z)
    call("cast_ray", world, chest, Vec3(0, 0, -1), c_double(10), c_uint32(ALL_LAYERS), byref(hit))
    call("world_destroy", world)
    print(f"The dash went {-body.feet.z:.2f} m, and stopped {hit.distance:.2f} m from the wall.")
    return 0 if abs(hit.distance - 0.3) < 0.01 else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
