"""Finds the amble program, and says where a scene's files go."""
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import bpy

from . import tasks

HAS_RUN = (0, 1)  # amble's exit statuses. With 1, a check has failed or the audit has found something.


class Preferences(bpy.types.AddonPreferences):
    bl_idname = __package__
    __annotations__ = {"program": bpy.props.StringProperty(
        name="Program", subtype="FILE_PATH", description="The amble program. If this is empty, it is sought on PATH")}

    def draw(self, _: Any) -> None:
        self.layout.prop(self, "program")


def find() -> str:
    """Raises a Failure that says what to do if there is no program."""
    chosen = bpy.context.preferences.addons[__package__].preferences.program
    found = shutil.which(bpy.path.abspath(chosen) if chosen else "amble")
    if found is None:
        missing = f"{chosen} is not a program" if chosen else "The amble program is not on PATH"
        raise tasks.Failure(f"{missing}. Choose it in Edit > Preferences > Add-ons > amble.")
    return str(Path(found).absolute())


def start_task(operator: Any, name: str, steps: Callable[[str], tasks.Steps]) -> set[str]:
    """Starts the task that `steps` makes for the program, and returns what the operator should."""
    try:
        amble = find()
    except tasks.Failure as failure:
        operator.report({"ERROR"}, str(failure))
        return {"CANCELLED"}
    tasks.start(name, steps(amble))
    return {"FINISHED"}


def output_path(ending: str) -> Path:
    """Beside the .blend file, so that recordings find their level later. Until that is saved, a temporary place."""
    blend = Path(bpy.data.filepath or Path(bpy.app.tempdir, "untitled.blend"))
    return blend.with_name(f"{blend.stem}.amble{ending}")
