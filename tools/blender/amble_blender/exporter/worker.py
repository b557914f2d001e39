"""The export, from the copy of the scene to the level."""
from pathlib import Path
from typing import Any

import bpy
import numpy

from .. import components
from ..schema import Json
from . import glb
from .nodes import NodeWriter
from .selection import Role, Selection


def run(request: Json) -> None:
    components.register()
    scene = bpy.data.scenes[request["scene"]]
    view_layer = scene.view_layers[request["view_layer"]]
    for window in bpy.context.window_manager.windows:
        window.scene, window.view_layer = scene, view_layer
    with bpy.context.temp_override(scene=scene, view_layer=view_layer):
        export(scene, view_layer, request)


def export(scene: Any, view_layer: Any, request: Json) -> None:
    if scene.rigidbody_world:
        scene.rigidbody_world.enabled = False  # Its bodies are exported where they start.
    view_layer.update()
    selection = Selection(scene, view_layer)
    if not selection.choices:
        raise ValueError("nothing in the scene is visible")
    selection.rebuild_scene()
    level = Path(request["level"])
    writer = NodeWriter(scene, selection, level, Path(request["home"]))
    for each, choice in selection.choices.items():
        if each.type == "LIGHT" and choice.role != Role.SHOWN:
            each.data = each.data.copy()
            each.data.energy = 0

    vars(numpy).setdefault("bool", bool)  # Blender 3.4's exporter uses this name, which NumPy 1.24 lacks.
    plain = Path(request["fault"]).with_name("plain.glb")
    bpy.ops.export_scene.gltf(filepath=str(plain), export_format="GLB", use_active_scene=True, export_apply=True,
                              export_extras=True, export_lights=True, export_cameras=True, export_yup=True)
    document, rest = glb.read(plain)
    writer.write(document)
    glb.write(level, document, rest)
