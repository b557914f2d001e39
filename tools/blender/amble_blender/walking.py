"""Opens amble's window on the scene, and exports again at each save. The window reloads the file by itself."""
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Optional

import bpy

from . import axes, exporting, program, tasks


@dataclass
class Window:
    process: tasks.Process
    level: Path
    scene: str
    view_layer: str


window: Optional[Window] = None


def is_open() -> bool:
    return window is not None and window.process.running()


def forget_window() -> None:
    global window
    window = None


def watch_window() -> Optional[float]:
    """A timer, which says why the window has closed."""
    if window is None or window.process.running():
        return None if window is None else tasks.POLL_SECONDS
    process = window.process
    forget_window()
    if process.popen.returncode == 0:
        tasks.say("The window has closed.")
    else:
        tasks.say(f"The window failed: {process.last_words()}", is_error=True)
    return None


def walk(amble: str, scene: Any, view_layer: Any, flags: list[str]) -> tasks.Steps:
    global window
    level, names = program.output_path(".glb"), (scene.name, view_layer.name)
    tasks.say("Exporting...")
    yield from exporting.export(scene, view_layer, level)
    if window is not None:
        window.process.stop()
    window = Window(tasks.Process([amble, "walk", level, *flags], level.parent), level, *names)
    tasks.say(f"Walking {level.name}. Each save reloads it.")
    if not bpy.app.timers.is_registered(watch_window):
        bpy.app.timers.register(watch_window)


def export_again(shown: Window) -> tasks.Steps:
    scene = bpy.data.scenes.get(shown.scene, bpy.context.scene)
    tasks.say("Exporting...")
    yield from exporting.export(scene, scene.view_layers.get(shown.view_layer, scene.view_layers[0]), shown.level)
    tasks.say(f"Exported {shown.level.name}.")


@bpy.app.handlers.persistent
def export_after_save(*_: object) -> None:
    if window is not None and is_open():
        tasks.start("reload", export_again(window))


class Walk(bpy.types.Operator):
    """Export the scene and walk in it. Each save then reloads it"""
    bl_idname = "amble.walk"
    bl_label = "Walk"
    __annotations__ = {"start": bpy.props.EnumProperty(name="Start", items=[
        ("SPAWN", "Spawn", "At the object named spawn, or else where amble finds best"),
        ("CURSOR", "3D Cursor", "With the feet at the 3D cursor")])}

    def execute(self, context: Any) -> set[str]:
        scene = context.scene
        feet = axes.to_amble(scene.cursor.location * scene.unit_settings.scale_length)
        flags = ["--spawn=" + ",".join(f"{each:.4f}" for each in feet)] if self.start == "CURSOR" else []
        tasks.cancel("reload")
        return program.start_task(self, "walk", lambda amble: walk(amble, scene, context.view_layer, flags))


CLASSES = (Walk,)
