"""Exports a scene without changing it: a second Blender opens a copy, and is free to change that."""
import json
import tempfile
from pathlib import Path
from typing import Any

import bpy

from .tasks import Failure, Process, Steps


def export(scene: Any, view_layer: Any, level: Path) -> Steps:
    """Replaces `level` with a whole new file, or else leaves it and raises a Failure."""
    with tempfile.TemporaryDirectory(prefix="amble-") as folder:
        copy, fault = Path(folder, "copy.blend"), Path(folder, "fault.txt")
        for each in scene.objects:
            if each.mode == "EDIT":
                each.update_from_editmode()
        try:
            bpy.data.libraries.write(str(copy), {scene}, path_remap="ABSOLUTE")
        except (OSError, RuntimeError) as error:
            raise Failure(f"The export failed: {error}") from error
        request = {"scene": scene.name, "view_layer": view_layer.name, "level": str(level), "fault": str(fault),
                   "home": str(Path(bpy.data.filepath).parent)}
        trusted = bpy.context.preferences.filepaths.use_scripts_auto_execute and not bpy.app.autoexec_fail
        worker = Process([bpy.app.binary_path, "--background", "--factory-startup", "-noaudio",
                          "--enable-autoexec" if trusted else "--disable-autoexec", copy, "--python-exit-code", 1,
                          "--python", Path(__file__).parent / "exporter" / "launch.py", "--", json.dumps(request)])
        yield worker
        if worker.popen.returncode != 0:
            print("\n".join(worker.lines()))
            cause = fault.read_text(encoding="utf-8") if fault.exists() else worker.last_words()
            raise Failure(f"The export failed: {cause}")
