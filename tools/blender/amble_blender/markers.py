"""Puts findings and the paths of walks in the scene, in collections that are never exported."""
import csv
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import bpy
from mathutils import Vector

from . import axes
from .schema import Json

FINDINGS = "amble findings-noimp"
WALKS = "amble walks-noimp"
MARK = "amble marker"  # A custom property of what is made here, so that nothing else is ever removed.


def collection_in(scene: Any, name: str) -> Any:
    """The scene's own, which is made if need be. Another scene's has the same name and a number."""
    for collection in scene.collection.children_recursive:
        if collection.get(MARK) == name:
            return collection
    collection = bpy.data.collections.new(name)
    collection[MARK] = name
    collection.hide_render = True
    scene.collection.children.link(collection)
    return collection


def clear_findings(scene: Any) -> None:
    ours = [each for each in collection_in(scene, FINDINGS).objects if MARK in each]
    bpy.data.batch_remove(ours + [each.data for each in ours if each.data])


def place_in(scene: Any, point: Sequence[float]) -> Vector:
    return Vector(axes.to_blender(point)) / scene.unit_settings.scale_length


def add_object(scene: Any, collection: str, name: str, data: Any) -> Any:
    made = bpy.data.objects.new(name, data)
    made[MARK] = True
    made.show_in_front = True
    collection_in(scene, collection).objects.link(made)
    return made


def add_finding(scene: Any, name: str, finding: Json) -> None:
    empty = add_object(scene, FINDINGS, name, None)
    empty.location = place_in(scene, finding["position"])
    empty.empty_display_type = "SPHERE"
    empty.empty_display_size = 0.5 / scene.unit_settings.scale_length
    empty.show_name = True
    empty["message"] = finding["message"]
    empty["objects"] = ", ".join(finding["objects"])


def read_trace(trace: Path) -> list[list[list[float]]]:
    """The places of the feet, in one stretch for each spawn or respawn."""
    stretches: list[list[list[float]]] = []
    with trace.open(newline="", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            point = [float(row[axis]) for axis in "xyz"]
            if row["event"] or not stretches:
                stretches.append([point])
            elif point != stretches[-1][-1]:
                stretches[-1].append(point)
    return stretches


def add_path(scene: Any, collection: str, name: str, stretches: list[list[list[float]]]) -> None:
    curve = bpy.data.curves.new(name, "CURVE")
    curve.dimensions = "3D"
    curve.bevel_depth = 0.02 / scene.unit_settings.scale_length
    for stretch in stretches:
        spline = curve.splines.new("POLY")
        spline.points.add(len(stretch) - 1)
        spline.points.foreach_set("co", [number for point in stretch for number in (*place_in(scene, point), 1)])
    add_object(scene, collection, name, curve)
